//! How a caller gives a meaning to tags beside `Variant` and `FEN`, before any move is played.

use super::Tag;
use crate::Warning;
use crate::solver::Stipulation;

/// Reads the tags that PGN's standard lacks, such as `Turn` or `Stipulation`.
#[derive(Clone, Copy, Debug)]
pub struct TagReader {
    /// Whether a tag of this name may change the start. A game with no such tag is not asked about.
    pub heeds: fn(&str) -> bool,
    /// What a game's tags change, or a sentence that says why it cannot be played.
    pub start: fn(&[Tag<'_>], TagContext<'_>) -> Result<TaggedStart, String>,
}

impl PartialEq for TagReader {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.heeds, other.heeds)
            && std::ptr::fn_addr_eq(self.start, other.start)
    }
}

impl Eq for TagReader {}

/// What is known of a game before its other tags are read.
#[derive(Clone, Copy, Debug)]
pub struct TagContext<'a> {
    /// The variant that its `Variant` tag means.
    pub tagged_variant: Option<&'a str>,
    /// The variant of a game that names none.
    pub usual_variant: &'a str,
    /// The stipulation of a game that states none.
    pub stipulation: Option<Stipulation>,
}

/// What a [`TagReader`] puts in place of a game's `Variant` and `FEN` tags.
#[derive(Clone, Debug, Default)]
pub struct TaggedStart {
    /// The variant's name.
    pub variant: Option<String>,
    /// The position.
    pub fen: Option<String>,
    /// What was assumed in completing it.
    pub warnings: Vec<Warning>,
}

/// A tag is `Variant` or `FEN`.
pub(super) const STANDARD: u8 = 1;
/// The [`TagReader`] heeds a tag.
pub(super) const HEEDED: u8 = 2;

/// The names that earlier games had at each place, with their kinds. The games of a file mostly
/// have the same tags in the same order, so few names are looked up.
#[derive(Debug, Default)]
pub(super) struct KnownNames([KnownName; 32]);

#[derive(Clone, Copy, Debug, Default)]
struct KnownName {
    /// The tag's first bytes, up to the one after its name.
    bytes: u128,
    mask: u128,
    kind: u8,
}

impl KnownNames {
    /// The kinds that occur among `tags`, which were read from `text`.
    #[inline]
    pub fn kinds(&mut self, text: &[u8], tags: &[Tag<'_>], reader: Option<TagReader>) -> u8 {
        let mut kinds = 0;
        for (place, tag) in tags.iter().enumerate() {
            let known = &mut self.0[place % 32];
            let bytes = text[tag.offset..].first_chunk().map(|it| u128::from_le_bytes(*it));
            if known.mask == 0 || bytes.is_none_or(|it| it & known.mask != known.bytes) {
                *known = KnownName::new(&tag.name, bytes.unwrap_or(0), reader);
            }
            kinds |= known.kind;
        }
        kinds
    }
}

impl KnownName {
    #[cold]
    fn new(name: &str, bytes: u128, reader: Option<TagReader>) -> Self {
        let is_standard = ["Variant", "FEN"].iter().any(|it| it.eq_ignore_ascii_case(name));
        let is_heeded = reader.is_some_and(|reader| (reader.heeds)(name));
        let fits = name.len() <= 14 && bytes.to_le_bytes()[1..].starts_with(name.as_bytes());
        let mask = if fits { u128::MAX >> (8 * (14 - name.len())) } else { 0 };
        let kind = (STANDARD * u8::from(is_standard)) | (HEEDED * u8::from(is_heeded));
        Self { bytes: bytes & mask, mask, kind }
    }
}
