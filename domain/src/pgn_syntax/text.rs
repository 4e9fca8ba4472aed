//! Lines, blanks and encodings, as the lexer, the tags and the splitter must all see them.

use std::borrow::Cow;

use memchr::{memchr_iter, memchr2};
use yore::code_pages::CP1252;

/// UTF-8 if it is that, and otherwise the Latin-1 of the PGN standard, as Windows extends it.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes), Cow::Borrowed)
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
    byte == b'\n' || byte == b'\r'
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
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    memchr_iter(b'\n', text).count() + lone_returns.count()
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
