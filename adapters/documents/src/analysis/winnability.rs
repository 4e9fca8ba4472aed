//! Whether each side can still mate.

use checkmate_domain::Warning;
use checkmate_ports::inbound::analysis::{MatingChance, Winnability};
use checkmate_ports::inbound::referee::Start;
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
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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
