//! Cuts the rest of an EPD line into operations, as real suites write them.

use crate::solver::Stipulation;

/// The opcodes that begin an operation even where the semicolon before them is missing.
const OPCODES: [&str; 15] = [
    "acd", "acn", "acs", "am", "bm", "c0", "c9", "ce", "dm", "fmvn", "hmvc", "id", "pm", "pv", "sm",
];

/// These do so only after another opcode, since a remark may hold them too.
const WORDS: [&str; 8] =
    ["moves", "variant", "stipulation", "stip", "condition", "conditions", "twin", "twins"];

/// These do not end an `id` either, unless a text in quotes follows.
const PLAIN_WORDS: [&str; 4] = ["fairy", "options", "castling", "chess960"];

/// Each opcode with its operands.
pub(super) struct Operations<'a> {
    text: &'a str,
    at: usize,
    quotes: Quotes,
}

/// How a line quotes. It is the reading under which every quote is closed.
#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    /// A quote after a backslash is text.
    WithEscapes,
    Plain,
    /// One is never closed, and must not swallow the operations after it.
    Ignored,
}

impl<'a> Operations<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        if text.is_empty() {
            return Self { text, at: 0, quotes: Quotes::Plain };
        }
        let (mut all, mut escaped) = (0, 0);
        for at in memchr::memchr_iter(b'"', text.as_bytes()) {
            (all, escaped) = (all + 1, escaped + usize::from(is_escaped(text, at)));
        }
        let quotes = match all - escaped {
            bare if bare > 0 && bare % 2 == 0 => Quotes::WithEscapes,
            _ if all % 2 == 0 => Quotes::Plain,
            _ => Quotes::Ignored,
        };
        Self { text, at: 0, quotes }
    }

    /// Where the word at `start` ends: at a blank or a semicolon outside quotes.
    fn word_end(&self, start: usize) -> usize {
        let mut quoted = false;
        let end = self.text[start..].char_indices().find(|&(at, symbol)| {
            quoted ^= symbol == '"' && self.is_quote(start + at);
            !quoted && (symbol == ';' || symbol.is_whitespace())
        });
        end.map_or(self.text.len(), |(at, _)| start + at)
    }

    fn is_quote(&self, at: usize) -> bool {
        match self.quotes {
            Quotes::WithEscapes => !is_escaped(self.text, at),
            Quotes::Plain => true,
            Quotes::Ignored => false,
        }
    }

    fn word_start(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }

    /// Whether the word from `start` to `end` ends the operation of `opcode` and begins another.
    /// `c4` is a move unless a text follows.
    fn is_next_opcode(&self, opcode: &str, start: usize, end: usize) -> bool {
        let word = &self.text[start..end];
        let has_text = || self.text[end..].trim_start().starts_with('"');
        if opcode.eq_ignore_ascii_case("id") && is_among(word, &PLAIN_WORDS) {
            return has_text();
        }
        is_among(word, &OPCODES)
            || (is_word(word) && (is_among(opcode, &OPCODES) || is_word(opcode)))
            || (opcode == "id" && word.starts_with(['h', 's']) && Stipulation::is_written(word))
            || (is_comment(word) && has_text())
    }

    /// A single quoted operand without its quotes.
    fn unquoted(&self, start: usize, end: usize) -> &'a str {
        let operands = &self.text[start..end];
        let within = |mark: &str| {
            let inner = operands.strip_prefix(mark)?.strip_suffix(mark)?;
            let mut quotes = inner.match_indices('"').map(|(at, _)| start + mark.len() + at);
            (!quotes.any(|at| self.is_quote(at))).then_some(inner)
        };
        within("\"").or_else(|| within("\\\"")).unwrap_or(operands)
    }
}

impl<'a> Iterator for Operations<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.at..].trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        if rest.is_empty() {
            return None;
        }
        let start = self.text.len() - rest.len();
        let opcode = &self.text[start..self.word_end(start)];
        let first = self.word_start(start + opcode.len());
        // Prose may hold any word, so only a semicolon ends it.
        let is_prose =
            (is_comment(opcode) || opcode == "#") && !self.text[first..].starts_with('"');
        let mut end = first;
        loop {
            self.at = self.word_start(end);
            let word_end = self.word_end(self.at);
            let is_operand = is_prose || (self.at == first && opcode.eq_ignore_ascii_case("id"));
            // A text in quotes is a whole operand.
            let follows_text = end > first + 1
                && self.text[first..].starts_with('"')
                && self.text[..end].ends_with('"')
                && self.text[self.at..].starts_with(|c: char| c.is_alphabetic() || c == '#');
            if word_end == self.at
                || follows_text
                || (!is_operand && self.is_next_opcode(opcode, self.at, word_end))
            {
                return Some((opcode, self.unquoted(first, end)));
            }
            end = word_end;
        }
    }
}

/// Whether `word` is an opcode of ours, perhaps with its value, as in `variant=atomic`.
pub(super) fn is_word(word: &str) -> bool {
    let end = word.bytes().position(|byte| matches!(byte, b'=' | b':')).unwrap_or(word.len());
    end > 3 && (is_among(&word[..end], &WORDS) || is_among(&word[..end], &PLAIN_WORDS))
}

pub(super) fn is_among(word: &str, opcodes: &[&str]) -> bool {
    opcodes.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

pub(super) fn is_comment(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), [b'c', b'0'..=b'9'])
}

fn is_escaped(text: &str, at: usize) -> bool {
    text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}
