//! Whether each side can still mate.

use checkmate_domain::Warning;
use checkmate_ports::inbound::referee::Start;
use checkmate_ports::inbound::winnability::{MatingChance, Winnability};
use serde::{Deserialize, Serialize};

use crate::position::MoveDocument;
use crate::verdict::WarningDocument;

/// A position to look for helpmates in.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct WinnabilityRequest {
    /// A FEN. Trailing fields may be missing.
    pub fen: String,
    /// `standard` (the default), or any other variant's name. Where the rest of the game would
    /// not follow the standard rules, only material can decide.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub variant: Option<String>,
}

impl WinnabilityRequest {
    /// The position asked about.
    pub fn start(&self) -> Start<'_> {
        Start::new(self.variant.as_deref(), Some(&self.fen))
    }
}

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
    pub fn new(chances: Winnability, warnings: Vec<Warning>) -> Self {
        Self {
            white: (&chances.white).into(),
            black: (&chances.black).into(),
            fen: chances.fen,
            warnings: warnings.into_iter().map(WarningDocument::from).collect(),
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

    const ROOK_AGAINST_KING: &str = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1";

    impl Example for WinnabilityRequest {
        fn example() -> Self {
            Self { fen: ROOK_AGAINST_KING.to_owned(), variant: None }
        }
    }

    impl Example for WinnabilityDocument {
        fn example() -> Self {
            let position: Position = ROOK_AGAINST_KING.parse().expect("the example is a valid FEN");
            let mate = position.read_move("Ra8").expect("the example's move is legal");
            let white = MatingChance::Helpmate(vec![(mate, position.san(mate)).into()]);
            let fen = position.to_string();
            Self::new(Winnability { fen, white, black: MatingChance::Impossible }, Vec::new())
        }
    }
}
