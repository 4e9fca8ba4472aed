//! Cuts a stream between games, so that reading the parts gives what reading the whole would.

use std::mem;

use memchr::{memchr2, memrchr_iter};

use super::reader::{open_section, sections};
use super::{MAX_COMMENT_BYTES, MAX_GAME_BYTES, MAX_TAG_BYTES, TagReader};
use crate::Language;
use crate::pgn_syntax::tags::{Tag, first_tag_line, is_tag_line};
use crate::pgn_syntax::text::{Text, count_line_ends, is_line_end};

/// About how much text a batch holds.
const BATCH_BYTES: usize = 256 << 10;

/// How much must follow a cut to show that it lies in no comment.
const LOOKAHEAD: usize = MAX_COMMENT_BYTES + MAX_TAG_BYTES;

/// Whole games from a stream, for [`Reader::of_batch`](super::Reader::of_batch).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    pub(super) text: Vec<u8>,
    pub(super) first_line: usize,
    pub(super) language: Language,
    pub(super) tag_reader: Option<TagReader>,
}

impl Batch {
    /// Says that its moves have the piece letters of `language`.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Says how its other tags are read.
    #[must_use]
    pub fn with_tags(self, reader: TagReader) -> Self {
        Self { tag_reader: Some(reader), ..self }
    }

    /// Cuts it between games into batches of about `bytes`, to share out slow work. With 0, each
    /// has at most one game.
    pub fn pieces(&self, bytes: usize) -> impl Iterator<Item = Self> + '_ {
        let (mut start, mut line) = (0, self.first_line);
        sections(&self.text).filter_map(move |section| {
            let text = &self.text[start..section.end];
            (text.len() >= bytes || section.end == self.text.len()).then(|| {
                let first_line = line;
                (start, line) = (section.end, line + count_line_ends(text));
                Self { text: text.to_vec(), first_line, ..*self }
            })
        })
    }

    /// The line that its first game begins on, and as many of that game's tags as can be read. A
    /// game that a reader refuses has them too.
    pub fn first_header(&self) -> (usize, Vec<Tag<'_>>) {
        let (_, header, _) = open_section(&mut Text::new(&self.text), 0);
        (self.first_line + count_line_ends(&self.text[..header.start]), header.tags)
    }
}

/// Takes a PGN stream in pieces of any size, and gives it back in batches of whole games. It holds
/// little more than one batch, or one game if that is larger.
///
/// ```
/// use checkmate_domain::pgn::{Reader, Splitter};
/// use checkmate_domain::variants::Variants;
///
/// let (mut splitter, variants) = (Splitter::default(), Variants::built_in());
/// let mut plies = 0;
/// let mut read = |batch| {
///     plies += Reader::of_batch(&batch, &variants).flatten().map(|r| r.game().ply()).sum::<usize>();
/// };
/// for piece in ["1. e4 e", "5 *\n1. d4", " *\n"] {
///     splitter.push(piece.as_bytes()).map(&mut read);
/// }
/// read(splitter.finish());
/// assert_eq!(plies, 3);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Splitter {
    pending: Vec<u8>,
    lines_passed: usize,
    /// How much was pending when a cut was last sought in vain.
    searched: usize,
    /// Whether the rest of a game that is too large is being dropped.
    discarding: bool,
}

impl Splitter {
    /// Takes the stream's next bytes, and gives a batch if one is ready.
    pub fn push(&mut self, bytes: &[u8]) -> Option<Batch> {
        self.pending.extend_from_slice(bytes);
        if self.discarding {
            self.discard();
        }
        let settled = self.pending.len().saturating_sub(LOOKAHEAD);
        // Doubling keeps the searches in one long game linear.
        if settled < (2 * self.searched).clamp(BATCH_BYTES, MAX_GAME_BYTES + 2) {
            return None;
        }
        let text = &self.pending;
        match obvious_cut(text, settled).or_else(|| exact_cut(text, settled)) {
            Some(cut) => Some(self.take(cut)),
            // The reader refuses this much by its size.
            None if settled >= MAX_GAME_BYTES + 2 => {
                self.discarding = true;
                Some(self.take(settled))
            }
            None => {
                self.searched = settled;
                None
            }
        }
    }

    /// What is left when the stream has ended. It may hold no game.
    pub fn finish(self) -> Batch {
        let text = if self.discarding { Vec::new() } else { self.pending };
        Batch {
            text,
            first_line: self.lines_passed + 1,
            language: Language::ENGLISH,
            tag_reader: None,
        }
    }

    fn take(&mut self, cut: usize) -> Batch {
        // A CRLF that was cut in two would count as two lines.
        let splits_crlf = cut > 0 && self.pending[cut - 1..].starts_with(b"\r\n");
        let cut = cut - usize::from(splits_crlf);
        let mut rest = Vec::with_capacity(BATCH_BYTES + 2 * LOOKAHEAD);
        rest.extend_from_slice(&self.pending[cut..]);
        self.pending.truncate(cut);
        let text = mem::replace(&mut self.pending, rest);
        let first_line = self.lines_passed + 1;
        (self.lines_passed, self.searched) = (self.lines_passed + count_line_ends(&text), 0);
        Batch { text, first_line, language: Language::ENGLISH, tag_reader: None }
    }

    /// Drops what comes before the next tag, but for an end that may prove to begin one.
    fn discard(&mut self) {
        let length = self.pending.len();
        if let Some(tag) = first_tag_line(&self.pending, length.min(1)..length) {
            self.discarding = false;
            self.take(tag);
        } else if length > 2 * MAX_TAG_BYTES {
            self.take(length - MAX_TAG_BYTES);
        }
    }
}

/// The usual seam, found from the end: a line of moves that ends like a result, then a tag.
fn obvious_cut(text: &[u8], settled: usize) -> Option<usize> {
    let follows_moves = |&at: &usize| {
        let line = text[..at].trim_ascii_end().rsplit(|&byte| is_line_end(byte)).next();
        let begins_moves = |first: &u8| first.is_ascii_alphanumeric() || b"{}()*$".contains(first);
        line.is_some_and(|line| {
            line.trim_ascii_start().first().is_some_and(begins_moves)
                && line.last().is_some_and(|last| b"012*".contains(last))
        })
    };
    let is_in_no_comment = |&at: &usize| {
        let ahead = &text[at..at + LOOKAHEAD];
        memchr2(b'{', b'}', ahead).is_none_or(|brace| ahead[brace] == b'{')
    };
    let tag_lines = memrchr_iter(b'[', &text[..settled]).filter(|&at| is_tag_line(text, at));
    tag_lines.filter(follows_moves).take(4).find(is_in_no_comment)
}

/// For any other layout, at the price of reading the text twice.
fn exact_cut(text: &[u8], settled: usize) -> Option<usize> {
    sections(text).map(|section| section.end).take_while(|&end| end <= settled).last()
}
