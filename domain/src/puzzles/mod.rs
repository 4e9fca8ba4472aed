//! Finds the puzzles in played games: forced mates that only one first move achieves so soon, or
//! those that a player missed.
//!
//! ```
//! use checkmate_domain::{Game, puzzles::Finder};
//!
//! let mut game: Game = Game::default();
//! for text in ["f3", "e5", "g4", "Nc6"] {
//!     game.play_text(text)?;
//! }
//! let found = Finder::new(2).unwrap().puzzles(&game, &mut || false);
//! assert_eq!((found.len(), found[0].ply, found[0].mate_in()), (1, 3, 1));
//! assert!(found[0].is_missed());
//! assert_eq!(found[0].position.san(found[0].key()), "Qh4#");
//! # Ok::<(), checkmate_domain::IllegalMove>(())
//! ```

mod repeats;
mod search;

pub use repeats::{REMEMBERED_POSITIONS, Repeats};
use search::Search;

use crate::cpu::Cpu;
use crate::variants::{Chess960, Standard};
use crate::{AnyGame, Color, Game, Move, Position, Variant, with_cpu};

/// The longest mate that may be asked for. Each further move takes some twenty times as long.
pub const MAX_MOVES: u32 = 5;

/// Looks at every position of a game's main line for a mate of up to a given length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finder {
    max_moves: u8,
    /// Whose misses it looks for, if it looks for nothing else.
    missed_by: Option<[bool; 2]>,
}

/// A position of a game that has a forced mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position. The side to move mates.
    pub position: Position,
    /// How many moves had been played, counting each side's.
    pub ply: usize,
    /// Every first move that mates so soon. Only a search for misses gives more than one.
    pub keys: Vec<Move>,
    /// The mate against the longest defence, from the first key.
    pub line: Vec<Move>,
    /// The move that was played, unless the game ended here.
    pub played: Option<Move>,
}

impl Puzzle {
    /// The first move of its [`line`](Self::line).
    pub fn key(&self) -> Move {
        self.line[0]
    }

    /// The length of the mate, in the winner's moves.
    pub fn mate_in(&self) -> u32 {
        self.line.len().div_ceil(2) as u32
    }

    /// Whether the player chose a move that is no key.
    pub fn is_missed(&self) -> bool {
        self.played.is_some_and(|played| !self.keys.contains(&played))
    }
}

/// A position with its ply, and the move that was played in it.
type PlayedPosition = (usize, Position, Option<Move>);

impl Finder {
    /// A finder of mates in up to `max_moves`, if that is 1 to [`MAX_MOVES`].
    pub fn new(max_moves: u32) -> Option<Self> {
        (1..=MAX_MOVES)
            .contains(&max_moves)
            .then_some(Self { max_moves: max_moves as u8, missed_by: None })
    }

    /// Looks instead for every mate that one of `sides` missed, however many keys it has.
    #[must_use]
    pub fn missed_by(self, sides: impl IntoIterator<Item = Color>) -> Self {
        let mut missed_by = [false; 2];
        sides.into_iter().for_each(|side| missed_by[side.index()] = true);
        Self { missed_by: Some(missed_by), ..self }
    }

    /// Whether it looks at this game's variant. A puzzle is standard chess, which Chess960 becomes
    /// once nobody may castle.
    pub fn takes(self, game: &dyn AnyGame) -> bool {
        game.downcast::<Standard>().is_some() || game.downcast::<Chess960>().is_some()
    }

    /// The game's puzzles in order, without the later steps of one that is given.
    /// It asks `should_stop` every few milliseconds, and then gives what it has found so far.
    pub fn puzzles(self, game: &dyn AnyGame, should_stop: &mut dyn FnMut() -> bool) -> Vec<Puzzle> {
        let moments: Vec<PlayedPosition> =
            match (game.downcast::<Standard>(), game.downcast::<Chess960>()) {
                (Some(game), _) => moments(game).collect(),
                (_, Some(game)) => moments(game)
                    .filter(|(_, position, _)| position.castling_rooks().is_empty())
                    .filter_map(|(ply, at, played)| {
                        Some((ply, at.to_string().parse().ok()?, played))
                    })
                    .collect(),
                _ => Vec::new(),
            };
        with_cpu!(|cpu| self.search(Search::new(cpu, should_stop), moments))
    }

    /// A memory for the puzzles that have been listed. A finder of mates in one forgets them all,
    /// so that every mate in one counts.
    pub fn repeats(self) -> Repeats {
        Repeats::new(if self.max_moves == 1 { 0 } else { REMEMBERED_POSITIONS })
    }

    #[inline(never)]
    fn search(self, mut search: Search<'_, impl Cpu>, moments: Vec<PlayedPosition>) -> Vec<Puzzle> {
        let mut puzzles = Vec::new();
        // For each side: whether its last move was a step of a mate that has been listed.
        let mut is_mating = [false; 2];
        for (ply, position, played) in moments {
            let side = position.turn().index();
            if self.missed_by.is_some_and(|sides| !sides[side] || played.is_none()) {
                continue;
            }
            let Ok((length, keys)) = search.shortest_mate(&position, self.max_moves) else { break };
            let is_found = played.is_some_and(|m| keys.contains(&m));
            let is_new = match self.missed_by {
                Some(_) => !keys.is_empty() && !is_found,
                None => keys.len() == 1 && !is_mating[side],
            };
            is_mating[side] = (is_new || is_mating[side]) && is_found;
            if is_new {
                let Ok(line) = search.line(&position, keys[0], length) else { break };
                puzzles.push(Puzzle { position, ply, keys, line, played });
            }
        }
        puzzles
    }
}

fn moments<V: Variant>(game: &Game<V>) -> impl Iterator<Item = (usize, Position<V>, Option<Move>)> {
    let played = game.history(0).map(|(position, m)| (position, Some(m)));
    played.chain([(*game.position(), None)]).enumerate().map(|(ply, (at, m))| (ply, at, m))
}
