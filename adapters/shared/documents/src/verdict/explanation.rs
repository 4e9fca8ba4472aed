//! The reasons for a verdict, as data and as sentences.

use checkmate_domain::PlacedPiece;
use checkmate_domain::detector::{Board, Defence, Escape, Flight, Obstacle, StuckPiece};
use checkmate_domain::patterns::Pattern;
use serde::Serialize;

use super::PieceDocument;

/// Why a board has its verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Explanation"))]
pub struct ExplanationDocument {
    /// The verdict in one sentence.
    pub summary: String,
    /// The king that is mated, checked or stalemated, or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub king: Option<PieceDocument>,
    /// The squares round that king that it cannot go to.
    pub flights: Vec<FlightDocument>,
    /// The captures and blocks that a piece could reach, but that fail.
    pub defences: Vec<DefenceDocument>,
    /// Every move out of check.
    pub escapes: Vec<EscapeDocument>,
    /// In a stalemate, why none of the king's other pieces can move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", oai(default, skip_serializing_if_is_empty))]
    pub stuck: Vec<StuckPieceDocument>,
    /// The mate's classical names, such as `smothered`. New ones may appear.
    pub patterns: Vec<String>,
    /// The whole argument in plain words.
    pub sentences: Vec<String>,
}

/// A square next to the king that is closed to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Flight"))]
pub struct FlightDocument {
    /// The square, such as `e7`.
    pub square: String,
    /// `occupied` by the king's own piece, empty and `attacked`, or holding a `defended` piece.
    pub reason: String,
    /// The piece that occupies it, or all that would attack the king there.
    pub by: Vec<PieceDocument>,
    /// The same, in words.
    pub message: String,
}

/// A capture or block that fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Defence"))]
pub struct DefenceDocument {
    /// `capture` or `block`.
    pub kind: String,
    /// The piece that would move.
    pub piece: PieceDocument,
    /// Where it would land.
    pub to: String,
    /// `pinned`, `double_check`, or for en passant `uncovers_check`.
    pub reason: String,
    /// The pieces that would attack the king after it.
    pub by: Vec<PieceDocument>,
    /// The same, in words.
    pub message: String,
}

/// A piece of a stalemated side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "StuckPiece"))]
pub struct StuckPieceDocument {
    /// The piece.
    pub piece: PieceDocument,
    /// `blocked`, `pinned`, or for en passant `uncovers_check`.
    pub reason: String,
    /// The pieces that would attack the king if it moved.
    pub by: Vec<PieceDocument>,
    /// The same, in words.
    pub message: String,
}

/// A move out of check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Escape"))]
pub struct EscapeDocument {
    /// `flight`, `capture` or `block`.
    pub kind: String,
    /// The piece that moves.
    pub piece: PieceDocument,
    /// Where it starts.
    pub from: String,
    /// Where it lands.
    pub to: String,
    /// The move in UCI.
    pub uci: String,
    /// The same, in words.
    pub message: String,
}

impl ExplanationDocument {
    pub(super) fn new(board: &Board) -> Self {
        let explanation = board.explain();
        Self {
            summary: explanation.summary(),
            king: explanation.king.map(PieceDocument::from),
            flights: explanation.flights.iter().map(flight).collect(),
            defences: explanation.defences.iter().map(defence).collect(),
            escapes: explanation.escapes.iter().map(escape).collect(),
            stuck: explanation.stuck.iter().map(stuck).collect(),
            patterns: Pattern::of(board)
                .into_iter()
                .map(|pattern| pattern.name().to_owned())
                .collect(),
            sentences: explanation.sentences(),
        }
    }
}

fn flight(flight: &Flight) -> FlightDocument {
    FlightDocument {
        square: flight.square.to_string(),
        reason: flight.reason.name().into(),
        by: pieces(&flight.by),
        message: flight.to_string(),
    }
}

fn defence(defence: &Defence) -> DefenceDocument {
    DefenceDocument {
        kind: defence.kind.name().into(),
        piece: defence.piece.into(),
        to: defence.to.to_string(),
        reason: defence.reason.name().into(),
        by: pieces(&defence.by),
        message: defence.to_string(),
    }
}

fn stuck(stuck: &StuckPiece) -> StuckPieceDocument {
    StuckPieceDocument {
        piece: stuck.piece.into(),
        reason: stuck.reason.map_or("blocked", Obstacle::name).into(),
        by: pieces(&stuck.by),
        message: stuck.to_string(),
    }
}

fn escape(escape: &Escape) -> EscapeDocument {
    EscapeDocument {
        kind: escape.kind.name().into(),
        piece: escape.piece.into(),
        from: escape.by_move.from().to_string(),
        to: escape.by_move.to().to_string(),
        uci: escape.by_move.to_string(),
        message: escape.to_string(),
    }
}

fn pieces(pieces: &[PlacedPiece]) -> Vec<PieceDocument> {
    pieces.iter().copied().map(PieceDocument::from).collect()
}
