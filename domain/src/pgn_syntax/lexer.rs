//! Cuts one game's movetext into lexemes. Where a game ends depends on this alone, never on whether
//! its moves are legal, so a bad game cannot take the next one with it.

use memchr::{memchr2, memchr3};

use super::MAX_COMMENT_BYTES;
use super::eight::EightBytes;
use super::score::Score;
use super::tags::{begins_tag, first_tag_line};
use super::text::{decode, is_line_start, line_end, skip, wide_character};
use crate::Language;

/// Move numbers are passed over, and the result ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme<'a> {
    Move(&'a [u8]),
    Comment(&'a [u8]),
    Nag(&'a [u8]),
    /// A word that is no move, such as `±`.
    Sign(&'a [u8]),
    Open,
    Close,
    UnclosedComment,
    UnopenedBracket(u8),
}

#[derive(Clone, Debug)]
pub(crate) struct Lexer<'a> {
    text: &'a [u8],
    /// Where the next lexeme is looked for; once there is none, where the game ends.
    pub(crate) at: usize,
    /// Where the last lexeme began.
    pub(crate) last: usize,
    pub(crate) result: Option<Score>,
    /// Whether the tags say that both players forfeited, so that a last `0-0` is not castling.
    pub(crate) is_double_forfeit: bool,
    /// The language of its moves.
    pub(crate) language: Language,
    depth: usize,
}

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

impl<'a> Lexer<'a> {
    pub(crate) fn new(text: &'a [u8], at: usize) -> Self {
        let language = Language::ENGLISH;
        Self { text, at, last: at, result: None, is_double_forfeit: false, language, depth: 0 }
    }

    /// The next lexeme. Only `12. Nf3` is read in line; the rest is seldom met.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<Lexeme<'a>> {
        let text = self.text;
        while self.result.is_none() {
            let start = skip(text, self.at, |byte| byte <= b' ');
            (self.at, self.last) = (start, start);
            let first = *text.get(start)?;
            if first.is_ascii_digit() {
                let end = skip(text, start + 1, |byte| byte.is_ascii_digit());
                if text.get(end) == Some(&b'.') && first != b'0' {
                    self.at = skip(text, end + 1, |byte| byte == b'.');
                    continue;
                }
            } else if first.is_ascii_alphabetic() {
                if let Some(eight) = EightBytes::at(text, start)
                    && let end = start + eight.plain_length()
                    && text.get(end).is_some_and(|&byte| byte <= b' ')
                    && !matches!(text[start + 1], 0..=b' ' | b'p' | b'N')
                {
                    self.at = end;
                    return Some(Lexeme::Move(&text[start..end]));
                }
            } else if begins_tag(text, start) {
                return None;
            }
            if let Some(lexeme) = self.anything_else(first) {
                return Some(lexeme);
            }
        }
        None
    }

    /// The text that has not been read yet.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Passes the rest of the game.
    pub(crate) fn finish(&mut self) {
        while self.next().is_some() {}
    }

    /// Reads at least one byte.
    fn anything_else(&mut self, first: u8) -> Option<Lexeme<'a>> {
        let (text, start) = (self.text, self.at);
        self.at += 1;
        match first {
            b'{' => return Some(self.comment()),
            b';' => {
                self.at = line_end(text, start);
                return Some(Lexeme::Comment(&text[start + 1..self.at]));
            }
            b'$' => {
                self.at = skip(text, self.at, |byte| byte.is_ascii_digit());
                return Some(Lexeme::Nag(&text[start + 1..self.at]));
            }
            b'(' => {
                self.depth += 1;
                return Some(Lexeme::Open);
            }
            b')' if self.depth > 0 => {
                self.depth -= 1;
                return Some(Lexeme::Close);
            }
            b')' | b'}' => return Some(Lexeme::UnopenedBracket(first)),
            b'*' => self.end_with(Score::UNKNOWN),
            b'%' if is_line_start(text, start) => self.at = line_end(text, start),
            // A command or a diagram mark that has strayed from its comment.
            b'[' => {
                let length = memchr3(b']', b'\n', b'\r', &text[start..]);
                self.at = length.map_or(text.len(), |length| start + length);
            }
            b']' | b',' | b'.' => {}
            _ => return self.word(start),
        }
        None
    }

    fn is_end(&self, at: usize) -> bool {
        let next = skip(self.text, at, |byte| byte <= b' ');
        next == self.text.len() || begins_tag(self.text, next)
    }

    /// A result inside a variation says how that line would end.
    fn end_with(&mut self, result: Score) {
        self.result = Some(result).filter(|_| self.depth == 0);
    }

    /// A comment may quote tags. But if another comment opens after them first, they were the next
    /// game's, and this comment was never closed.
    fn comment(&mut self) -> Lexeme<'a> {
        let (text, start) = (self.text, self.at);
        let window = &text[..text.len().min(start + MAX_COMMENT_BYTES + 1)];
        let mut from = start;
        while let Some(brace) = memchr2(b'{', b'}', &window[from..]).map(|found| from + found) {
            if text[brace] == b'}' {
                self.at = brace + 1;
                return Lexeme::Comment(&text[start..brace]);
            }
            if first_tag_line(text, from..brace).is_some() {
                break;
            }
            from = brace + 1;
        }
        self.at = first_tag_line(text, start..text.len()).unwrap_or(text.len());
        Lexeme::UnclosedComment
    }

    /// A move, a result, a number or a sign, in any encoding.
    fn word(&mut self, start: usize) -> Option<Lexeme<'a>> {
        let text = self.text;
        if let (length, true) = wide_character(&text[start..]) {
            self.at = start + length;
            return None;
        }
        self.at = wide_word_end(text, start);
        if let Some((result, end)) = result_at(text, start, self.at)
            && (result != Score::DoubleForfeit || (self.is_double_forfeit && self.is_end(end)))
        {
            self.at = end;
            self.end_with(result);
            return None;
        }
        let word = &text[start..self.at];
        if let [b'1' | b'8', b'(', b'A'..=b'Z', b')', ..] = text[self.at - 1..] {
            self.at = word_end(text, self.at + 3);
        } else if is_mark(&decode(word)) {
            return Some(Lexeme::Sign(word));
        }
        // A number may touch its move, with or without a dot.
        let number =
            if word[0] == b'0' { start } else { skip(text, start, |b| b.is_ascii_digit()) };
        let start =
            if text.get(number).is_some_and(u8::is_ascii_alphabetic) { number } else { start };
        Some(Lexeme::Move(&text[start..self.at]))
    }
}

#[inline(always)]
fn word_end(text: &[u8], at: usize) -> usize {
    skip(text, at, |byte| IN_WORD[usize::from(byte)])
}

fn wide_word_end(text: &[u8], at: usize) -> usize {
    let mut end = word_end(text, at);
    while text.get(end).is_some_and(|byte| !byte.is_ascii())
        && let (length, false) = wide_character(&text[end..])
    {
        end = word_end(text, end + length);
    }
    end
}

/// The result that begins with the word from `start` to `end`, and where it ends: `1 - 0` is three.
fn result_at(text: &[u8], start: usize, end: usize) -> Option<(Score, usize)> {
    let read = |end| Some((Score::from_text(&decode(&text[start..end]))?, end));
    let spaced = text[end..].starts_with(b" - ").then(|| read(wide_word_end(text, end + 3)));
    spaced.flatten().or_else(|| read(end))
}

/// Whether a word says nothing about the moves: a bare number, a sign such as `±`, or an `e.p.`.
fn is_mark(word: &str) -> bool {
    let is_sign = |c: char| !c.is_alphanumeric() && !('♔'..='♟').contains(&c);
    let core = word.trim_matches(is_sign);
    match word.trim_end_matches(['!', '?']) {
        "--" | "<>" | "@@@@" | "00" | "000" | "0000" => false,
        _ => matches!(core, "e.p" | "ep" | "N" | "TN") || core.bytes().all(|b| b.is_ascii_digit()),
    }
}
