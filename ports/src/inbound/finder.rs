//! Finding hosted games by status, player and event.

use async_trait::async_trait;

use super::games::{GameError, GameView};
use crate::outbound::StoreError;

/// The most games that a page may be asked for.
pub const MAX_PAGE: usize = 100;

/// Lists games, newest first.
#[async_trait]
pub trait GameFinder: Send + Sync {
    /// The matches among the next `limit` candidates, from the newest or from the `cursor` that a
    /// page gave. The cost depends on `limit`, and not on the number of games.
    async fn find(
        &self,
        filter: &GameFilter,
        cursor: Option<&str>,
        limit: usize,
    ) -> Result<GamePage, GameError>;
}

/// Which games to find. By default, every listed game.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    /// Only those that are over, or only those in play.
    pub is_over: Option<bool>,
    /// Only those with a player of this name, whatever its letter case and accents.
    pub player: Option<String>,
    /// Only those with this `Event` tag, whatever its letter case and accents.
    pub event: Option<String>,
    /// The private games too. An id is a game's only secret, so this is for the store's owner.
    pub includes_private: bool,
}

/// One page of matches.
#[derive(Clone, Debug, Default)]
pub struct GamePage {
    /// The games. There may be fewer than were asked for, or none, before the end too.
    pub games: Vec<GameView>,
    /// The id of each game whose log cannot be read, and why.
    pub unreadable: Vec<(String, StoreError)>,
    /// Where the next page starts, unless this is the last.
    pub next: Option<String>,
}
