//! The moves that an archive's games played from a position.

use checkmate_analysis::explorer::{MAX_DEPTH, Results};
use checkmate_analysis::opening::Opening;
use checkmate_domain::MoveNumber;
use checkmate_domain::pgn::RecordedGame;

use super::referee::{NamedMove, RefereeError, Start};

/// The most moves that a tree should have on a user's own machine. With its names it takes some 200 MB.
pub const MOST_MOVES: usize = 500_000;

/// Counts the moves that were played, as Lichess's explorer does.
pub trait MoveExplorer: Send + Sync {
    /// Begins a tree of `depth` plies and at most `most_moves` from the position of `start`. A FEN that
    /// has no field for castling gets the rights that its kings and rooks allow.
    fn begin(
        &self,
        start: &Start,
        depth: usize,
        most_moves: usize,
    ) -> Result<Box<dyn Exploration>, ExploreError>;
}

/// One tree, which many threads may add to at once.
pub trait Exploration: Send + Sync {
    /// Counts a game if it reaches the position.
    fn add(&self, record: &RecordedGame<'_>) -> Result<(), ExploreError>;

    /// The tree so far.
    fn report(&self) -> ExplorerReport;
}

/// Why there is no tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExploreError {
    /// Its position cannot be had.
    #[error(transparent)]
    Start(#[from] RefereeError),
    /// The FEN has the pieces alone.
    #[error("The FEN does not say whose move it is. Add w or b after the pieces.")]
    NoTurn,
    /// The depth is out of range.
    #[error("The depth is 1 to {MAX_DEPTH} plies.")]
    Depth,
    /// It has grown past this many moves.
    #[error("The tree has more than {0} moves. Ask for less depth, or for fewer games.")]
    TooLarge(usize),
}

/// The position that was asked about, and what was played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExplorerReport {
    /// The position.
    pub fen: String,
    /// The number of the move that is to be played in it.
    pub next_move: MoveNumber,
    /// The variant's name.
    pub variant: &'static str,
    /// How many games were of another variant.
    pub other_variants: usize,
    /// What became of the games that reached it.
    pub tree: ExploredPosition,
}

/// A position of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExploredPosition {
    /// How the games that came this way ended.
    pub results: Results,
    /// The first position has the last name on the way to it. A later one has only its own.
    pub opening: Option<Opening>,
    /// The moves that were played here, the commonest first, unless the tree ends here.
    pub moves: Option<Vec<(NamedMove, ExploredPosition)>>,
}
