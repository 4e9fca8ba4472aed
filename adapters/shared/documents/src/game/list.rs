//! The games that a search found.

use std::collections::BTreeMap;

use checkmate_domain::Color;
use checkmate_ports::inbound::finder::GamePage;
use checkmate_ports::inbound::games::GameView;
use serde::Serialize;

use super::rfc3339;
use super::state::SeatDocument;
use crate::notes::WarningDocument;
use crate::position::StatusName;

/// One page of games, newest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "GameList", example))]
pub struct GameListDocument {
    /// There may be fewer than `limit`, or none, before the last page too.
    pub games: Vec<GameSummaryDocument>,
    /// The `cursor` of the next page, or null on the last.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub next: Option<String>,
    /// Unknown parameters, and games that cannot be read. Left out if empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", oai(default, skip_serializing_if_is_empty))]
    pub warnings: Vec<WarningDocument>,
}

/// A game in a list. Each field is as in the whole game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "GameSummary"))]
pub struct GameSummaryDocument {
    /// Its id.
    pub id: String,
    /// Who plays White.
    pub white: SeatDocument,
    /// Who plays Black.
    pub black: SeatDocument,
    /// Whether play goes on, and if not, why.
    pub status: StatusName,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// How many moves stand, counting each side's.
    pub ply: usize,
    /// The position.
    pub fen: String,
    /// The variant's name.
    pub variant: String,
    /// In seconds, such as `300+2`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub time_control: Option<String>,
    /// When it was created.
    pub created_at: String,
    /// Whether `GET /games` shows it.
    pub listed: bool,
    /// The PGN tags that its creator gave it.
    pub tags: BTreeMap<String, String>,
}

impl From<&GamePage> for GameListDocument {
    fn from(page: &GamePage) -> Self {
        let warning = |(id, error): &(String, _)| {
            WarningDocument::new("unreadable_game", format!("The game {id} was left out: {error}."))
        };
        Self {
            games: page.games.iter().map(Into::into).collect(),
            next: page.next.clone(),
            warnings: page.unreadable.iter().map(warning).collect(),
        }
    }
}

impl From<&GameView> for GameSummaryDocument {
    fn from(GameView { id, game, .. }: &GameView) -> Self {
        let (terms, board) = (game.terms(), game.game());
        Self {
            id: id.clone(),
            white: terms.seat(Color::White).into(),
            black: terms.seat(Color::Black).into(),
            status: game.status().into(),
            result: game.status().result().to_owned(),
            ply: board.ply(),
            fen: board.fen(),
            variant: board.variant_name().to_owned(),
            time_control: terms.time_control.as_ref().map(ToString::to_string),
            created_at: rfc3339(game.created_at_ms()),
            listed: terms.is_listed,
            tags: terms.tags.iter().cloned().collect(),
        }
    }
}
