//! What a word of the movetext is, once it is known to be no plain move.

use std::ops::Range;

use super::score::{MAX_RESULT_BYTES, Score};
use super::text::{decode, skip, wide_character};
use crate::MAX_MOVE_BYTES;
use crate::move_text::{glyphs, is_numeric_move, looks_like_move};

/// A longer number with no dot is a correspondence player's move, or a mistyped one.
const MAX_BARE_NUMBER_DIGITS: usize = 3;

/// The ASCII bytes that may stand inside a word.
static IN_WORD: [bool; 256] = {
    let (mut table, ends, mut index) = ([false; 256], b"{}()[];$*,", 0);
    while index < 128 {
        table[index] = index > b' ' as usize;
        index += 1;
    }
    while index < 128 + ends.len() {
        table[ends[index - 128] as usize] = false;
        index += 1;
    }
    table
};

pub(super) enum Word {
    MoveNumber,
    /// Its first bytes are signs that have numbers. A move may touch them, as in `⌓Nf3`.
    Signs {
        length: usize,
    },
    /// This part of it is a move, or must be refused as one.
    Move(Range<usize>),
    Unread,
}

impl Word {
    /// `rest` is the text that follows it.
    pub(super) fn of(word: &[u8], rest: &[u8]) -> Self {
        let digits = skip(word, 0, |byte| byte.is_ascii_digit());
        let text = decode(word);
        let signs = text.len() - text.trim_start_matches(glyphs::is_sign).len();
        if signs > 0 && text.len() == word.len() && word.iter().any(u8::is_ascii_digit) {
            return Self::Signs { length: signs };
        }
        if is_move_number(&text, digits, rest) {
            return Self::MoveNumber;
        }
        if cannot_be_a_move(&text) {
            let is_known = glyphs::are_known(&text);
            return if is_known { Self::Signs { length: word.len() } } else { Self::Unread };
        }
        // A number may touch its move, with or without a dot.
        let is_numbered = word[0] != b'0' && word.get(digits).is_some_and(u8::is_ascii_alphabetic);
        let start = if is_numbered { digits } else { 0 };
        Self::Move(start..start + length_before_result(&word[start..]))
    }
}

/// A number with dots, or one without that a move follows.
fn is_move_number(word: &str, digits: usize, rest: &[u8]) -> bool {
    if digits < word.len() {
        return word[digits..].chars().all(|symbol| matches!(symbol, '.' | '…'));
    }
    let next = &rest[skip(rest, 0, |byte| byte <= b' ')..];
    match next.first() {
        _ if word.bytes().all(|digit| digit == b'0') => false,
        Some(b'.') => true,
        _ if digits > MAX_BARE_NUMBER_DIGITS => false,
        Some(b'1'..=b'9') => is_numeric_move(&next[..word_end(next, 0)]),
        None | Some(b')' | b'[' | b'*') => false,
        Some(_) => true,
    }
}

/// Whether a word has only signs, such as `±` or `e.p.`, or a short number.
fn cannot_be_a_move(word: &str) -> bool {
    let is_sign =
        |c: char| (!c.is_alphanumeric() && !('♔'..='♟').contains(&c)) || glyphs::is_sign(c);
    let core = word.trim_matches(is_sign);
    let is_number =
        core.len() <= MAX_BARE_NUMBER_DIGITS && core.bytes().all(|b| b.is_ascii_digit());
    match word.trim_end_matches(['!', '?']) {
        "--" | "<>" | "@@@@" | "00" | "000" => false,
        _ => is_number || matches!(core, "e.p" | "ep" | "N" | "TN"),
    }
}

/// The game's result may touch its last move, as in `Qh4#0-1`.
fn length_before_result(word: &[u8]) -> usize {
    let is_seam = |&at: &usize| {
        let (played, result) = word.split_at(at);
        (3..=MAX_RESULT_BYTES).contains(&result.len())
            && matches!(result[0], b'0' | b'1' | 0xbd | 0xc2)
            && Score::from_text(&decode(result)).is_some_and(|score| !score.is_forfeit())
            && (matches!(played[at - 1], b'+' | b'#' | b'!' | b'?')
                || looks_like_move(&decode(played)))
    };
    (2..word.len().min(MAX_MOVE_BYTES)).find(is_seam).unwrap_or(word.len())
}

#[inline(always)]
pub(super) fn word_end(text: &[u8], at: usize) -> usize {
    skip(text, at, |byte| IN_WORD[usize::from(byte)])
}

pub(super) fn wide_word_end(text: &[u8], at: usize) -> usize {
    let mut end = word_end(text, at);
    while text.get(end).is_some_and(|byte| !byte.is_ascii())
        && let (length, false) = wide_character(&text[end..])
    {
        end = word_end(text, end + length);
    }
    end
}

/// The result that begins with the word from `start` to `end`, and where it ends: `1 - 0` is three.
pub(super) fn result_at(text: &[u8], start: usize, end: usize) -> Option<(Score, usize)> {
    // Every result begins with a digit or a sign.
    if text[start].is_ascii_alphabetic() {
        return None;
    }
    let read = |end| Some((Score::from_bytes(&text[start..end])?, end));
    let spaced = text[end..].starts_with(b" - ").then(|| read(wide_word_end(text, end + 3)));
    let (score, end) = spaced.flatten().or_else(|| read(end))?;
    if let Some(b' ' | b'(') = text.get(end)
        && let Some(forfeit @ (Score::Forfeit(_), _)) = remark_end(text, end).and_then(read)
    {
        return Some(forfeit);
    }
    Some((score, end))
}

/// Where the word ends that follows a result on its line, as in `1-0 ff` and `1-0 (forfeit)`.
fn remark_end(text: &[u8], at: usize) -> Option<usize> {
    let start = skip(text, at, |byte| byte == b' ');
    let is_bracketed = text.get(start) == Some(&b'(');
    let word = start + usize::from(is_bracketed);
    text.get(word).filter(|byte| byte.is_ascii_alphabetic())?;
    let end = word_end(text, word);
    if is_bracketed { (text.get(end) == Some(&b')')).then_some(end + 1) } else { Some(end) }
}
