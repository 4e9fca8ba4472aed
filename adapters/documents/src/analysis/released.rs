//! The earlier document, whose enum cannot take a new result without breaking code that matches it.
#![allow(deprecated, missing_docs)]

use checkmate_domain::Warning;
use checkmate_domain::solver::Solution;
use checkmate_ports::inbound::analysis::{Puzzle, Study};
use serde::Serialize;

use super::{KeyDocument, StudyDocument};
use crate::position::MoveDocument;
use crate::verdict::WarningDocument;

#[doc(hidden)]
#[deprecated = "use `StudyDocument`"]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object))]
#[non_exhaustive]
pub struct SolutionDocument {
    pub result: SolutionResult,
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub mate_in: Option<u32>,
    pub keys: Vec<KeyDocument>,
    pub keys_complete: bool,
    pub line: Vec<MoveDocument>,
    pub no_mate_within: u32,
    pub max_moves: u32,
    pub fen: String,
    pub warnings: Vec<WarningDocument>,
}

#[doc(hidden)]
#[deprecated = "use `StudyResult`"]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Enum))]
#[cfg_attr(feature = "openapi", oai(rename = "PuzzleResult", rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
pub enum SolutionResult {
    Mate,
    NoMate,
    Undecided,
}

impl SolutionDocument {
    pub fn new(puzzle: &Puzzle, solution: &Solution, warnings: Vec<Warning>) -> Self {
        Self::narrowed(StudyDocument::of(&Study::of(puzzle, solution.clone()), warnings))
    }

    fn narrowed(study: StudyDocument) -> Self {
        Self {
            result: match study.mate_in {
                Some(_) => SolutionResult::Mate,
                None if study.keys_complete => SolutionResult::NoMate,
                None => SolutionResult::Undecided,
            },
            mate_in: study.mate_in,
            keys: study.keys,
            keys_complete: study.keys_complete,
            line: study.line,
            no_mate_within: study.no_mate_within,
            max_moves: study.max_moves,
            fen: study.fen,
            warnings: study.warnings,
        }
    }
}

#[cfg(feature = "openapi")]
impl poem_openapi::types::Example for SolutionDocument {
    fn example() -> Self {
        Self::narrowed(StudyDocument::example())
    }
}
