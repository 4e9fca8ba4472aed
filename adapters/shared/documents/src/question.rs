//! A question as it was read.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::notes::WarningDocument;

/// All that a text says about one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Question", example))]
pub struct QuestionDocument {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    /// Its id, or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub id: Option<String>,
    /// Its tags, if it comes from a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub tags: Option<BTreeMap<String, String>>,
    /// The variant's name.
    pub variant: String,
    /// Where play starts. It has only the fields of a FEN that were given.
    pub fen: String,
    /// The moves that are played from there, in UCI.
    pub moves: Vec<String>,
    /// The position after them, with any turn and rights that were assumed.
    pub final_fen: String,
    /// Its stipulation, such as `h#2`, or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub stipulation: Option<String>,
    /// How far it asks the solver to search, or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub max_moves: Option<u32>,
    /// How many solutions it is meant to have, if it says.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub solutions: Option<usize>,
    /// Its label, if it is a twin. Each twin is a question of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub twin: Option<String>,
    /// What was assumed, or is odd.
    pub warnings: Vec<WarningDocument>,
}

#[cfg(feature = "openapi")]
impl poem_openapi::types::Example for QuestionDocument {
    fn example() -> Self {
        let diagram = "kbK5/pp6/1P6/8/8/8/8/R7";
        Self {
            line: 2,
            id: Some("Morphy".to_owned()),
            tags: None,
            variant: "standard".to_owned(),
            fen: diagram.to_owned(),
            moves: Vec::new(),
            final_fen: format!("{diagram} w - - 0 1"),
            stipulation: Some("#2".to_owned()),
            max_moves: None,
            solutions: None,
            twin: None,
            warnings: Vec::new(),
        }
    }
}
