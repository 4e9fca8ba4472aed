//! A puzzle from a played game.

use std::collections::BTreeMap;

use checkmate_domain::pgn::Tag;
use checkmate_domain::puzzles::Puzzle;
use checkmate_ports::inbound::referee::NamedMove;
use serde::Serialize;

use super::game::by_name;
use crate::position::MoveDocument;

/// A position of a game in which the shortest forced mate has exactly one key, or was missed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "GamePuzzle"))]
pub struct PuzzleDocument {
    /// The `number` of its game. The command line gives `source` instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub game: Option<usize>,
    /// How many moves of the main line came before it, counting each side's.
    pub ply: usize,
    /// The position. The side to move mates.
    pub fen: String,
    /// The length of the shortest forced mate.
    pub mate_in: u32,
    /// A first move that mates so soon.
    pub key: MoveDocument,
    /// Every such move. Only a search for missed mates gives more than one.
    pub keys: Vec<MoveDocument>,
    /// The mate against the longest defence, from the key on. A later move may not be the only one.
    pub line: Vec<MoveDocument>,
    /// Whether the player chose a move that is no key.
    pub missed: bool,
    /// The move that was played, unless the game ended here.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub played: Option<MoveDocument>,
    /// The game's tags.
    pub tags: BTreeMap<String, String>,
}

impl PuzzleDocument {
    /// A puzzle from a game with these tags.
    pub fn new(puzzle: &Puzzle, tags: &[Tag<'_>], game: Option<usize>) -> Self {
        let mut position = puzzle.position;
        let named = |&value| {
            let san = position.san(value);
            position = position.play(value);
            MoveDocument::from(&NamedMove { value, san })
        };
        let line: Vec<_> = puzzle.line.iter().map(named).collect();
        let here =
            |&value| MoveDocument::from(&NamedMove { value, san: puzzle.position.san(value) });
        Self {
            game,
            ply: puzzle.ply,
            fen: puzzle.position.to_string(),
            mate_in: puzzle.mate_in(),
            key: line[0].clone(),
            keys: puzzle.keys.iter().map(here).collect(),
            line,
            played: puzzle.played.as_ref().map(here),
            missed: puzzle.is_missed(),
            tags: by_name(tags),
        }
    }
}
