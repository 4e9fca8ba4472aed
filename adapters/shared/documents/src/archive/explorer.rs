//! The moves that were played from a position, in the shape of Lichess's explorer.

use checkmate_analysis::explorer::Results;
use checkmate_ports::inbound::explorer::{ExploreError, ExploredPosition, ExplorerReport};
use checkmate_ports::inbound::referee::NamedMove;
use serde::Serialize;

use super::SelectionDocument;
use crate::notes::WarningDocument;
use crate::opening::OpeningDocument;
use crate::problem::Problem;

/// What became of the games that reached a position, by any order of moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Explorer", example))]
pub struct ExplorerDocument {
    /// How those games ended.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub results: ResultsDocument,
    /// The last named position on the way to it.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub opening: Option<OpeningDocument>,
    /// The position.
    pub fen: String,
    /// The variant's name. Games of other variants are not counted.
    pub variant: String,
    /// The moves that were played in it, the commonest first.
    pub moves: Vec<ExploredMoveDocument>,
    /// How the games were chosen. The command line says that in its summary.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub selection: Option<SelectionDocument>,
    /// What was passed over: the first few games that cannot be replayed, and unknown parameters.
    pub warnings: Vec<WarningDocument>,
}

impl From<ExplorerReport> for ExplorerDocument {
    fn from(ExplorerReport { fen, variant, tree, .. }: ExplorerReport) -> Self {
        Self {
            results: tree.results.into(),
            opening: tree.opening.map(Into::into),
            fen,
            variant: variant.to_owned(),
            moves: tree.moves.into_iter().flatten().map(Into::into).collect(),
            selection: None,
            warnings: Vec::new(),
        }
    }
}

/// A move, and what became of the games in which it was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "ExploredMove"))]
pub struct ExploredMoveDocument {
    /// As `g1f3`.
    pub uci: String,
    /// As `Nf3`.
    pub san: String,
    /// How those games ended.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub results: ResultsDocument,
    /// The name of the position that it leads to, if that has one.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub opening: Option<OpeningDocument>,
    /// How those games went on, within the `depth` that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub moves: Option<Vec<ExploredMoveDocument>>,
}

impl From<(NamedMove, ExploredPosition)> for ExploredMoveDocument {
    fn from((NamedMove { value, san }, after): (NamedMove, ExploredPosition)) -> Self {
        Self {
            uci: value.to_string(),
            san,
            results: after.results.into(),
            opening: after.opening.map(Into::into),
            moves: after.moves.map(|moves| moves.into_iter().map(Into::into).collect()),
        }
    }
}

/// How some games ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Results"))]
pub struct ResultsDocument {
    /// How many White won.
    pub white: u32,
    /// How many were drawn.
    pub draws: u32,
    /// How many Black won.
    pub black: u32,
    /// How many have another result, or none.
    pub unfinished: u32,
}

impl From<Results> for ResultsDocument {
    fn from(Results { white, draws, black, unfinished }: Results) -> Self {
        Self { white, draws, black, unfinished }
    }
}

impl From<ExploreError> for Problem {
    fn from(error: ExploreError) -> Self {
        match error {
            ExploreError::Start(error) => error.into(),
            ExploreError::NoTurn | ExploreError::Depth => {
                Self::malformed_request(error.to_string())
            }
            ExploreError::TooLarge(_) => Self::too_large(error.to_string()),
        }
    }
}
