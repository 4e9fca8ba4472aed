//! What a PGN file holds: its games with their moves, and its puzzles.

#[cfg(feature = "openapi")]
mod examples;
mod explorer;
mod game;
mod puzzle;
mod selection;

use serde::Serialize;

pub use self::explorer::{ExploredMoveDocument, ExplorerDocument, ResultsDocument};
pub use self::game::{ArchivedGameDocument, BadGameDocument, GameEntry, NodeDocument, WithNodes};
pub use self::puzzle::PuzzleDocument;
pub use self::selection::{DuplicateDocument, MatchedPlayerDocument, SelectionDocument};
use crate::notes::WarningDocument;

/// The games of a PGN file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "Archive", example, skip_serializing_if_is_none)
)]
pub struct ArchiveDocument {
    /// Each game in order, good or bad. With a filter they are the chosen games, and the bad ones
    /// whose tags do not rule them out.
    pub games: Vec<GameEntry>,
    /// What was passed over: the first few texts that belong to no game, and unknown parameters.
    pub warnings: Vec<WarningDocument>,
    /// How the games were chosen, if there is a filter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selection: Option<SelectionDocument>,
    /// The puzzles in order, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzles: Option<Vec<PuzzleDocument>>,
    /// False if not every position was searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzles_complete: Option<bool>,
    /// Why not: `time` ran out, or the list reached its greatest `size`, which is 2,000 puzzles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzles_cut_by: Option<String>,
    /// With `mend`: false if the request's work was spent before every game was searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repairs_complete: Option<bool>,
}
