//! What the solver proved.

use checkmate_domain::solver::Solution;
use checkmate_domain::{Move, Position, Warning};
use checkmate_ports::inbound::analysis::Puzzle;
use checkmate_ports::inbound::referee::NamedMove;
use serde::Serialize;

use crate::position::MoveDocument;
use crate::verdict::WarningDocument;

/// What the solver proved about a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Solution", example))]
#[non_exhaustive]
pub struct SolutionDocument {
    /// Whether the side to move can force mate.
    pub result: SolutionResult,
    /// The length of the shortest forced mate, or null if none was found.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub mate_in: Option<u32>,
    /// Every first move that forces mate within `max_moves`, shortest first.
    pub keys: Vec<KeyDocument>,
    /// False if time ran out before every first move was tried.
    pub keys_complete: bool,
    /// A shortest mate against the longest defence. It begins with the first key.
    pub line: Vec<MoveDocument>,
    /// It is proven that there is no forced mate in this many moves or fewer.
    pub no_mate_within: u32,
    /// The longest mate that was looked for.
    pub max_moves: u32,
    /// The position that was solved.
    pub fen: String,
    /// What is odd about the board.
    pub warnings: Vec<WarningDocument>,
}

/// `mate` and `no_mate` are proven. `undecided` means that time ran out with no mate found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Enum), oai(rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
pub enum SolutionResult {
    /// There is a forced mate.
    Mate,
    /// There is none within `max_moves`.
    NoMate,
    /// Time ran out.
    Undecided,
}

/// A first move that forces mate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Key"))]
#[non_exhaustive]
pub struct KeyDocument {
    /// The move.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub first_move: MoveDocument,
    /// The length of the shortest forced mate that begins with it.
    pub mate_in: u32,
}

impl SolutionDocument {
    /// The document for `puzzle`'s solution.
    pub fn new(puzzle: &Puzzle, solution: &Solution, warnings: Vec<Warning>) -> Self {
        let (start, max_moves) = (puzzle.position, puzzle.solver.max_moves());
        let no_mate = Self {
            result: SolutionResult::NoMate,
            mate_in: None,
            keys: Vec::new(),
            keys_complete: true,
            line: Vec::new(),
            no_mate_within: max_moves,
            max_moves,
            fen: start.to_string(),
            warnings: warnings.into_iter().map(WarningDocument::from).collect(),
        };
        match solution {
            Solution::NoMate => no_mate,
            &Solution::Undecided { no_mate_within } => Self {
                result: SolutionResult::Undecided,
                keys_complete: false,
                no_mate_within,
                ..no_mate
            },
            Solution::Mate(mate) => {
                let keys = mate.keys.iter().map(|key| KeyDocument {
                    first_move: named(&start, key.first_move),
                    mate_in: key.mate_in,
                });
                let line = mate.line.iter().scan(start, |position, &m| {
                    Some(named(&std::mem::replace(position, position.play(m)), m))
                });
                Self {
                    result: SolutionResult::Mate,
                    mate_in: Some(mate.mate_in),
                    keys: keys.collect(),
                    keys_complete: mate.keys_complete,
                    line: line.collect(),
                    no_mate_within: mate.mate_in - 1,
                    ..no_mate
                }
            }
        }
    }
}

fn named(position: &Position, m: Move) -> MoveDocument {
    (&NamedMove::from((m, position.san(m)))).into()
}
