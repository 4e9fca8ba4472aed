//! The clean form of a board, for the OpenAPI document. Nothing is read through it.

use checkmate_domain::{Bitboard, Position};
use poem_openapi::Object;
use poem_openapi::types::Example;

use crate::verdict::{ColorName, PieceDocument};

/// A board: either `pieces` or `fen`. Letter case, key order, extra keys, comments, trailing commas
/// and rows given as strings make no difference.
#[derive(Debug, Object)]
#[oai(rename = "Board", example, skip_serializing_if_is_none)]
pub struct BoardSchema {
    /// The pieces, in any order.
    pub pieces: Option<Vec<PieceDocument>>,
    /// A FEN, whose trailing fields may be left out.
    pub fen: Option<String>,
    /// The side to move. With none, each king is judged on its own.
    pub turn: Option<ColorName>,
}

impl Example for BoardSchema {
    fn example() -> Self {
        let back_rank_mate: Position =
            "3R3k/6pp/8/8/8/8/8/4K3 b".parse().expect("the example is a valid FEN");
        let pieces =
            back_rank_mate.placement().pieces_on(Bitboard::ALL).map(PieceDocument::from).collect();
        Self { pieces: Some(pieces), fen: None, turn: None }
    }
}
