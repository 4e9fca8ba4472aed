//! Stepping into a hosted game.

use async_trait::async_trait;
use checkmate_domain::Color;

use super::games::{GameError, GameView};

/// The most characters in an adjudication's note. It must fit in a PGN tag.
pub const MAX_NOTE_LENGTH: usize = 200;

/// By what right a caller steps in. It has no `Debug`, since a token must reach no log.
#[derive(Clone, Copy)]
pub enum Authority<'a> {
    /// It shows this as the game's arbiter's token.
    Token(&'a str),
    /// It runs the server, which the adapter has checked.
    Admin,
}

/// What an arbiter may do. Each call returns once it is stored, and a `version` works as in
/// [`Games::act`](super::games::Games::act).
#[async_trait]
pub trait Arbiter: Send + Sync {
    /// Ends a game as a win for `winner`, or else as a draw.
    async fn adjudicate(
        &self,
        id: &str,
        by: Authority<'_>,
        winner: Option<Color>,
        note: Option<&str>,
        version: Option<u32>,
    ) -> Result<GameView, GameError>;

    /// Ends a game with no result.
    async fn abort(
        &self,
        id: &str,
        by: Authority<'_>,
        version: Option<u32>,
    ) -> Result<GameView, GameError>;

    /// Gives a seat a new token. From then on no server takes the old one.
    async fn reissue(&self, id: &str, by: Authority<'_>, side: Color) -> Result<String, GameError>;

    /// Forgets a game, finished or not.
    async fn delete(&self, id: &str, by: Authority<'_>) -> Result<(), GameError>;
}
