//! The tag pairs that begin a game.

use std::borrow::Cow;
use std::ops::Range;
use std::{iter, mem};

use memchr::memchr_iter;

use super::error::{Cause, Fault};
use super::scan::{self, Sixteen};
use super::text::{
    Text, decode, has_empty_line, is_line_end, is_line_start, line_end, skip, wide_character,
};
use super::{MAX_TAG_BYTES, MAX_TAGS};

/// A tag pair, such as `[White "Morphy, Paul"]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag<'a> {
    /// Its name.
    pub name: Cow<'a, str>,
    /// Its value, without quotes and escapes.
    pub value: Cow<'a, str>,
    pub(crate) offset: usize,
}

/// A game's tags, each name once, and the first fault among them.
#[derive(Debug, Default)]
pub(crate) struct Header<'a> {
    pub tags: Vec<Tag<'a>>,
    pub fault: Option<Fault>,
    /// The comment lines between the tags.
    pub comments: Vec<&'a [u8]>,
    /// The text of each tag that a later one gave another value.
    pub overruled: Vec<&'a [u8]>,
    /// Where the game's text begins, blanks aside.
    pub start: usize,
    /// Where its movetext begins.
    pub end: usize,
}

impl<'a> Header<'a> {
    /// Reads the tags that stand at `at`.
    #[inline(always)]
    pub fn read(source: &mut Text<'a>, at: usize) -> Self {
        let text = source.bytes;
        let start = skip_filler(text, at);
        let mut header = Self { tags: Vec::with_capacity(18), start, end: at, ..Self::default() };
        let (mut at, mut names) = (start, NameFilter::default());
        loop {
            let follows_closely = header.tags.is_empty() || at <= header.end + "\r\n".len();
            match plain_tag(source, at) {
                Some((name, value, end))
                    if follows_closely && header.tags.len() < MAX_TAGS && !names.may_hold(name) =>
                {
                    // Unlike `push`, this builds the tag in its place.
                    let tag = || Tag { name: name.into(), value: value.into(), offset: at };
                    header.tags.extend(iter::once_with(tag));
                    header.end = end;
                }
                _ if begins_tag(text, at) && header.add_any(text, at, &mut names) => {}
                _ => return header,
            }
            at = skip_filler(text, header.end);
        }
    }

    /// Adds the tag at `at`, or its fault. Says false if it begins the next game.
    #[inline(never)]
    fn add_any(&mut self, text: &'a [u8], at: usize, names: &mut NameFilter) -> bool {
        let gap = &text[self.end.max(self.start)..at];
        let (tag, end) = match parse(text, at) {
            Ok(parsed) => parsed,
            Err(cause) => {
                self.fault.get_or_insert(cause.at(at));
                self.end = line_end(text, at);
                return true;
            }
        };
        let tags = &mut self.tags;
        match names.may_hold(&tag.name).then(|| position(tags, &tag.name)).flatten() {
            // The game before had tags and nothing else.
            Some(_) if has_empty_line(gap) || begins_another_pairing(tags, text, at) => {
                return false;
            }
            Some(twin) => {
                let Tag { value, offset, .. } = mem::replace(&mut tags[twin], tag);
                if value != tags[twin].value {
                    self.overruled.extend(tag_text(text, offset));
                }
            }
            None if tags.len() < MAX_TAGS => tags.push(tag),
            None => _ = self.fault.get_or_insert(Cause::TooManyTags.at(at)),
        }
        self.comments.extend(comment_lines(gap));
        self.end = end;
        true
    }

    pub fn is_empty(&self) -> bool {
        self.end <= self.start
    }
}

/// Whether `tags` are a whole line of a list of results, and those from `at` on are the next one.
#[cold]
fn begins_another_pairing(tags: &[Tag<'_>], text: &[u8], mut at: usize) -> bool {
    const LOOKED_AHEAD: usize = 16;
    let has = |tags: &[Tag<'_>], names: &[&str]| names.iter().all(|it| find(tags, it).is_some());
    if !has(tags, &["White", "Black", "Result"]) {
        return false;
    }
    let mut next = Vec::new();
    while next.len() < LOOKED_AHEAD
        && begins_tag(text, at)
        && let Ok((tag, end)) = parse(text, at)
        && position(&next, &tag.name).is_none()
    {
        next.push(tag);
        at = skip_filler(text, end);
    }
    let differs =
        |name| find(tags, name).map(|it| &it.value) != find(&next, name).map(|it| &it.value);
    has(&next, &["White", "Black"])
        && ["White", "Black", "Round", "Result"].into_iter().any(differs)
}

/// The tag with this name, in any letter case.
#[inline]
pub(crate) fn find<'t, 'a>(tags: &'t [Tag<'a>], name: &str) -> Option<&'t Tag<'a>> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
}

fn position(tags: &[Tag<'_>], name: &str) -> Option<usize> {
    tags.iter().position(|tag| tag.name == name)
}

/// It differs between the names that real files have side by side, all but always.
#[inline(always)]
pub(crate) fn name_hash(name: &str) -> u8 {
    let ([first, .., last] | [first @ last]) = *name.as_bytes() else { return 0 };
    let parts = u32::from_le_bytes([first, last, name.len() as u8, 0]);
    (parts.wrapping_mul(0xcd61_3e31) >> 24) as u8
}

/// Spares most names a comparison with every earlier one.
struct NameFilter([bool; 256]);

impl Default for NameFilter {
    fn default() -> Self {
        Self([false; 256])
    }
}

impl NameFilter {
    /// Whether `name` may have been seen. From now on it has.
    #[inline(always)]
    fn may_hold(&mut self, name: &str) -> bool {
        mem::replace(&mut self.0[usize::from(name_hash(name))], true)
    }
}

/// Whether a tag stands at `at`, even a malformed one, rather than a remark such as `[%clk 0:01]`.
#[inline]
pub(crate) fn begins_tag(text: &[u8], at: usize) -> bool {
    text.get(at) == Some(&b'[')
        && text.get(skip(text, at + 1, is_space)).is_some_and(u8::is_ascii_alphabetic)
        && (is_line_start(text, at) || has_quoted_value(text, at))
}

/// Whether a line begins at `at` with `[Name "`, which little but a tag does.
pub(crate) fn is_tag_line(text: &[u8], at: usize) -> bool {
    is_line_start(text, at) && begins_tag(text, at) && has_quoted_value(text, at)
}

/// The first such line within `range`.
pub(crate) fn first_tag_line(text: &[u8], range: Range<usize>) -> Option<usize> {
    let start = range.start;
    memchr_iter(b'[', &text[range]).map(|found| start + found).find(|&at| is_tag_line(text, at))
}

fn has_quoted_value(text: &[u8], at: usize) -> bool {
    text.get(skip(text, name_range(text, at).end, is_space)) == Some(&b'"')
}

#[inline]
fn name_range(text: &[u8], at: usize) -> Range<usize> {
    let start = skip(text, at + 1, is_space);
    start..skip(text, start, |byte| IN_NAME[usize::from(byte)])
}

static IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        let is_sign = matches!(byte, b'_' | b'-' | b'+' | b'#' | b'=' | b':' | b'.');
        table[byte as usize] = byte.is_ascii_alphanumeric() || is_sign;
        byte += 1;
    }
    table
};

#[inline]
fn is_space(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Passes blanks, and lines that begin with `%` or `;`.
#[inline(always)]
fn skip_filler(text: &[u8], mut at: usize) -> usize {
    match text[at..] {
        [b'\n', b'[', ..] => return at + 1,
        [b'\r', b'\n', b'[', ..] => return at + 2,
        _ => {}
    }
    loop {
        at = skip(text, at, |byte| byte <= b' ');
        match text.get(at) {
            Some(b';') => at = line_end(text, at),
            Some(b'%') if is_line_start(text, at) => at = line_end(text, at),
            Some(0x80..) if let (length, true) = wide_character(&text[at..]) => at += length,
            _ => return at,
        }
    }
}

/// The comments in what [`skip_filler`] has passed.
fn comment_lines(filler: &[u8]) -> impl Iterator<Item = &[u8]> {
    filler.split(|&byte| is_line_end(byte)).filter_map(|line| {
        let start = line.iter().position(|byte| b";%".contains(byte))?;
        Some(&line[start + usize::from(line[start] == b';')..])
    })
}

#[cold]
fn tag_text(text: &[u8], at: usize) -> Option<&[u8]> {
    parse(text, at).ok().map(|(_, end)| &text[at..end])
}

/// The name, the value and the end of the tag at `at`, if it is just `[Name "value"]` in UTF-8, as
/// nearly all are.
#[inline(always)]
fn plain_tag<'a>(source: &mut Text<'a>, at: usize) -> Option<(&'a str, &'a str, usize)> {
    let text = source.bytes;
    let start: &[u8; 19] = text.get(at..)?.first_chunk()?;
    let [b'[', letters @ .., _, _] = start else { return None };
    let length = scan::before(!Sixteen::of(letters).letters_and_digits());
    if !letters[0].is_ascii_alphabetic() || start[1 + length..][..2] != *b" \"" {
        return None;
    }
    let open = at + length + 3;
    let close = scan::find(text, open, |it, _| it.are(b'"') | it.are(b'\\') | it.within(0, 0x1f));
    if !text[close..].starts_with(b"\"]") || close + 2 > at + MAX_TAG_BYTES {
        return None;
    }
    let pair = source.utf8(at + 1..close)?;
    Some((pair.get(..length)?, pair.get(length + 2..)?, close + 2))
}

/// The tag at `at`, however it is written, and where it ends.
fn parse(text: &[u8], at: usize) -> Result<(Tag<'_>, usize), Cause> {
    let window = &text[..text.len().min(at + MAX_TAG_BYTES)];
    let name = name_range(window, at);
    let open = skip(window, name.end, is_space);
    let line = &window[open..line_end(window, open)];
    let is_cut_short = open + line.len() == at + MAX_TAG_BYTES;
    let cause = if is_cut_short { Cause::TagTooLarge } else { Cause::MalformedTag };
    let (value, length) = value_of(line).ok_or(cause)?;
    Ok((Tag { name: decode(&text[name]), value: value.into(), offset: at }, open + length))
}

/// A value may have escapes, quotes or a backslash that should have had them, and curly quotes or
/// none. It comes with the length of `line` up to its `]`.
fn value_of(line: &[u8]) -> Option<(String, usize)> {
    let [b'"', ..] = line else {
        let close = line.iter().position(|&byte| byte == b']')?;
        let value = decode(&line[..close]);
        return Some((value.trim().trim_matches(['“', '”', '„', '\'', '"']).to_owned(), close + 1));
    };
    let quoted = |honours_escapes: bool| {
        let (mut value, mut at) = (Vec::new(), 1);
        loop {
            match *line.get(at..)? {
                [b'\\', escaped @ (b'"' | b'\\'), ..] if honours_escapes => {
                    value.push(escaped);
                    at += 1;
                }
                [b'"', ..] if line.get(skip(line, at + 1, is_space)) == Some(&b']') => {
                    return Some((decode(&value).into_owned(), skip(line, at + 1, is_space) + 1));
                }
                _ => value.push(*line.get(at)?),
            }
            at += 1;
        }
    };
    quoted(true).or_else(|| quoted(false))
}
