//! Lines, blanks and encodings, as the lexer, the tags and the splitter must all see them.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2};
use yore::code_pages::CP1252;

use crate::with_cpu;

/// UTF-8 if it is that, and otherwise the Latin-1 of the PGN standard, as Windows extends it. LF ends
/// each line.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes), Cow::Borrowed);
    if bytes.contains(&b'\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    }
}

/// A text, of which short parts are wanted as strings. Checking a stretch of it once for UTF-8 is
/// cheaper than checking each part.
#[derive(Clone, Debug)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    /// A stretch that is UTF-8, and where it begins.
    valid: (&'a str, usize),
}

impl<'a> Text<'a> {
    const STRETCH_BYTES: usize = 4 << 10;

    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, valid: ("", 0) }
    }

    /// The part, if it is UTF-8.
    #[inline(always)]
    pub fn utf8(&mut self, part: Range<usize>) -> Option<&'a str> {
        let (valid, start) = self.valid;
        let known = valid.get(part.start.wrapping_sub(start)..part.end.wrapping_sub(start));
        known.or_else(|| self.check_from(part.start).get(..part.len()))
    }

    #[cold]
    fn check_from(&mut self, start: usize) -> &'a str {
        let stretch = &self.bytes[start..self.bytes.len().min(start + Self::STRETCH_BYTES)];
        let valid =
            str::from_utf8(stretch).or_else(|it| str::from_utf8(&stretch[..it.valid_up_to()]));
        self.valid = (valid.unwrap_or_default(), start);
        self.valid.0
    }
}

/// The length of the character that `text` begins with, and whether it is a blank beyond ASCII:
/// a byte order mark where files were joined, or a no-break space from a web page.
pub(crate) fn wide_character(text: &[u8]) -> (usize, bool) {
    let first = text[..text.len().min(4)].utf8_chunks().next();
    match first.and_then(|chunk| chunk.valid().chars().next()) {
        Some(c) => (c.len_utf8(), c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'),
        None => (1, text.first() == Some(&0xa0)),
    }
}

#[inline]
pub(crate) fn is_line_end(byte: u8) -> bool {
    (byte == b'\n') | (byte == b'\r')
}

#[inline]
pub(crate) fn is_line_start(text: &[u8], at: usize) -> bool {
    at == 0 || is_line_end(text[at - 1])
}

/// Where the line that holds `at` ends.
pub(crate) fn line_end(text: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

/// Counts LF, CRLF and CR alike.
pub(crate) fn count_line_ends(text: &[u8]) -> usize {
    count_line_feeds(text) + count_lone_returns(text)
}

pub(crate) fn count_line_feeds(text: &[u8]) -> usize {
    // A byte can hold the count of so few, and so they are counted in vectors.
    let in_part = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    with_cpu!(|_cpu| text.chunks(224).map(|part| usize::from(in_part(part))).sum())
}

/// The CRs that no LF follows.
pub(crate) fn count_lone_returns(text: &[u8]) -> usize {
    let Some(first) = memchr(b'\r', text) else { return 0 };
    let pairs = || text[first..].iter().zip(&text[first + 1..]);
    let is_lone = |(&byte, &next): (&u8, &u8)| (byte == b'\r') & (next != b'\n');
    // With no early end, this is done in vectors.
    let has_lone =
        with_cpu!(|_cpu| pairs().fold(0, |any, pair| any | u8::from(is_lone(pair)))) != 0;
    let lone = if has_lone { pairs().filter(|&pair| is_lone(pair)).count() } else { 0 };
    lone + usize::from(text.ends_with(b"\r"))
}

/// Whether the blanks between two things leave a line empty.
pub(crate) fn has_empty_line(gap: &[u8]) -> bool {
    count_line_ends(gap) > 1
}

/// Where the bytes from `at` on stop being `wanted`.
#[inline(always)]
pub(crate) fn skip(text: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while at < text.len() && wanted(text[at]) {
        at += 1;
    }
    at
}
