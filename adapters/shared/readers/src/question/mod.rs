//! The one value that every input ends as.

mod change;
mod chess_problem;
mod field;
mod options;
mod reachability;
mod remark;
mod setup;
mod solutions;
mod start;
mod task;
mod twin_text;
mod twins;

use checkmate_documents::notes::Notes;
use checkmate_documents::problem::Problem;
use checkmate_domain::solver::Stipulation;
use checkmate_domain::{Bitboard, Color, Language, Position, Setup};

pub use self::chess_problem::search_time;
pub(crate) use self::field::{Field, read_color};
pub(crate) use self::remark::{clauses, is_evaluation, is_variant, named_side};
pub use self::task::Task;
use crate::lines::quoted;

/// All that an input says about one position. Nothing in it has been checked against the rules.
///
/// Each use case takes it whole, through [`into_setup`](Self::into_setup),
/// [`into_start`](Self::into_start) or [`into_problem`](Self::into_problem).
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The variant's name. Standard chess if absent.
    pub variant: Option<String>,
    /// The pieces. With none, the moves are played from the variant's start.
    pub board: Option<Board>,
    /// The side to move, where it is given beside the board.
    pub turn: Option<Color>,
    /// The later fields of a FEN, where they are given beside the board.
    pub beside: Vec<(FenField, String)>,
    /// The kings and rooks that a problem says have moved.
    pub moved: Bitboard,
    /// The moves to play first, as they were written.
    pub moves: Vec<String>,
    /// The language of their piece letters.
    pub language: Language,
    /// What the solver is asked. Boxed, since most questions have none.
    pub task: Option<Box<Task>>,
    /// The first key of a JSON request that means nothing here.
    pub unknown_key: Option<String>,
    /// Its id, and what was odd in reading it.
    pub notes: Notes,
}

/// Where the pieces stand.
#[derive(Clone, Debug)]
pub enum Board {
    /// As the variant begins.
    Start,
    /// A FEN as it was written, since only its variant can read it. Trailing fields may be missing.
    Fen(String),
    /// A list of pieces.
    Pieces(Setup),
    /// Where a game of standard chess has ended.
    Position(Position),
}

/// A field of a FEN after the turn, numbered by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FenField {
    /// The castling rights.
    Castling = 2,
    /// The square that a pawn has just passed.
    EnPassant,
    /// The plies since a capture or a pawn's move.
    HalfmoveClock,
    /// The number of the move to be played.
    MoveNumber,
}

impl Question {
    /// What is given for `field` beside the board.
    pub(crate) fn given(&self, field: FenField) -> Option<&str> {
        self.beside.iter().find(|(found, _)| *found == field).map(|(_, text)| &**text)
    }

    /// Its stipulation, if it has one that can be read.
    pub fn stipulation(&self) -> Option<Stipulation> {
        self.task.as_ref()?.stipulation().ok()?
    }

    /// What the solver is asked, to add to.
    pub fn task_mut(&mut self) -> &mut Task {
        self.task.get_or_insert_default()
    }

    /// Refuses a request with a key that would be passed over. The referee's requests have no
    /// required key, so a misspelt one would ask another question.
    pub fn with_known_keys(self) -> Result<Self, Problem> {
        let Some(key) = &self.unknown_key else { return Ok(self) };
        Err(self.refuse(format!(
            "{} is not a key of a position. The usual ones are `fen`, `variant` and `moves`.",
            quoted(key)
        )))
    }

    /// Refuses a question that says nothing of a position, and so could only mean the start.
    pub fn with_position(self) -> Result<Self, Problem> {
        if self.board.is_none() && self.moves.is_empty() {
            return Err(self.refuse(NO_BOARD));
        }
        Ok(self)
    }

    pub(crate) fn refuse(&self, cause: impl Into<String>) -> Problem {
        self.notes.blame(Problem::malformed_request(cause))
    }
}

pub(crate) const NO_BOARD: &str = "A board needs \"pieces\" or \"fen\".";
