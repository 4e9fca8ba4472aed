//! Proves the shortest forced mate, or that there is none, and finds every key move.
//!
//! ```
//! use checkmate_domain::solver::{Solution, Solver};
//!
//! let position = "kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?;
//! let Solution::Mate(mate) = Solver::new(2)?.solve(&position, &mut || false) else { panic!() };
//! assert_eq!(mate.mate_in, 2);
//! assert_eq!(mate.keys.iter().map(|key| position.san(key.first_move)).collect::<Vec<_>>(), ["Ra6"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Inquiry`] does more: long mates with their proofs, the whole solution, helpmates and
//! selfmates, in any variant that is won by mate, and on many threads.
//!
//! Two searches run side by side. The exhaustive one leaves out no move that could matter, and
//! alone may say that there is no mate. The provers try only the attacks that look promising, but
//! every defence. As in chess problems, the move counters and repetitions play no part.

mod answer;
mod checks;
mod contest;
mod duel;
mod helpmate;
mod inquiry;
mod ledger;
mod moves;
mod ordering;
mod proof;
mod prover;
mod question;
mod search;
mod selfmate;
mod shared;
mod table;
mod variations;
pub mod winnability;

use std::fmt;

pub use answer::{Answer, Bounds, Branch, Tree};
use contest::Contest;
pub use inquiry::Inquiry;
pub use question::{Goal, Question, Stipulation, Unsolvable};
use shared::SharedWork;

use crate::{Move, Position};

/// The longest direct mate that may be asked for when [any](Question::any) will do.
pub const MAX_PROOF_MOVES: u32 = 100;

/// The most moves in a [`Tree`] of a direct mate or a selfmate.
pub const MAX_TREE_MOVES: usize = 100_000;

/// The most solutions of a helpmate that are listed.
pub const MAX_SOLUTIONS: usize = 2_500;

/// The longest mate that may be asked for, in the attacker's moves.
pub const MAX_MOVES: u32 = 20;

/// The most memory that one search uses for its table, unless told otherwise.
pub const DEFAULT_TABLE_BYTES: usize = 32 << 20;

/// Looks for mates by the side to move, up to a given length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver {
    max_moves: u8,
    table_bytes: usize,
}

impl Solver {
    /// A solver for mates in at most `max_moves`, which is 1 to [`MAX_MOVES`].
    pub fn new(max_moves: u32) -> Result<Self, UnsupportedLength> {
        match max_moves {
            1..=MAX_MOVES => {
                Ok(Self { max_moves: max_moves as u8, table_bytes: DEFAULT_TABLE_BYTES })
            }
            _ => Err(UnsupportedLength),
        }
    }

    /// The longest mate that it looks for.
    pub fn max_moves(self) -> u32 {
        self.max_moves.into()
    }

    /// Bounds the table. A smaller one makes long searches slower, but never wrong.
    #[must_use]
    pub fn with_table_bytes(self, table_bytes: usize) -> Self {
        Self { table_bytes, ..self }
    }

    /// Searches until it is done or `should_stop`, which it asks every thousand or so positions.
    pub fn solve(self, position: &Position, should_stop: &mut dyn FnMut() -> bool) -> Solution {
        let contest = Contest::new(*position, self.into());
        contest.work(self.table_bytes, should_stop);
        contest.answer().into_solution()
    }
}

impl From<Solver> for Question {
    fn from(solver: Solver) -> Self {
        Self::exact(Stipulation::new(Goal::Mate, solver.max_moves()))
            .expect("a solver's length is in range")
    }
}

/// What a [`Solver`] proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The side to move can force mate.
    Mate(ForcedMate),
    /// It cannot, within the length asked for.
    NoMate,
    /// The search was stopped before it had found a mate.
    Undecided {
        /// There is no forced mate in this many moves or fewer.
        no_mate_within: u32,
    },
}

/// A proven mate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForcedMate {
    /// The length of the shortest forced mate, even if the search was stopped.
    pub mate_in: u32,
    /// The first moves that force mate within the length asked for, shortest first.
    pub keys: Vec<Key>,
    /// False if the search was stopped, so that there may be more keys.
    pub keys_complete: bool,
    /// A shortest mate against the longest defence. It begins with the first key.
    pub line: Vec<Move>,
}

/// A first move that forces mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The move.
    pub first_move: Move,
    /// The length of the shortest forced mate that begins with it.
    pub mate_in: u32,
}

/// A length outside 1 to [`MAX_MOVES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnsupportedLength;

impl fmt::Display for UnsupportedLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the solver looks for mates in 1 to {MAX_MOVES} moves")
    }
}

impl std::error::Error for UnsupportedLength {}
