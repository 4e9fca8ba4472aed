//! Two quick ways over the text that fills real files: playing its moves, and passing it unread. Each
//! leaves whatever is unusual to [`Lexer::next`], and a test holds both to what that reads.

use super::{Lexeme, Lexer, in_moves};
use crate::Language;
use crate::pgn_syntax::{MAX_COMMENT_BYTES, scan};

impl<'a> Lexer<'a> {
    /// The next lexeme that is neither a usual annotation nor a move that `play` takes. That is given
    /// each word that may be plain SAN, and whether `+` follows it.
    #[inline(always)]
    pub(crate) fn next_after_plain_moves(
        &mut self,
        mut play: impl FnMut(&'a [u8], bool) -> bool,
    ) -> Option<Lexeme<'a>> {
        if self.language != Language::ENGLISH {
            return self.next();
        }
        let (end, mut rest) = (self.text.len(), self.rest());
        while let Some(bytes @ [eight @ .., _, _]) = rest.first_chunk::<10>() {
            let passed = if bytes[0].wrapping_sub(b'A') <= b'h' - b'A' {
                let length = scan::word_length(eight);
                let (word, checks, passed) = match bytes[length] {
                    ..=b' ' => (&bytes[..length], false, length + 1),
                    b'+' if ends_word(bytes[length + 1]) => (&bytes[..length], true, length + 1),
                    b')' => (&bytes[..length], false, length),
                    b'-' if bytes.starts_with(b"O-O") && ends_word(bytes[3]) => {
                        (&bytes[..3], false, 3)
                    }
                    _ => break,
                };
                if !play(word, checks) {
                    break;
                }
                passed
            } else if bytes[0].wrapping_sub(b'1') <= b'9' - b'1' {
                let digits = scan::digits(eight);
                if bytes[digits] != b'.' {
                    break;
                }
                self.last_number = end - rest.len();
                digits + 1 + usize::from(bytes[digits + 1] == b' ')
            } else {
                match *bytes {
                    [b'.', b'.', b' ', ..] => 3,
                    [..=b' ' | b'.', ..] => 1,
                    [b'{', ..] if let Some(length) = closed_comment(rest) => {
                        rest = &rest[length + usize::from(rest.get(length) == Some(&b' '))..];
                        continue;
                    }
                    [b'$', b'0'..=b'9', ..=b' ', ..] => 3,
                    [b'$', b'0'..=b'9', b'0'..=b'9', ..=b' ', ..] => 4,
                    _ => break,
                }
            };
            rest = &rest[passed..];
        }
        (self.last, self.at) = (end - rest.len(), end - rest.len() + 1);
        match *rest {
            [b'(', next, ..] if next != b'=' => Some(self.open()),
            [b')', ..] if self.depth > 0 => Some(self.close()),
            _ => {
                self.at = self.last;
                self.next()
            }
        }
    }

    /// Passes the rest of the game. Only where it ends, and with what result, is sure to be noted.
    pub(crate) fn finish(&mut self) {
        while self.result.is_none() {
            let stop = self.pass_plain_text();
            if let [b'{', ..] = self.rest()
                && let Some(length) = closed_comment(self.rest())
            {
                self.at += length;
                continue;
            }
            while self.at <= stop {
                if self.next().is_none() {
                    return;
                }
            }
        }
    }

    /// Goes on towards the first byte that may belong to a bracket, a comment, a tag or a result, and
    /// gives its place. Every result has a byte that moves lack, or a `-` before no `O`, or `.5`.
    #[inline(always)]
    fn pass_plain_text(&mut self) -> usize {
        let text = self.text;
        let stop = scan::find(text, self.at, |bytes, next| {
            let castles = bytes.are(b'-') & next.are(b'O');
            let numbers = bytes.are(b'.') & !next.are(b'5');
            !(in_moves(bytes) | bytes.blanks() | castles | numbers)
        });
        let word_before = |end: usize| {
            let words = text[self.at..end].trim_ascii_end();
            self.at + words.iter().rposition(|&byte| byte <= b' ').unwrap_or(0)
        };
        // Other brackets end a word too, but `1(Q)` and `1-0 (ff)` begin before theirs.
        self.at = if text.get(stop) == Some(&b'{') { stop } else { word_before(stop) };
        stop
    }
}

#[inline(always)]
fn ends_word(byte: u8) -> bool {
    byte <= b' ' || byte == b')'
}

/// The length of the comment that `text` begins with, if it is closed and holds no other brace.
#[inline(always)]
fn closed_comment(text: &[u8]) -> Option<usize> {
    let window = &text[..text.len().min(MAX_COMMENT_BYTES + 2)];
    let brace = scan::find(window, 1, |bytes, _| bytes.are(b'{') | bytes.are(b'}'));
    (window.get(brace) == Some(&b'}')).then_some(brace + 1)
}

#[cfg(test)]
mod tests {
    use super::{Lexeme, Lexer};
    use crate::pgn_syntax::tags::Header;
    use crate::pgn_syntax::text::Text;

    const WORDS: &str = "e4 e4 Nf3 Nf3 exd5 Qh4+ Qh4# O-O O-O-O O-O+ 0-0 e8=Q e8(Q) Nf3!? e.p. ep N 1. 1. \
        12... 12 0. . ... 5254 1.5254 0.5 0.5-0.5 1-0 0-1 1/2-1/2 ½ 1:0 - 0 1 * +/- +- =-= = (=) ( ( ) ) \
        { } {x} {x} ; % $1 $14 $300 $ ± … ff (forfeit) 1F-0F -- [ ] [%clk] [A\u{1}\"b\"] ``` , \u{a0} \u{c}";

    /// Seeded soups of words, after tags that decide what `0-0` is.
    fn each_soup(mut check: impl FnMut(Lexer<'_>, &str)) {
        let (words, mut rng) = (Vec::from_iter(WORDS.split(' ')), fastrand::Rng::with_seed(7));
        for _ in 0..30_000 {
            let tags = ["", "[Result \"0-0\"]\n", "[White \"?\"]\n"][rng.usize(..3)];
            let mut text = tags.to_owned();
            for _ in 0..rng.usize(..20) {
                let known = if rng.bool() { 8 } else { words.len() };
                text += &words[rng.usize(..known)].replace('\u{1}', " ");
                text += [" ", " ", " ", "", "\n", "\r\n", "\n\n", " \0"][rng.usize(..8)];
            }
            let header = Header::read(&mut Text::new(text.as_bytes()), 0);
            check(Lexer::new(text.as_bytes(), header.end, &header.tags), &text);
        }
    }

    #[test]
    fn passing_a_game_ends_where_reading_it_does() {
        each_soup(|mut quick, text| {
            let mut slow = quick.clone();
            while slow.next().is_some() {}
            quick.finish();
            assert_eq!((quick.at, quick.result), (slow.at, slow.result), "{text:?}");
        });
    }

    #[test]
    fn the_plain_moves_are_those_that_are_read_one_by_one() {
        let is_kept = |it: &Lexeme<'_>| !matches!(it, Lexeme::Comment(_) | Lexeme::Nag(_));
        let mut taken = 0;
        each_soup(|mut quick, text| {
            let mut slow = quick.clone();
            let expected = std::iter::from_fn(|| slow.next()).filter(is_kept);
            let expected = Vec::from_iter(expected.map(|it| format!("{it:?}")));
            let mut found = Vec::new();
            while let Some(other) = quick.next_after_plain_moves(|word, checks| {
                let is_plain = matches!(word, b"e4" | b"Nf3" | b"exd5" | b"Qh4" | b"O-O");
                let written = [word, if checks { b"+" } else { b"" }].concat();
                found.extend(is_plain.then(|| format!("{:?}", Lexeme::Move(&written))));
                taken += usize::from(is_plain);
                is_plain
            }) {
                found.extend(Some(other).filter(is_kept).map(|it| format!("{it:?}")));
            }
            assert_eq!(found, expected, "{text:?}");
            let state =
                |it: &Lexer<'_>| (it.at, it.result, it.last_number, it.first_unread.is_some());
            assert_eq!(state(&quick), state(&slow), "{text:?}");
        });
        assert!(taken > 30_000, "{taken}");
    }
}
