//! A piece as the board document spells it.

use checkmate_domain::{Color, PlacedPiece, Role};
use serde::Serialize;

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Piece"))]
pub struct PieceDocument {
    /// What it is.
    #[serde(rename = "type")]
    #[cfg_attr(feature = "openapi", oai(rename = "type"))]
    pub role: PieceTypeName,
    /// Where it stands.
    pub position: SquareDocument,
    /// Whose it is.
    pub color: ColorName,
}

/// A square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Square"))]
pub struct SquareDocument {
    /// From 1, White's back rank, to 8.
    #[cfg_attr(feature = "openapi", oai(validator(minimum(value = "1"), maximum(value = "8"))))]
    pub row: u8,
    /// From a, on White's left, to h.
    pub column: ColumnName,
}

macro_rules! words {
    ($(#[doc = $doc:literal] $name:ident as $schema:literal: $($word:ident)*;)*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "openapi", derive(poem_openapi::Enum), oai(rename = $schema, rename_all = "lowercase"))]
        #[serde(rename_all = "lowercase")]
        #[expect(missing_docs, reason = "each word is its own description")]
        pub enum $name { $($word),* }
    )*};
}

words! {
    /// A side.
    ColorName as "Color": White Black;
    /// A column of the board.
    ColumnName as "Column": A B C D E F G H;
    /// A type of piece.
    PieceTypeName as "PieceType": King Queen Rook Bishop Knight Pawn;
}

impl From<Color> for ColorName {
    fn from(color: Color) -> Self {
        color.choose(Self::White, Self::Black)
    }
}

/// For the pieces of a detector's board, which are all orthodox.
impl From<PlacedPiece> for PieceDocument {
    fn from(PlacedPiece { color, role, square }: PlacedPiece) -> Self {
        use ColumnName::{A, B, C, D, E, F, G, H};
        let role = match role {
            Role::KING => PieceTypeName::King,
            Role::QUEEN => PieceTypeName::Queen,
            Role::ROOK => PieceTypeName::Rook,
            Role::BISHOP => PieceTypeName::Bishop,
            Role::KNIGHT => PieceTypeName::Knight,
            _ => PieceTypeName::Pawn,
        };
        let position = SquareDocument {
            row: square.rank() + 1,
            column: [A, B, C, D, E, F, G, H][usize::from(square.file())],
        };
        Self { role, position, color: color.into() }
    }
}
