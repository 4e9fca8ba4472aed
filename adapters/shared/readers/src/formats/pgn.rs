//! One question from each game of a PGN stream.

use std::collections::VecDeque;

use checkmate_documents::position::bad_game;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::{Batch, Cause, Reader, RecordedGame, Splitter};
use checkmate_domain::variants::{Standard, Variants};
use checkmate_domain::{Language, Variant};

use super::fen;
use crate::entry::Entry;
use crate::input::Input;
use crate::question::{Board, Field, Question};

/// What is asked about a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GamePosition {
    /// The position before its first move, as in a book of puzzles.
    Start,
    /// The position after the last move of its main line.
    #[default]
    End,
    /// The same, as the start and the moves, so that repetitions count.
    Played,
}

pub(crate) struct Games {
    /// `None` once the games have ended.
    splitter: Option<Splitter>,
    ready: VecDeque<Entry>,
    games: usize,
    /// How many lines of the text come before the games.
    lines_before: usize,
    /// For games among other questions: whether a line ends them.
    is_end: Option<fn(&str) -> bool>,
    variants: Variants,
    position: GamePosition,
    language: Language,
}

impl Games {
    pub fn new(position: GamePosition, language: Language) -> Self {
        let (splitter, variants) = (Some(Splitter::default()), Variants::built_in());
        let ready = VecDeque::new();
        Self {
            splitter,
            ready,
            games: 0,
            lines_before: 0,
            is_end: None,
            variants,
            position,
            language,
        }
    }

    /// Reads only from `first_line` to the line that `is_end`.
    pub fn until(self, first_line: usize, is_end: fn(&str) -> bool) -> Self {
        Self { lines_before: first_line - 1, is_end: Some(is_end), ..self }
    }

    pub fn next(&mut self, input: &mut Input) -> Option<Entry> {
        while self.ready.is_empty() {
            let batch = self.next_batch(input)?.with_language(self.language);
            for read in Reader::of_batch(&batch, &self.variants) {
                self.ready.push_back(match read {
                    Ok(record) => {
                        let tags = record.tags().iter();
                        let tags = tags.map(|tag| ((*tag.name).into(), (*tag.value).into()));
                        let line = self.lines_before + record.line();
                        let entry = Entry::new(line, question(&record, self.position));
                        Entry { tags: Some(tags.collect()), ..entry }
                    }
                    Err(error) if *error.cause() == Cause::StrayText => continue,
                    Err(error) => {
                        let (game, line) = (self.games + 1, self.lines_before + error.line());
                        let mut problem = bad_game(game, &error).with_line(line);
                        problem.detail = format!("Game {game}, line {line}: {}", error.cause());
                        Entry::new(line, Err(problem))
                    }
                });
                self.games += 1;
            }
        }
        self.ready.pop_front()
    }

    fn next_batch(&mut self, input: &mut Input) -> Option<Batch> {
        let mut splitter = self.splitter.take()?;
        let mut is_line_start = false;
        while !input.is_at_end() {
            if is_line_start && self.is_end.is_some_and(|is_end| is_end(&input.peek_line())) {
                break;
            }
            let bytes = input.bytes();
            let line_end = self.is_end.and_then(|_| memchr::memchr(b'\n', bytes));
            let length = line_end.map_or(bytes.len(), |end| end + 1);
            let batch = splitter.push(&bytes[..length]);
            input.advance(length);
            is_line_start = line_end.is_some();
            if batch.is_some() {
                self.splitter = Some(splitter);
                return batch;
            }
        }
        Some(splitter.finish())
    }
}

fn question(record: &RecordedGame<'_>, position: GamePosition) -> Result<Question, Problem> {
    let (game, mut question) = (record.game(), Question::default());
    question.variant = Some(game.variant_name()).filter(|&it| it != Standard::NAME).map(Into::into);
    // The tag itself tells which fields were left out.
    let tagged = record.tag("FEN").filter(|text| fen::read(text, &mut question).is_ok());
    if tagged.is_none() {
        question.board = Some(Board::Start);
    }
    // Most tags are those that every game has, which need not be looked up.
    let tags = record.tags().iter().filter(|tag| {
        !matches!(&*tag.name, "Event" | "Site" | "Date" | "Round" | "White" | "Black" | "Result")
    });
    let mut fields =
        Vec::from_iter(tags.filter_map(|it| Some((Field::named(&it.name)?, &*it.value))));
    // The game has read its own board, variant and moves.
    fields.retain(|(field, _)| !matches!(field, Field::Variant | Field::Moves | Field::Seconds));
    Field::arrange(&mut fields);
    for (field, text) in fields {
        question.set(field, text).map_err(|cause| question.refuse(cause))?;
    }
    if position == GamePosition::Start || game.ply() == 0 {
        return Ok(question);
    }
    if position == GamePosition::Played || question.turn.is_some() || !question.beside.is_empty() {
        // The moves were played from this, whatever a stipulation would assume.
        question.board = Some(Board::Fen(game.start_fen()));
        question.moves = game.played().iter().map(ToString::to_string).collect();
    } else {
        let standard = game.downcast::<Standard>().map(|game| Board::Position(*game.position()));
        question.board = standard.or_else(|| Some(Board::Fen(game.fen())));
    }
    Ok(question)
}
