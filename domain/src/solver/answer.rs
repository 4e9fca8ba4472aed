//! What the solver has proven.

use crate::Move;

/// What is known of a problem's length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// There is no solution in this many moves or fewer.
    pub no_mate_within: u32,
    /// There is one in this many.
    pub mate_within: Option<u32>,
}

/// The answer to a [`Question`](super::Question). A search that was stopped claims only what it proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The length of the shortest solution, or of the one found if any would do.
    pub mate_in: Option<u32>,
    /// How far the search got.
    pub bounds: Bounds,
    /// The first moves that solve it, shortest first.
    pub keys: Vec<Key>,
    /// Whether every first move was tried to the end.
    pub keys_complete: bool,
    /// A solution against the longest defence. It begins with the first key, and has only that if
    /// the search was stopped before the rest could be written.
    pub line: Vec<Move>,
    /// A helpmate's solutions, shortest first.
    pub solutions: Vec<Vec<Move>>,
    /// The whole solution or the proof, if it was asked for.
    pub tree: Option<Tree>,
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

/// The play of a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tree {
    /// The keys; or every move of a side that is mated.
    pub solution: Vec<Branch>,
    /// The first moves that just one defence refutes.
    pub tries: Vec<Branch>,
    /// The moves that would lose if the other side had to begin.
    pub set_play: Vec<Branch>,
    /// False if it was cut short by a stop, or at [`MAX_TREE_MOVES`](super::MAX_TREE_MOVES).
    pub is_complete: bool,
}

/// A move, and the play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The move.
    pub played: Move,
    /// For an attack that works, how many moves it needs, itself included.
    pub mate_in: Option<u32>,
    /// After an attack, every defence that loses. After a defence, every quickest attack; in a
    /// proof, one attack.
    pub replies: Vec<Branch>,
    /// After an attack, the quickest attacks if the defender could pass.
    pub threats: Vec<Branch>,
    /// Whether this defence leaves one of those threats standing.
    pub allows_threat: bool,
    /// For a try, the one defence that holds.
    pub refutation: Option<Move>,
}

impl Branch {
    pub(super) fn new(played: Move, mate_in: Option<u8>) -> Self {
        Self {
            played,
            mate_in: mate_in.map(u32::from),
            replies: Vec::new(),
            threats: Vec::new(),
            allows_threat: false,
            refutation: None,
        }
    }
}
