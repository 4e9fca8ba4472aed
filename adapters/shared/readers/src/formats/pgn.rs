//! One question from each game of a PGN stream.

use std::collections::VecDeque;

use checkmate_documents::notes::WarningDocument;
use checkmate_documents::position::bad_game;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::{
    Batch, Cause, PgnError, Reader, RecordedGame, ScoreWarning, Scoresheet, Splitter,
};
use checkmate_domain::solver::Stipulation;
use checkmate_domain::variants::{Rules, Standard, Variants};
use checkmate_domain::{Language, Variant};

use super::tags::{self, TAGS};
use crate::entry::Entry;
use crate::input::Input;
use crate::question::{Board, Question};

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
    /// The same, for a question about any of its moves. An illegal move is the last of them, and
    /// whatever may have upset their count is a warning.
    Written,
}

/// How games are read.
#[derive(Clone, Copy)]
pub(crate) struct GameOptions {
    pub position: GamePosition,
    pub language: Language,
    /// The variant of a game that names none.
    pub variant: Option<Rules>,
    /// The stipulation of a game that states none.
    pub stipulation: Option<Stipulation>,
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
    options: GameOptions,
}

impl Games {
    pub fn new(options: GameOptions) -> Self {
        let (splitter, variants) = (Some(Splitter::default()), Variants::built_in());
        let ready = VecDeque::new();
        Self { splitter, ready, games: 0, lines_before: 0, is_end: None, variants, options }
    }

    /// Reads only from `first_line` to the line that `is_end`.
    pub fn until(self, first_line: usize, is_end: fn(&str) -> bool) -> Self {
        Self { lines_before: first_line - 1, is_end: Some(is_end), ..self }
    }

    pub fn next(&mut self, input: &mut Input) -> Option<Entry> {
        while self.ready.is_empty() {
            let batch =
                self.next_batch(input)?.with_language(self.options.language).with_tags(TAGS);
            let rules = self.options.variant.unwrap_or(self.variants.standard());
            let reader = || {
                let reader = Reader::of_batch(&batch, &self.variants).with_variant(rules);
                reader.with_stipulation(self.options.stipulation)
            };
            let mut sheets = (self.options.position == GamePosition::Written).then(reader);
            let is_stray = |error: &PgnError| *error.cause() == Cause::StrayText;
            for read in reader().filter(|read| !read.as_ref().is_err_and(is_stray)) {
                let sheet = sheets.as_mut().and_then(Reader::next_scoresheet);
                self.ready.push_back(match (read, sheet) {
                    (Ok(record), sheet) => self.entry(record.line(), &record, sheet.as_ref()),
                    (Err(error), Some(sheet)) if matches!(error.cause(), Cause::Move { .. }) => {
                        let legal = sheet.corrected(&sheet.legal_part(), sheet.language(), "");
                        self.entry(error.line(), &legal.record(), Some(&sheet))
                    }
                    (Err(error), _) => {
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

    fn entry(&self, line: usize, record: &RecordedGame, sheet: Option<&Scoresheet>) -> Entry {
        let mut asked = question(record, self.options);
        if let (Ok(question), Some(sheet)) = (&mut asked, sheet) {
            add_writing(question, record, sheet);
        }
        let tags = record.tags().iter().map(|tag| ((*tag.name).into(), (*tag.value).into()));
        Entry { tags: Some(tags.collect()), ..Entry::new(self.lines_before + line, asked) }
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

fn question(record: &RecordedGame<'_>, options: GameOptions) -> Result<Question, Problem> {
    let game = record.game();
    let read = tags::question(record.tags(), None, game.ply() > 0);
    let mut question = read.map_err(Problem::malformed_request)?;
    // Standard chess is named only where the caller would else put its own variant.
    let is_named = |&name: &&str| name != Standard::NAME || options.variant.is_some();
    question.variant = Some(game.variant_name()).filter(is_named).map(Into::into);
    if options.position == GamePosition::Start || game.ply() == 0 {
        return Ok(question);
    }
    // What the tags say of the board is in the game's start, with what was assumed of a diagram.
    if question.task.is_some() {
        question.notes = question.clone().into_start()?.1;
    }
    (question.turn, question.beside) = (None, Vec::new());
    if options.position != GamePosition::End {
        question.board = Some(Board::Fen(game.start_fen()));
        question.moves = game.played().iter().map(ToString::to_string).collect();
    } else {
        let standard = game.downcast::<Standard>().map(|game| Board::Position(*game.position()));
        question.board = standard.or_else(|| Some(Board::Fen(game.fen())));
    }
    Ok(question)
}

/// `record` is the legal part of `sheet`.
fn add_writing(question: &mut Question, record: &RecordedGame<'_>, sheet: &Scoresheet<'_>) {
    let (game, warnings) = (record.game(), &mut question.notes.warnings);
    let mut moves = sheet.entries().iter().filter(|entry| !entry.is_mark);
    question.moves.extend(moves.nth(game.ply()).map(|illegal| illegal.word.to_string()));
    let slips = record.warnings(game.status()).into_iter().filter(ScoreWarning::is_slip);
    let gap = ScoreWarning::move_number_gap(sheet.entries());
    let slips = slips.filter(|it| Some(*it) != gap).chain(gap);
    warnings.extend(slips.map(|it| WarningDocument::new(it.code(), it.to_string())));
    let (written, first) = (sheet.entries().first().and_then(|it| it.number), game.number_at(0));
    if let Some(written) = written.filter(|it| it.number != first.number) {
        let message = format!(
            "The first move is written as move {}, and is counted here as move {}, as the start has it.",
            written.number, first.number
        );
        warnings.push(WarningDocument::new("moves_renumbered", message));
    }
}
