use std::ops::Range;

use super::{Batch, MAX_GAME_BYTES, PgnError, RecordedGame, variant_tag};
use crate::move_text::looks_like_move;
use crate::pgn_syntax::error::{Cause, Fault};
use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::pgn_syntax::score::Score;
use crate::pgn_syntax::tags::{self, Header, Tag};
use crate::pgn_syntax::text::{count_line_ends, decode};
use crate::variants::Variants;
use crate::{AnyGame, Language};

/// The games of a PGN text in UTF-8 or Latin-1, replayed one at a time. See the [module](super).
#[derive(Debug)]
pub struct Reader<'a> {
    text: &'a [u8],
    /// As much of the text as is UTF-8. Checking it once is cheaper than checking each tag.
    utf8: &'a str,
    at: usize,
    /// An offset that has been passed, and its line.
    counted: (usize, usize),
    variants: &'a Variants,
    language: Language,
    /// Most games start here, which is then not parsed again.
    usual_start: Box<dyn AnyGame>,
}

impl<'a> Reader<'a> {
    /// Reads a whole text. A `Variant` tag may name any of `variants`.
    pub fn new(text: &'a [u8], variants: &'a Variants) -> Self {
        let usual_start = Box::new(<crate::Game>::default());
        let utf8 = str::from_utf8(text).unwrap_or_default();
        Self {
            text,
            utf8,
            at: 0,
            counted: (0, 1),
            variants,
            language: Language::ENGLISH,
            usual_start,
        }
    }

    /// Reads a part of a stream, with the stream's line numbers.
    pub fn of_batch(batch: &'a Batch, variants: &'a Variants) -> Self {
        Self { counted: (0, batch.first_line), ..Self::new(&batch.text, variants) }
            .with_language(batch.language)
    }

    /// Reads the moves with the piece letters of `language`.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Reads up to the next game's start. Blanks and comments alone give nothing.
    fn read_section(&mut self) -> Option<Result<RecordedGame<'a>, Fault>> {
        let mut header = Header::read(self.text, self.utf8, self.at);
        let mut lexer = Lexer::new(self.text, header.end);
        let start =
            if header.is_empty() { untagged_start(lexer.clone()) } else { Some(Ok(header.start)) };
        let read = start.map(|start| {
            let start = header.fault.take().map_or(start, Err)?;
            self.read_game(start, header.tags, &mut lexer)
        });
        lexer.finish();
        let section = std::mem::replace(&mut self.at, lexer.at)..lexer.at;
        if section.len() > MAX_GAME_BYTES {
            return Some(Err(Cause::GameTooLarge.at(header.start)));
        }
        read
    }

    fn read_game(
        &mut self,
        start: usize,
        tags: Vec<Tag<'a>>,
        lexer: &mut Lexer<'a>,
    ) -> Result<RecordedGame<'a>, Fault> {
        let result = tags::find(&tags, "Result").map(|tag| &*tag.value);
        lexer.is_double_forfeit = result.and_then(Score::from_text) == Some(Score::DoubleForfeit);
        lexer.language = self.language;
        let movetext = lexer.clone();
        let given =
            |name| tags::find(&tags, name).filter(|tag| !matches!(tag.value.trim(), "" | "?"));
        let fen = given("FEN");
        let position = fen.map(|tag| &*tag.value);
        let rules = variant_tag::rules(self.variants, given("Variant"), position)?;
        let (game, start_warnings) =
            if fen.is_none() && rules.name() == self.usual_start.variant_name() {
                ((rules.replay)(&*self.usual_start, lexer)?, Vec::new())
            } else {
                let wrong = |error| Cause::Position(error).at(fen.map_or(start, |tag| tag.offset));
                let (first, warnings) = rules.start(position).map_err(wrong)?;
                ((rules.replay)(&*first, lexer)?, warnings)
            };
        let (line, first_position, ending) =
            (self.line_at(start), rules.first_position, lexer.result);
        Ok(RecordedGame { line, tags, game, first_position, start_warnings, movetext, ending })
    }

    /// Counts from the offset that was last asked about, which is always near.
    fn line_at(&mut self, offset: usize) -> usize {
        let (known, line) = self.counted;
        let between = count_line_ends(&self.text[known.min(offset)..known.max(offset)]);
        self.counted = (offset, if offset < known { line - between } else { line + between });
        self.counted.1
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<RecordedGame<'a>, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            if let Some(read) = self.read_section() {
                let locate =
                    |Fault { offset, cause }| PgnError { line: self.line_at(offset), cause };
                return Some(read.map_err(locate));
            }
        }
        None
    }
}

/// Where a game without tags begins: text is one if it has a move or a result.
fn untagged_start(mut lexer: Lexer<'_>) -> Option<Result<usize, Fault>> {
    let mut first_word = None;
    while let Some(lexeme) = lexer.next() {
        match lexeme {
            Lexeme::Move(word) if looks_like_move(&decode(word)) => {
                return Some(Ok(first_word.unwrap_or(lexer.last)));
            }
            Lexeme::Move(_) => _ = first_word.get_or_insert(lexer.last),
            Lexeme::UnclosedComment => return Some(Err(Cause::UnclosedComment.at(lexer.last))),
            _ => {}
        }
    }
    match (first_word, lexer.result) {
        (Some(start), None) => Some(Err(Cause::StrayText.at(start))),
        (Some(start), Some(_)) => Some(Ok(start)),
        // A result that is written twice makes no second game.
        (None, _) => None,
    }
}

/// The stretches of `text` that a [`Reader`] takes one at a time, found without playing a move.
pub(super) fn sections(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut lexer = Lexer::new(text, Header::read(text, "", at).end);
        lexer.finish();
        Some(std::mem::replace(&mut at, lexer.at)..lexer.at).filter(|section| !section.is_empty())
    })
}
