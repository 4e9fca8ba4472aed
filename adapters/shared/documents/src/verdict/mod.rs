//! The detector's answer.

mod explanation;
mod piece;

use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup, Status};
use checkmate_ports::inbound::detector::Detector;
pub use explanation::{DefenceDocument, EscapeDocument, ExplanationDocument, FlightDocument};
pub use piece::{ColorName, ColumnName, PieceDocument, PieceTypeName, SquareDocument};
use serde::Serialize;

use crate::notes::{Notes, WarningDocument};
use crate::problem::{Fault, Problem};

/// Whether a board is checkmate, and who wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Verdict", example))]
pub struct VerdictDocument {
    /// Whether a king is mated.
    pub checkmate: bool,
    /// The side that has mated, or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub winner: Option<ColorName>,
    /// How the board stands.
    pub status: VerdictStatus,
    /// The pieces that attack the mated king or, with no mate, that give check.
    pub attackers: Vec<PieceDocument>,
    /// The board as a FEN; the placement alone if no turn was given.
    pub fen: String,
    /// What is odd about the board.
    pub warnings: Vec<WarningDocument>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub explanation: Option<Box<ExplanationDocument>>,
    /// The `id` that the question was given, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub id: Option<String>,
}

/// How a board stands. Stalemate is reported only if a turn was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Enum), oai(rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
pub enum VerdictStatus {
    /// A king is attacked, and cannot be saved.
    Checkmate,
    /// A king is attacked, and can be saved.
    Check,
    /// The side to move is not in check, and has no move.
    Stalemate,
    /// None of these.
    Active,
}

impl VerdictDocument {
    /// The verdict on `board`, with its explanation if `explain`.
    pub fn new(board: &Board, explain: bool, notes: Notes) -> Self {
        let Notes { id, mut warnings, fen } = notes;
        warnings.extend(board.warnings().map(WarningDocument::from));
        let status = match board.status() {
            Status::Checkmate { .. } => VerdictStatus::Checkmate,
            Status::Check => VerdictStatus::Check,
            Status::Stalemate => VerdictStatus::Stalemate,
            _ => VerdictStatus::Active,
        };
        Self {
            checkmate: status == VerdictStatus::Checkmate,
            winner: board.status().winner().map(ColorName::from),
            status,
            attackers: board.attackers().map(PieceDocument::from).collect(),
            fen: fen.unwrap_or_else(|| board.fen()),
            warnings,
            explanation: explain.then(|| Box::new(ExplanationDocument::new(board))),
            id,
        }
    }
}

#[cfg(feature = "openapi")]
impl poem_openapi::types::Example for VerdictDocument {
    fn example() -> Self {
        let setup = Setup::from_fen("3R3k/6rp/8/8/8/8/1B6/K7").expect("the example is a FEN");
        Self::new(&Board::judge(setup).expect("the example is valid"), true, Notes::default())
    }
}

/// The problem that lists every fault of a board.
pub fn invalid_board(invalid: &InvalidBoard) -> Problem {
    Problem::invalid_board(invalid.to_string()).with_errors(invalid.faults().iter().map(|fault| {
        let pointer =
            fault.index().map(|index| format!("/pieces/{index}/position")).unwrap_or_default();
        let mut document = Fault::new(fault.code(), fault.to_string(), pointer);
        document.squares = fault.squares().into_iter().map(|square| square.to_string()).collect();
        document
    }))
}

/// Judges together the boards that could be read, and keeps each answer in its board's place.
pub fn judge_in_place(
    boards: &mut dyn Iterator<Item = Result<(Setup, Notes), Problem>>,
    detector: &dyn Detector,
) -> (impl Iterator<Item = Result<(Board, Notes), Problem>> + use<>, Tally) {
    let mut setups = Vec::with_capacity(boards.size_hint().0);
    let read = Vec::from_iter(boards.map(|board| {
        let (setup, notes) = board?;
        setups.push(setup);
        Ok(notes)
    }));
    let (verdicts, tally) = detector.judge_all(&setups);
    let mut verdicts = verdicts.into_iter();
    let answers = read.into_iter().filter_map(move |read: Result<Notes, Problem>| match read {
        Ok(notes) => Some(match verdicts.next()? {
            Ok(board) => Ok((board, notes)),
            Err(invalid) => Err(notes.blame(invalid_board(&invalid))),
        }),
        Err(problem) => Some(Err(problem)),
    });
    (answers, tally)
}
