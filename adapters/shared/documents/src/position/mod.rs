//! Positions as the referee reports them, and why it refuses one.

mod recorded;
mod status;
mod variant_state;

use checkmate_domain::pgn::{GameResult, ScoreWarning};
use checkmate_domain::{DrawReason, IllegalMove, MoveKind, PositionError};
use checkmate_ports::inbound::referee::{NamedMove, PositionReport, PositionSummary, RefereeError};
use serde::Serialize;

pub use self::recorded::{RecordedGameDocument, bad_game, final_position};
pub use self::status::StatusName;
pub use self::variant_state::{ChecksLeftDocument, PocketDocument, PocketsDocument};
use crate::notes::{Notes, WarningDocument};
use crate::problem::Problem;
use crate::verdict::{ColorName, invalid_board};

/// How much of a move's text a problem repeats.
const ECHOED_CHARS: usize = 64;

/// A position: how it stands, the moves that led to it, and those that lead on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Position", example))]
pub struct PositionDocument {
    /// How it stands.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub summary: PositionSummaryDocument,
    /// The moves played.
    pub moves: Vec<MoveDocument>,
    /// The `id` that the question was given, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub id: Option<String>,
}

impl PositionDocument {
    /// The document for `report`.
    pub fn new(report: &PositionReport, notes: Notes) -> Self {
        let mut summary = PositionSummaryDocument::from(&report.summary);
        summary.warnings.splice(..0, notes.warnings);
        Self { summary, moves: report.moves.iter().map(MoveDocument::from).collect(), id: notes.id }
    }
}

/// The fields that a position shares with a hosted game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Standing"))]
pub struct PositionSummaryDocument {
    /// The position; X-FEN in Chess960. It names an en passant square only if the capture is legal.
    pub fen: String,
    /// `standard`, `chess960`, `king_of_the_hill`, `antichess`, `atomic`, `crazyhouse`,
    /// `horde`, `racing_kings`, `three_check`, `giveaway`, `suicide`, or a shuffled one such as
    /// `atomic960`.
    pub variant: String,
    /// The side to move.
    pub turn: ColorName,
    /// `active`, `check`, `checkmate`, `stalemate`, `draw` or `variant_end`; in games also
    /// `resigned`, `timeout`, `engine_failed`, `illegal_move`, `aborted` or `adjudicated`.
    pub status: StatusName,
    /// The side that has won, or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub winner: Option<ColorName>,
    /// Whether play has ended.
    pub over: bool,
    /// Why it is a `draw`: `insufficient_material`, `dead_position`, `fivefold_repetition`,
    /// `seventy_five_moves` or `variant_end`; in games also `agreement`, `threefold_repetition`,
    /// `fifty_moves`, `timeout_without_mating_chance`, `resignation_without_mating_chance`,
    /// `engine_failure_without_mating_chance` or `recorded`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub reason: Option<String>,
    /// The draws that the side to move may claim: `threefold_repetition`, `fifty_moves`.
    pub claimable: Vec<String>,
    /// What was assumed or dropped, and whether the moves went on past a draw.
    pub warnings: Vec<WarningDocument>,
    /// Every legal move, ordered by `uci`.
    pub legal_moves: Vec<MoveDocument>,
    /// The pieces in hand. Present in Crazyhouse.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub pockets: Option<PocketsDocument>,
    /// Present in Three-check.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub checks_left: Option<ChecksLeftDocument>,
}

impl From<&PositionSummary> for PositionSummaryDocument {
    fn from(summary: &PositionSummary) -> Self {
        let status = summary.status;
        Self {
            fen: summary.fen.clone(),
            variant: summary.variant.to_owned(),
            turn: summary.turn.into(),
            status: status.into(),
            winner: status.winner().map(ColorName::from),
            over: status.is_over(),
            reason: status.draw_reason().map(DrawReason::name).map(str::to_owned),
            claimable: summary.claimable.iter().map(|draw| draw.name().to_owned()).collect(),
            warnings: summary.warnings.iter().map(WarningDocument::from).collect(),
            legal_moves: summary.legal_moves.iter().map(MoveDocument::from).collect(),
            pockets: summary.pockets.as_ref().map(Into::into),
            checks_left: summary.checks_left.map(ChecksLeftDocument::new),
        }
    }
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Move"))]
pub struct MoveDocument {
    /// In UCI, such as `e7e8q` or the drop `N@f3`. Chess960 castling is written as king takes rook.
    pub uci: String,
    /// In standard algebraic notation, such as `e8=Q+`.
    pub san: String,
    /// The square that the piece leaves. In a drop it is the same as `to`.
    pub from: String,
    /// The square that it goes to; the rook's in Chess960 castling.
    pub to: String,
    /// What a pawn becomes: `queen`, `rook`, `bishop` or `knight`, or in Antichess `king`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub promotion: Option<String>,
    /// The piece that comes from the pocket, such as `knight`. Present in a drop.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub drop: Option<String>,
}

impl From<&NamedMove> for MoveDocument {
    fn from(NamedMove { value, san }: &NamedMove) -> Self {
        Self {
            uci: value.to_string(),
            san: san.clone(),
            from: value.from().to_string(),
            to: value.to().to_string(),
            promotion: value.promotion().map(|role| role.name().to_owned()),
            drop: (value.kind() == MoveKind::Drop).then(|| value.role().name().to_owned()),
        }
    }
}

impl From<&ScoreWarning> for WarningDocument {
    fn from(warning: &ScoreWarning) -> Self {
        Self::new(warning.code(), warning.to_string())
    }
}

/// The [`written_moves`] of one line, which may have commas between them, as Lichess's explorer has.
pub fn listed_moves(line: &str) -> Vec<String> {
    written_moves(&line.replace(',', " ")).map(str::to_owned).collect()
}

/// The moves of a pasted score, without the numbers, remarks and result between them.
pub fn written_moves(score: &str) -> impl Iterator<Item = &str> {
    score.split_whitespace().filter(|&word| {
        let is_number =
            word.trim_start_matches(|c: char| c.is_ascii_digit()).chars().all(|c| c == '.');
        // Four digits with no dot are a correspondence player's move.
        let is_filler =
            (is_number && !word.starts_with('0') && (word.len() < 4 || word.ends_with('.')))
                || word.starts_with("e.p")
                || ["check", "mate", "checkmate"].contains(&word)
                || ["1/2-0", "0-1/2", "½-0", "0-½"].contains(&word)
                || GameResult::from_text(word).is_some();
        !is_filler
    })
}

/// The 422 for a move that was written as `text`.
pub fn illegal_move(text: &str, cause: &IllegalMove) -> Problem {
    let echoed: String = text.chars().take(ECHOED_CHARS).collect();
    Problem::from(cause).with_move(echoed)
}

impl From<&IllegalMove> for Problem {
    fn from(refusal: &IllegalMove) -> Self {
        let problem = Self::illegal_move(refusal.cause()).with_reason(refusal.code());
        refusal.advice().into_iter().fold(problem, Self::with_advice)
    }
}

/// The 400 for a text that is no FEN, or the 422 for a FEN whose board is invalid.
pub fn bad_fen(error: &PositionError) -> Problem {
    match error {
        PositionError::Invalid(board) => invalid_board(board),
        _ => Problem::malformed_request(error.to_string()),
    }
}

impl From<RefereeError> for Problem {
    fn from(error: RefereeError) -> Self {
        match error {
            RefereeError::Variant(unknown) => Self::malformed_request(unknown.to_string()),
            RefereeError::Position(error) => bad_fen(&error),
            RefereeError::Move { index, text, cause } => {
                illegal_move(&text, &cause).with_index(index)
            }
        }
    }
}

#[cfg(feature = "openapi")]
mod examples {
    use checkmate_domain::Game;
    use poem_openapi::types::Example;

    use super::{Notes, PositionDocument, PositionReport};
    use crate::board::MOVES;

    impl Example for PositionDocument {
        fn example() -> Self {
            let mut game: Game = Game::default();
            for text in MOVES {
                game.play_text(text).expect("the example's moves are legal");
            }
            Self::new(&PositionReport::new(&game, game.status(), Vec::new()), Notes::default())
        }
    }
}
