//! The tag pairs that begin a game.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use memchr::memchr_iter;

use super::eight::EightBytes;
use super::error::{Cause, Fault};
use super::text::{
    decode, has_empty_line, is_line_end, is_line_start, line_end, skip, wide_character,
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
    /// Reads the tags that stand at `at`. `utf8` is as much of `text` as is known to be UTF-8.
    pub fn read(text: &'a [u8], utf8: &'a str, at: usize) -> Self {
        let start = skip_filler(text, at);
        let mut header = Self { tags: Vec::with_capacity(18), start, end: at, ..Self::default() };
        let (mut at, mut previous_end, mut names) = (start, start, NameFilter::default());
        while begins_tag(text, at) {
            match parse(text, utf8, at) {
                Ok((tag, end)) => {
                    let tags = &mut header.tags;
                    let twin =
                        names.may_hold(&tag.name).then(|| position(tags, &tag.name)).flatten();
                    match twin {
                        // The game before had tags and nothing else.
                        Some(_) if has_empty_line(&text[previous_end..at]) => break,
                        Some(twin) => {
                            let Tag { value, offset, .. } = mem::replace(&mut tags[twin], tag);
                            if value != tags[twin].value {
                                header.overruled.extend(tag_text(text, offset));
                            }
                        }
                        None if tags.len() < MAX_TAGS => tags.push(tag),
                        None => _ = header.fault.get_or_insert(Cause::TooManyTags.at(at)),
                    }
                    if at > previous_end + "\r\n".len() {
                        header.comments.extend(comment_lines(&text[previous_end..at]));
                    }
                    previous_end = end;
                }
                Err(cause) => {
                    header.fault.get_or_insert(cause.at(at));
                    previous_end = line_end(text, at);
                }
            }
            (header.end, at) = (previous_end, skip_filler(text, previous_end));
        }
        header
    }

    pub fn is_empty(&self) -> bool {
        self.end <= self.start
    }
}

/// The tag with this name, in any letter case.
#[inline]
pub(crate) fn find<'t, 'a>(tags: &'t [Tag<'a>], name: &str) -> Option<&'t Tag<'a>> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
}

fn position(tags: &[Tag<'_>], name: &str) -> Option<usize> {
    tags.iter().position(|tag| tag.name == name)
}

/// Spares most names a comparison with every earlier one.
#[derive(Default)]
struct NameFilter(u128);

impl NameFilter {
    /// Whether `name` may have been seen. From now on it has.
    fn may_hold(&mut self, name: &str) -> bool {
        let bit = 1 << ((7 * name.len() + name.bytes().next().map_or(0, usize::from)) % 128);
        let seen = self.0 & bit != 0;
        self.0 |= bit;
        seen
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
    let plain = skip_by_eights(text, start, EightBytes::plain_length);
    start..skip(text, plain, |byte| IN_NAME[usize::from(byte)])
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

/// Passes what `length` counts, but not within the text's last eight bytes.
#[inline(always)]
fn skip_by_eights(text: &[u8], mut at: usize, length: impl Fn(EightBytes) -> usize) -> usize {
    while let Some(passed) = EightBytes::at(text, at).map(&length) {
        at += passed;
        if passed < 8 {
            break;
        }
    }
    at
}

#[inline]
fn is_space(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Passes blanks, and lines that begin with `%` or `;`.
#[inline]
fn skip_filler(text: &[u8], mut at: usize) -> usize {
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
#[cold]
fn comment_lines(filler: &[u8]) -> impl Iterator<Item = &[u8]> {
    filler.split(|&byte| is_line_end(byte)).filter_map(|line| {
        let start = line.iter().position(|byte| b";%".contains(byte))?;
        Some(&line[start + usize::from(line[start] == b';')..])
    })
}

#[cold]
fn tag_text(text: &[u8], at: usize) -> Option<&[u8]> {
    parse(text, "", at).ok().map(|(_, end)| &text[at..end])
}

/// The tag at `at`, and where it ends.
#[inline(always)]
fn parse<'a>(text: &'a [u8], utf8: &'a str, at: usize) -> Result<(Tag<'a>, usize), Cause> {
    let window = &text[..text.len().min(at + MAX_TAG_BYTES)];
    let slice = |range: Range<usize>| match utf8.get(range.clone()) {
        Some(valid) => Cow::Borrowed(valid),
        None => decode(&text[range]),
    };
    let name = name_range(window, at);
    let open = skip(window, name.end, is_space);
    let unquoted = skip_by_eights(window, open + 1, EightBytes::unquoted_length);
    let close = skip(window, unquoted, |byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
    let is_plain = window.get(open) == Some(&b'"') && window.get(close..close + 2) == Some(b"\"]");
    let (value, end) = if is_plain {
        (slice(open + 1..close), close + 2)
    } else {
        let line = &window[open..line_end(window, open)];
        let is_cut_short = open + line.len() == at + MAX_TAG_BYTES;
        let cause = if is_cut_short { Cause::TagTooLarge } else { Cause::MalformedTag };
        let (value, length) = irregular_value(line).ok_or(cause)?;
        (value.into(), open + length)
    };
    Ok((Tag { name: slice(name), value, offset: at }, end))
}

/// A value with escapes, with quotes or a backslash that should have had them, or with curly quotes
/// or none. It comes with the length of `line` up to its `]`.
#[cold]
fn irregular_value(line: &[u8]) -> Option<(String, usize)> {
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
