//! Cuts one game's movetext into lexemes. Where a game ends depends on this alone, never on whether
//! its moves are legal, so a bad game cannot take the next one with it.

mod short_cuts;

use memchr::{memchr2, memchr3};

use super::MAX_COMMENT_BYTES;
use super::scan::{self, Marks, Sixteen};
use super::score::Score;
use super::tags::{self, Tag, begins_tag, first_tag_line};
use super::text::{decode, has_empty_line, is_line_start, line_end, skip, wide_character};
use super::word::{self, Word, wide_word_end, word_end};
use crate::Language;

/// Move numbers are passed over, and the result ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme<'a> {
    Move(&'a [u8]),
    /// Also what can be kept only as one: a `%` line, `[%clk 0:01]`, `(=)`, or a variation's result.
    Comment(&'a [u8]),
    Nag(u8),
    /// Signs that have numbers, such as `±`.
    Sign(&'a [u8]),
    /// Text that is none of these, and cannot be a mistyped move.
    Unread(&'a [u8]),
    Open,
    Close,
    UnclosedComment,
    UnopenedBracket(u8),
}

/// Whether the line at `at` is one that Markdown puts round a pasted text.
fn is_fence(text: &[u8], at: usize) -> bool {
    let label = skip(text, at, |byte| byte == text[at]);
    let end = || skip(text, label, |byte| byte.is_ascii_alphabetic() || byte == b' ');
    label >= at + 3 && is_line_start(text, at) && text.get(end()).is_none_or(|&it| it < b' ')
}

/// Letters, digits, `+` and `#`.
#[inline(always)]
fn in_moves(bytes: Sixteen) -> Marks {
    bytes.letters_and_digits() | bytes.are(b'+') | bytes.are(b'#')
}

#[derive(Clone, Debug)]
pub(crate) struct Lexer<'a> {
    text: &'a [u8],
    /// Where the next lexeme is looked for; once there is none, where the game ends.
    pub(crate) at: usize,
    /// Where the last lexeme began.
    pub(crate) last: usize,
    pub(crate) result: Option<Score>,
    /// The result in the tags, which tells a last `0-0` from castling.
    pub(crate) tagged_result: Option<Score>,
    /// The first text that was [`Lexeme::Unread`].
    pub(crate) first_unread: Option<&'a [u8]>,
    /// Where the last move number began, or 0.
    pub(crate) last_number: usize,
    /// The first ply of the main line whose move has a false sign, and the sign.
    pub(crate) false_sign: Option<(u32, char)>,
    /// Whether a lone `0-0` or `+/-` is a result. It takes tags, and no `FEN` among them.
    may_be_unplayed: bool,
    /// Where the movetext begins.
    start: usize,
    /// The language of its moves.
    pub(crate) language: Language,
    depth: usize,
}

impl<'a> Lexer<'a> {
    /// For the movetext at `at` of a game with these tags.
    #[inline]
    pub(crate) fn new(text: &'a [u8], at: usize, tags: &[Tag<'_>]) -> Self {
        let result = tags::find(tags, "Result");
        Self {
            text,
            at,
            last: at,
            result: None,
            tagged_result: result.and_then(|tag| Score::from_text(tag.value.trim())),
            first_unread: None,
            last_number: 0,
            false_sign: None,
            may_be_unplayed: !tags.is_empty() && tags::find(tags, "FEN").is_none(),
            start: at,
            language: Language::ENGLISH,
            depth: 0,
        }
    }

    /// For text outside a game, where a result ends nothing.
    pub(crate) fn between_games(text: &'a [u8], at: usize) -> Self {
        Self { depth: 1, ..Self::new(text, at, &[]) }
    }

    /// The next lexeme.
    pub(crate) fn next(&mut self) -> Option<Lexeme<'a>> {
        let text = self.text;
        while self.result.is_none() {
            let start = skip(text, self.at, |byte| byte <= b' ');
            (self.at, self.last) = (start, start);
            let first = *text.get(start)?;
            if first.is_ascii_digit() {
                let end = skip(text, start + 1, |byte| byte.is_ascii_digit());
                if text.get(end) == Some(&b'.') && first != b'0' {
                    (self.at, self.last_number) = (skip(text, end + 1, |byte| byte == b'.'), start);
                    continue;
                }
            } else if first.is_ascii_alphabetic() {
                let end = scan::find(text, start, |bytes, _| !(in_moves(bytes) | bytes.are(b'-')));
                if end <= start + 8
                    && text.get(end).is_some_and(|&byte| byte <= b' ')
                    && !matches!(text[start + 1], 0..=b' ' | b'p' | b'N')
                    // Not `Qh4#0-1`.
                    && (text[end - 2] != b'-' || text[end - 1] > b'1')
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

    /// The text that its offsets count in.
    pub(crate) fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The text that has not been read yet.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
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
                let number = decode(&text[start + 1..self.at]).parse();
                return Some(number.map_or_else(|_| self.unread(), Lexeme::Nag));
            }
            // An offer of a draw, as a score sheet has it.
            b'(' if text[self.at..].starts_with(b"=)") => {
                self.at += 2;
                return Some(Lexeme::Comment(self.read()));
            }
            b'(' => return Some(self.open()),
            b')' if self.depth > 0 => return Some(self.close()),
            b')' | b'}' => return Some(Lexeme::UnopenedBracket(first)),
            b'*' => return self.end_with(Score::UNKNOWN),
            b'%' if is_line_start(text, start) => {
                self.at = line_end(text, start);
                return Some(Lexeme::Comment(self.read()));
            }
            b'`' | b'~' if is_fence(text, start) => self.at = line_end(text, start),
            b'[' => return Some(self.square_brackets()),
            b']' => return Some(self.unread()),
            b',' | b'.' => {}
            _ => return self.word(start),
        }
        None
    }

    fn open(&mut self) -> Lexeme<'a> {
        self.depth += 1;
        Lexeme::Open
    }

    fn close(&mut self) -> Lexeme<'a> {
        self.depth -= 1;
        Lexeme::Close
    }

    /// The whole text of the lexeme that was read last.
    pub(crate) fn read(&self) -> &'a [u8] {
        &self.text[self.last..self.at]
    }

    fn unread(&mut self) -> Lexeme<'a> {
        self.first_unread = self.first_unread.or(Some(self.read()));
        Lexeme::Unread(self.read())
    }

    /// A command or a diagram mark may have strayed from its comment. Anything else may hold moves.
    fn square_brackets(&mut self) -> Lexeme<'a> {
        let length = memchr3(b']', b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
        self.at += length + usize::from(self.rest().get(length) == Some(&b']'));
        match self.read() {
            known @ ([b'[', b'%', .., b']'] | b"[#]") => Lexeme::Comment(known),
            _ => self.unread(),
        }
    }

    /// A result inside a variation says how that line would end.
    fn end_with(&mut self, result: Score) -> Option<Lexeme<'a>> {
        self.result = Some(result).filter(|_| self.depth == 0);
        self.result.is_none().then(|| Lexeme::Comment(self.read()))
    }

    /// Whether an [ambiguous](Score::is_ambiguous) word that ends at `end` is the result. It must
    /// come last with no move number, and the tag must say the same unless nothing was played.
    fn is_result(&mut self, score: Score, end: usize) -> bool {
        let (text, next) = (self.text, self.after_comments(end));
        let blanks = &text[text[..next].trim_ascii_end().len()..next];
        (next == text.len() || begins_tag(text, next) || has_empty_line(blanks))
            && self.depth == 0
            && !text[..self.last].trim_ascii_end().ends_with(b".")
            && (score.is_announced_by(self.tagged_result) || self.is_first_word())
    }

    /// It is asked once a game, so that a long opening comment is not read again and again.
    fn is_first_word(&mut self) -> bool {
        std::mem::take(&mut self.may_be_unplayed) && self.after_comments(self.start) == self.last
    }

    fn after_comments(&self, at: usize) -> usize {
        let mut ahead = Self { at, ..self.clone() };
        loop {
            ahead.at = skip(self.text, ahead.at, |byte| byte <= b' ');
            match self.text.get(ahead.at) {
                Some(&first @ (b'{' | b';')) => _ = ahead.anything_else(first),
                _ => return ahead.at,
            }
        }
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
        if !text[start].is_ascii()
            && let (length, true) = wide_character(&text[start..])
        {
            self.at = start + length;
            return None;
        }
        self.at = wide_word_end(text, start);
        if let Some((result, end)) = word::result_at(text, start, self.at)
            && (!result.is_ambiguous(&text[start..end]) || self.is_result(result, end))
        {
            self.at = end;
            return self.end_with(result);
        }
        if let [b'1' | b'8', b'(', b'A'..=b'Z', b')', ..] = text[self.at - 1..] {
            self.at = word_end(text, self.at + 3);
        }
        match Word::of(self.read(), self.rest()) {
            Word::MoveNumber => {
                self.last_number = start;
                None
            }
            Word::Signs { length } => {
                self.at = start + length;
                Some(Lexeme::Sign(self.read()))
            }
            Word::Move(part) => {
                self.at = start + part.end;
                self.last_number = if part.start > 0 { start } else { self.last_number };
                Some(Lexeme::Move(&text[start + part.start..self.at]))
            }
            Word::Unread => Some(self.unread()),
        }
    }
}
