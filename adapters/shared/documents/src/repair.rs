//! The ways to mend a game.

use checkmate_analysis::mending::{Edit, Repair};
use checkmate_ports::inbound::mending::{GameState, Mended};
use serde::Serialize;

/// One way to make a whole game legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Repair"))]
pub struct RepairDocument {
    /// What it changes, in the order of the game.
    pub edits: Vec<EditDocument>,
    /// The same in words.
    pub message: String,
    /// The position in which the repaired game ends.
    pub fen: String,
    /// Whether it stands so far above the others that it has been made. Only the first can.
    pub clear: bool,
    /// The whole repaired game, with comments that give what was written. The command line leaves
    /// it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub pgn: Option<String>,
    /// Beside the `pgn` of a clear repair: the game as it is kept if the repair is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub unmended_pgn: Option<String>,
}

/// A move that is not as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "RepairEdit"))]
pub struct EditDocument {
    /// Its place in the repaired game, counted from 1 and for each side. For a word that is taken
    /// out, it is that of the move that follows.
    pub ply: usize,
    /// What stood there; null for a move that was left out.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub written: Option<String>,
    /// The move in SAN; null for a word that is taken out.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub meant: Option<String>,
    /// A stable name for the kind of slip, such as `wrong_square`. New ones may appear.
    pub slip: String,
}

impl RepairDocument {
    /// Those of a game, the likeliest first. A game that needs none has no list.
    pub fn all(mended: &Mended) -> Option<Vec<Self>> {
        let document = |(place, (repair, pgn)): (usize, &(Repair, Option<String>))| Self {
            edits: repair.edits.iter().map(EditDocument::from).collect(),
            message: repair.message.clone(),
            fen: repair.fen.clone(),
            clear: place == 0 && mended.state == GameState::Mended,
            pgn: pgn.clone(),
            unmended_pgn: mended.unmended.clone().filter(|_| place == 0),
        };
        let repairs = mended.repairs.iter().enumerate().map(document);
        (mended.state != GameState::Sound).then(|| repairs.collect())
    }
}

impl From<&Edit> for EditDocument {
    fn from(Edit { ply, written, meant, slip, .. }: &Edit) -> Self {
        Self { ply: *ply, written: written.clone(), meant: meant.clone(), slip: slip.code().into() }
    }
}
