//! What a variant keeps beside the board.

use checkmate_domain::{Color, Pockets, Role};
use serde::Serialize;

/// The pieces that each side may drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Pockets"))]
pub struct PocketsDocument {
    /// White's.
    pub white: PocketDocument,
    /// Black's.
    pub black: PocketDocument,
}

/// How many of each piece one side has in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Pocket"))]
pub struct PocketDocument {
    /// Queens.
    pub queen: u32,
    /// Rooks.
    pub rook: u32,
    /// Bishops.
    pub bishop: u32,
    /// Knights.
    pub knight: u32,
    /// Pawns.
    pub pawn: u32,
}

impl From<&Pockets> for PocketsDocument {
    fn from(pockets: &Pockets) -> Self {
        let [white, black] = Color::ALL.map(|side| {
            let count = |role: Role| pockets.count(role.of(side)).into();
            PocketDocument {
                queen: count(Role::QUEEN),
                rook: count(Role::ROOK),
                bishop: count(Role::BISHOP),
                knight: count(Role::KNIGHT),
                pawn: count(Role::PAWN),
            }
        });
        Self { white, black }
    }
}

/// How many more checks each side must give to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "ChecksLeft"))]
pub struct ChecksLeftDocument {
    /// For White to give.
    pub white: u32,
    /// For Black to give.
    pub black: u32,
}

impl ChecksLeftDocument {
    pub(super) fn new([white, black]: [u8; 2]) -> Self {
        Self { white: white.into(), black: black.into() }
    }
}
