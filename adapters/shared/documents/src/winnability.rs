//! Whether each side can still mate.

use checkmate_domain::Warning;
use checkmate_ports::inbound::winnability::{MatingChance, Winnability};
use serde::Serialize;

use crate::notes::{Notes, WarningDocument};
use crate::position::MoveDocument;

/// Whether each side can mate by any series of legal moves, with the opponent's help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Winnability", example))]
pub struct WinnabilityDocument {
    /// White's chance.
    pub white: MatingChanceDocument,
    /// Black's chance.
    pub black: MatingChanceDocument,
    /// The position that was searched.
    pub fen: String,
    /// What was assumed or dropped.
    pub warnings: Vec<WarningDocument>,
    /// The `id` that the question was given, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub id: Option<String>,
}

/// One side's chance to mate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "MatingChance"))]
pub struct MatingChanceDocument {
    /// True and false are proven. Null means undecided.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub can_mate: Option<bool>,
    /// If it can, moves of both sides that end in its mate. They need not be the fewest.
    pub line: Vec<MoveDocument>,
}

impl WinnabilityDocument {
    /// The document for both sides' chances.
    pub fn new(chances: Winnability, warnings: Vec<Warning>, notes: Notes) -> Self {
        Self {
            white: (&chances.white).into(),
            black: (&chances.black).into(),
            fen: chances.fen,
            warnings: notes
                .warnings
                .into_iter()
                .chain(warnings.into_iter().map(Into::into))
                .collect(),
            id: notes.id,
        }
    }
}

impl From<&MatingChance> for MatingChanceDocument {
    fn from(chance: &MatingChance) -> Self {
        let (can_mate, line) = match chance {
            MatingChance::Helpmate(line) => (Some(true), line.as_slice()),
            MatingChance::Impossible => (Some(false), &[][..]),
            MatingChance::Undecided => (None, &[][..]),
        };
        Self { can_mate, line: line.iter().map(MoveDocument::from).collect() }
    }
}

#[cfg(feature = "openapi")]
mod examples {
    use checkmate_domain::Position;
    use poem_openapi::types::Example;

    use super::*;
    use crate::board::ROOK_AGAINST_KING;

    impl Example for WinnabilityDocument {
        fn example() -> Self {
            let position: Position = ROOK_AGAINST_KING.parse().expect("the example is a valid FEN");
            let mate = position.read_move("Ra8").expect("the example's move is legal");
            let white = MatingChance::Helpmate(vec![(mate, position.san(mate)).into()]);
            let fen = position.to_string();
            let chances = Winnability { fen, white, black: MatingChance::Impossible };
            Self::new(chances, Vec::new(), Notes::default())
        }
    }
}
