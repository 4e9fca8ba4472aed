//! One position from each game of a PGN stream.

use std::collections::VecDeque;
use std::io::{self, Read};

use checkmate_domain::pgn::{Cause, Reader, RecordedGame, Splitter};
use checkmate_domain::variants::{Standard, Variants};
use checkmate_domain::{Language, Setup};

use super::{Stream, reading_failed};
use crate::board::{InputBoard, line};
use checkmate_documents::position::bad_game;
use checkmate_documents::problem::Problem;

/// Which of a game's positions is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamePosition {
    /// The one before its first move, as in a book of puzzles.
    Start,
    /// The one after the last move of its main line.
    End,
}

pub(super) struct Games {
    /// `None` once it has ended.
    source: Option<(Stream, Splitter)>,
    ready: VecDeque<InputBoard>,
    games: usize,
    variants: Variants,
    moment: GamePosition,
    language: Language,
}

impl Games {
    pub fn new(source: Stream, moment: GamePosition, language: Language) -> Self {
        let (source, variants) = (Some((source, Splitter::default())), Variants::built_in());
        Self { source, ready: VecDeque::new(), games: 0, variants, moment, language }
    }

    fn read_batch(&mut self, mut source: Stream, mut splitter: Splitter) {
        let mut buffer = vec![0; 64 << 10];
        let (batch, failure) = loop {
            match source.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(length @ 1..) => {
                    if let Some(batch) = splitter.push(&buffer[..length]) {
                        self.source = Some((source, splitter));
                        break (batch, None);
                    }
                }
                end => break (splitter.finish(), end.err()),
            }
        };
        for read in Reader::of_batch(&batch.with_language(self.language), &self.variants) {
            let entry = match read {
                Ok(record) => entry(&record, self.moment),
                Err(error) if *error.cause() == Cause::StrayText => continue,
                Err(error) => InputBoard::new(error.line(), Err(bad_game(self.games + 1, &error))),
            };
            self.ready.push_back(entry);
            self.games += 1;
        }
        let is_empty = self.source.is_none() && self.games == 0;
        let empty = is_empty.then(|| Problem::malformed_request("It holds no game."));
        self.ready.extend(failure.map(reading_failed).or(empty).map(InputBoard::unreadable));
    }
}

impl Iterator for Games {
    type Item = InputBoard;

    fn next(&mut self) -> Option<InputBoard> {
        while self.ready.is_empty() {
            let (source, splitter) = self.source.take()?;
            self.read_batch(source, splitter);
        }
        self.ready.pop_front()
    }
}

fn entry(record: &RecordedGame<'_>, moment: GamePosition) -> InputBoard {
    let (game, is_start) =
        (record.game(), moment == GamePosition::Start || record.game().ply() == 0);
    let from_fen = |fen: &str| {
        line::check_variant(game.variant_name())?;
        Setup::from_fen(fen).map_err(|error| Problem::malformed_request(error.to_string()))
    };
    let board = match game.downcast::<Standard>() {
        // The tag is read again for its warnings.
        Some(game) if is_start => {
            let tagged = record.tag("FEN").and_then(|fen| from_fen(fen).ok());
            Ok(tagged.unwrap_or_else(|| (*game.start()).into()))
        }
        Some(game) => Ok((*game.position()).into()),
        None => from_fen(&if is_start { game.start_fen() } else { game.fen() }),
    };
    let tags = record.tags().iter().map(|tag| ((*tag.name).into(), (*tag.value).into()));
    let board = board.map_err(|problem| problem.with_line(record.line()));
    InputBoard { tags: Some(tags.collect()), ..InputBoard::new(record.line(), board) }
}
