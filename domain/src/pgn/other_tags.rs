//! How a caller gives a meaning to tags beside `Variant` and `FEN`, before any move is played.

use super::Tag;
use crate::Warning;
use crate::pgn_syntax::tags::name_hash;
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

/// The kinds of the names that earlier games had. The games of a file mostly have the same tags, so
/// few names are looked up.
#[derive(Debug)]
pub(super) struct KnownNames {
    /// By a name's hash: its place in `names`, which is 0 for none.
    places: [u8; 256],
    names: Vec<KnownName>,
}

#[derive(Clone, Copy, Debug, Default)]
struct KnownName {
    /// The first bytes from the name on, as far as `mask` keeps them: one more than the name has.
    bytes: u128,
    mask: u128,
    kind: u8,
}

impl Default for KnownNames {
    fn default() -> Self {
        Self { places: [0; 256], names: Vec::new() }
    }
}

impl KnownNames {
    /// The kinds that occur among `tags`, which were read from `text`.
    #[inline]
    pub fn kinds(&mut self, text: &[u8], tags: &[Tag<'_>], reader: Option<TagReader>) -> u8 {
        tags.iter().fold(0, |kinds, tag| {
            let bytes = text[tag.offset + 1..].first_chunk().map(|it| u128::from_le_bytes(*it));
            let place = &mut self.places[usize::from(name_hash(&tag.name))];
            let known = self.names.get(usize::from(*place).wrapping_sub(1));
            kinds
                | match known.filter(|known| bytes.is_some_and(|it| it & known.mask == known.bytes))
                {
                    Some(known) => known.kind,
                    None => learn(&mut self.names, place, &tag.name, bytes, reader),
                }
        })
    }
}

/// The kind of a name, which is kept if there is room for it.
#[cold]
fn learn(
    names: &mut Vec<KnownName>,
    place: &mut u8,
    name: &str,
    bytes: Option<u128>,
    reader: Option<TagReader>,
) -> u8 {
    let is_standard = ["Variant", "FEN"].iter().any(|it| it.eq_ignore_ascii_case(name));
    let is_heeded = reader.is_some_and(|reader| (reader.heeds)(name));
    let kind = (STANDARD * u8::from(is_standard)) | (HEEDED * u8::from(is_heeded));
    let fits = |bytes: &u128| name.len() < 16 && bytes.to_le_bytes().starts_with(name.as_bytes());
    if let (0, Some(bytes), Ok(next)) = (*place, bytes.filter(fits), u8::try_from(names.len() + 1))
    {
        let mask = u128::MAX >> (8 * (15 - name.len()));
        names.push(KnownName { bytes: bytes & mask, mask, kind });
        *place = next;
    }
    kind
}
