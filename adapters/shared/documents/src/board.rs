//! The clean forms of a question, for the OpenAPI document. Nothing is read through them.

use checkmate_domain::{Bitboard, Position};
use poem_openapi::Object;
use poem_openapi::types::Example;

use crate::verdict::{ColorName, PieceDocument};

/// A board: either `pieces` or `fen`. Letter case, key order, extra keys, comments, trailing commas
/// and rows given as strings make no difference.
#[derive(Debug, Default, Object)]
#[oai(rename = "Board", example, skip_serializing_if_is_none)]
pub struct BoardSchema {
    /// The pieces, in any order.
    pub pieces: Option<Vec<PieceDocument>>,
    /// A FEN, whose trailing fields may be left out.
    pub fen: Option<String>,
    /// The side to move. With none, each king is judged on its own.
    pub turn: Option<ColorName>,
    /// Moves to play first, in SAN, UCI or long algebraic.
    pub moves: Option<Vec<String>>,
    /// `standard` (the default) or `chess960`. Any other is refused.
    pub variant: Option<String>,
    /// A name of your own, which the answer repeats.
    pub id: Option<String>,
}

impl Example for BoardSchema {
    fn example() -> Self {
        let back_rank_mate: Position =
            "3R3k/6pp/8/8/8/8/8/4K3 b".parse().expect("the example is a valid FEN");
        let pieces =
            back_rank_mate.placement().pieces_on(Bitboard::ALL).map(PieceDocument::from).collect();
        Self { pieces: Some(pieces), ..Self::default() }
    }
}

pub(crate) const MOVES: [&str; 3] = ["e4", "f7f6", "Qh5+"];
pub(crate) const ROOK_AGAINST_KING: &str = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1";

/// A position, and moves to play from it. It is read as a board is, but an unknown key is refused.
#[derive(Debug, Default, Object)]
#[oai(example, deny_unknown_fields, skip_serializing_if_is_none)]
pub struct PositionRequest {
    /// A FEN, X-FEN or Shredder-FEN. Trailing fields may be missing. By default, the starting
    /// position.
    #[oai(nullable)]
    pub fen: Option<String>,
    /// The pieces, in place of `fen`.
    pub pieces: Option<Vec<PieceDocument>>,
    /// The side to move, if the FEN names none.
    pub turn: Option<ColorName>,
    /// `standard` (the default), or any other variant's name, such as `chess960` or `atomic`.
    #[oai(nullable)]
    pub variant: Option<String>,
    /// Moves in SAN, UCI or long algebraic, as people type them.
    #[oai(nullable)]
    pub moves: Option<Vec<String>>,
    /// A name of your own, which the answer repeats.
    pub id: Option<String>,
}

impl Example for PositionRequest {
    fn example() -> Self {
        Self { moves: Some(MOVES.map(String::from).into()), ..Self::default() }
    }
}

/// A position to look for helpmates in. It is read as a board is, but an unknown key is refused.
#[derive(Debug, Default, Object)]
#[oai(example, deny_unknown_fields, skip_serializing_if_is_none)]
pub struct WinnabilityRequest {
    /// A FEN. Trailing fields may be missing.
    pub fen: Option<String>,
    /// The pieces, in place of `fen`.
    pub pieces: Option<Vec<PieceDocument>>,
    /// The side to move, if the FEN names none.
    pub turn: Option<ColorName>,
    /// `standard` (the default), or any other variant's name. Where the rest of the game would
    /// not follow the standard rules, only material can decide.
    #[oai(nullable)]
    pub variant: Option<String>,
    /// Moves to play first.
    pub moves: Option<Vec<String>>,
    /// A name of your own, which the answer repeats.
    pub id: Option<String>,
}

impl Example for WinnabilityRequest {
    fn example() -> Self {
        Self { fen: Some(ROOK_AGAINST_KING.to_owned()), ..Self::default() }
    }
}
