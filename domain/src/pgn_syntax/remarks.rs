//! The comments that stand outside the moves: before and among a game's tags, and after its result.

use super::lexer::{Lexeme, Lexer};
use super::score::Score;
use super::tags::begins_tag;
use super::text::{count_line_ends, decode, skip};

#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks<'a> {
    pub comments: Vec<&'a [u8]>,
    /// The first of them that was not written as a comment.
    pub first_unread: Option<&'a [u8]>,
    /// How many of them it takes to include each that is a result.
    up_to_last_result: usize,
}

/// What ends a run of remarks.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Tag,
    EndOfText,
    /// A game without tags, or text that is no game.
    Other,
}

/// How many remarks are read: so many, and then those with at most so many line ends before them.
#[derive(Clone, Copy)]
struct Reach {
    at_least: usize,
    line_ends: usize,
}

impl Reach {
    const ALL: Self = Self { at_least: usize::MAX, line_ends: 0 };
}

impl<'a> Remarks<'a> {
    /// Those from `at` up to a game's tags, and where they end. A game without tags has none,
    /// since its comments are those of its start.
    #[inline]
    pub fn before_tags(text: &'a [u8], at: usize) -> (Self, usize) {
        if let Some(tag) = tag_after_blanks(text, at) {
            return (Self::default(), tag);
        }
        let (mut remarks, mut lexer) = (Self::default(), Lexer::between_games(text, at));
        match remarks.read(text, &mut lexer, None, Reach::ALL) {
            Next::Tag => (remarks, lexer.at),
            Next::EndOfText | Next::Other => (Self::default(), at),
        }
    }

    /// Those that belong to the game whose `result` ends at `at`, and where they end. An empty line
    /// leaves the rest to the next game, and so does a line end if that has no tags.
    #[inline]
    pub fn after_result(text: &'a [u8], at: usize, result: Option<Score>) -> (Self, usize) {
        if tag_after_blanks(text, at).is_some() {
            return (Self::default(), at);
        }
        let read = |reach| {
            let (mut remarks, mut lexer) = (Self::default(), Lexer::between_games(text, at));
            let next = remarks.read(text, &mut lexer, result, reach);
            (remarks, lexer.at, next)
        };
        let (remarks, end, _) = match read(Reach::ALL) {
            (all, ..) if all.comments.is_empty() => return (all, at),
            all @ (.., Next::EndOfText) => all,
            (.., Next::Tag) => read(Reach { at_least: 0, line_ends: 1 }),
            // Each result would else end a section of its own, and have the rest read again.
            (all, .., Next::Other) => read(Reach { at_least: all.up_to_last_result, line_ends: 0 }),
        };
        (remarks, end)
    }

    pub fn add(&mut self, comment: &'a [u8]) {
        self.comments.extend(Some(comment.trim_ascii()).filter(|comment| !comment.is_empty()));
    }

    pub fn add_unread(&mut self, text: &'a [u8]) {
        self.add(text);
        self.first_unread.get_or_insert(text);
    }

    /// Unless a tag or the end of the text follows at once, it leaves the lexer just after the last.
    fn read(
        &mut self,
        text: &'a [u8],
        lexer: &mut Lexer<'a>,
        result: Option<Score>,
        reach: Reach,
    ) -> Next {
        loop {
            let (end, lexeme) = (lexer.at, lexer.next());
            let is_near = self.comments.len() < reach.at_least
                || count_line_ends(&text[end..lexer.last]) <= reach.line_ends;
            let score = lexeme.and_then(|_| Score::from_text(&decode(lexer.read())));
            if score.is_some() {
                self.up_to_last_result = self.comments.len() + 1;
            }
            match lexeme {
                None if lexer.at == text.len() => return Next::EndOfText,
                None => return Next::Tag,
                Some(Lexeme::Comment(comment))
                    if is_near && (score.is_none() || score == result) =>
                {
                    self.add(comment);
                }
                Some(Lexeme::Comment(_) | Lexeme::Nag(_) | Lexeme::Sign(_) | Lexeme::Unread(_))
                    if is_near =>
                {
                    self.add_unread(lexer.read());
                }
                Some(_) => {
                    lexer.at = end;
                    return Next::Other;
                }
            }
        }
    }
}

/// Between most games there are only blanks.
fn tag_after_blanks(text: &[u8], at: usize) -> Option<usize> {
    Some(skip(text, at, |byte| byte <= b' ')).filter(|&next| begins_tag(text, next))
}
