//! Hosting games: creating, playing and watching them.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use checkmate_analysis::opening::Opening;
use checkmate_domain::hosted::{
    Action, DrawRules, EngineChoice, Event, HostedGame, LiveState, PlayedMove, Refusal, TimeControl,
};
use checkmate_domain::{Color, PositionError, Warning};
use futures_util::stream::BoxStream;

use super::referee::{PositionReport, PositionSummary};
use crate::outbound::StoreError;

/// The authority on hosted games. No answer is older than the call, whichever server took the
/// last action.
#[async_trait]
pub trait Games: Send + Sync {
    /// Starts a game.
    async fn create(&self, request: NewGame) -> Result<CreatedGame, GameError>;

    /// How long until waiting alone makes room, for a game that was refused as
    /// [`AtCapacity`](GameError::AtCapacity). Nothing, if that may be at any moment.
    async fn room_in(&self) -> Option<Duration>;

    /// A game as it stands.
    async fn game(&self, id: &str) -> Result<GameView, GameError>;

    /// The seat that `token` holds in a game.
    async fn seat(&self, id: &str, token: &str) -> Result<Color, GameError>;

    /// Takes `action` for the seat that `token` holds, and returns once it is stored.
    ///
    /// With a `version`, it applies to that version alone, and repeating it changes nothing.
    async fn act(
        &self,
        id: &str,
        token: &str,
        action: Action,
        version: Option<u32>,
    ) -> Result<GameView, GameError>;

    /// Gives a code with which one guest can join the seat that `token` holds. Any earlier code for
    /// that seat is void.
    async fn invite(&self, id: &str, token: &str) -> Result<String, GameError>;

    /// Uses a code up, and gives its seat with a token for that. A call with the same secret `nonce`
    /// gives them again.
    async fn join(
        &self,
        id: &str,
        code: &str,
        nonce: Option<&str>,
    ) -> Result<(Color, String), GameError>;

    /// The game's state, then each change in order. For a watcher that has `seen` a recent version,
    /// the changes since then stand in for the state.
    ///
    /// A state comes again if the store has gone back to an earlier version of the game, or an
    /// outage has been taken off its clock.
    /// The stream ends if the watcher falls too far behind, or the game is deleted.
    async fn watch(&self, id: &str, seen: Option<u32>) -> Result<WatcherMessages, GameError>;

    /// The engines that can take a seat.
    fn engines(&self) -> Vec<EngineOffer>;

    /// What this server is busy with.
    fn activity(&self) -> GameActivity;
}

/// The game to create. By default it is standard chess between two people, with no clock.
#[derive(Clone, Debug, Default)]
pub struct NewGame {
    /// The variant's name.
    pub variant: Option<String>,
    /// The position to start from.
    pub fen: Option<String>,
    /// The number of a Chess960 starting position.
    pub chess960: Option<u32>,
    /// The clock.
    pub time_control: Option<TimeControl>,
    /// How a repetition or fifty quiet moves end the game.
    pub rules: DrawRules,
    /// White's seat and Black's.
    pub seats: [NewSeat; 2],
    /// Whether people who do not know its id may find it.
    pub is_listed: bool,
    /// PGN tags, such as `Event` and `Round`, as names and values.
    pub tags: Vec<(String, String)>,
    /// Who asks for it, if they may have only so many games.
    pub creator: Option<Creator>,
}

/// Someone who may have only so many unfinished games from one server.
#[derive(Clone, Debug)]
pub struct Creator {
    /// Tells them from others. It is not stored.
    pub name: String,
    /// How many.
    pub max_games: usize,
}

/// Who takes a seat.
#[derive(Clone, Debug, Default)]
pub struct NewSeat {
    /// The name to show.
    pub name: Option<String>,
    /// The engine that plays it, in place of a person.
    pub engine: Option<EngineChoice>,
}

/// The built-in engine's level when none is asked for.
pub const DEFAULT_LEVEL: u8 = 3;

/// A new game. It has no `Debug`, since its tokens must reach no log.
pub struct CreatedGame {
    /// The game.
    pub view: GameView,
    /// White's token and Black's; an engine has none. They cannot be had again.
    pub tokens: [Option<String>; 2],
    /// The [`Arbiter`](super::arbiter::Arbiter)'s token.
    pub arbiter_token: String,
    /// What is odd about the starting position.
    pub warnings: Vec<Warning>,
}

/// A copy of a game at one moment.
#[derive(Clone, Debug)]
pub struct GameView {
    /// The game's id.
    pub id: String,
    /// The game.
    pub game: HostedGame,
    /// The moment, for reading its clock.
    pub now_ms: i64,
    /// Whether a resignation or a fallen flag has ended play, and its ruling is still to come.
    pub is_result_pending: bool,
    /// Its last named position.
    pub opening: Option<Opening>,
}

impl GameView {
    /// The position after the first `ply` of the moves that stand, if there are so many.
    pub fn position_after(&self, ply: usize) -> Option<PositionReport> {
        let mut game = self.game.game().boxed_clone();
        (0..game.ply().checked_sub(ply)?).for_each(|_| _ = game.undo());
        Some(PositionReport::new(&*game, game.status(), Vec::new()))
    }
}

/// What a watcher receives.
pub type WatcherMessages = BoxStream<'static, WatcherMessage>;

/// One message to a watcher.
#[derive(Clone, Debug)]
pub enum WatcherMessage {
    /// The whole game.
    State(Box<GameView>),
    /// One event, shared by all of the game's watchers.
    Change(Arc<EventReport>),
}

/// One event, with all that a watcher needs to follow it.
#[derive(Debug)]
pub struct EventReport {
    /// The event.
    pub event: Event,
    /// The position after it.
    pub summary: PositionSummary,
    /// The clock, the offers and the rest after it.
    pub live_state: LiveState,
    /// The moves that it added: one for a move, and up to two for a redo.
    pub new_moves: Vec<PlayedMove>,
    /// The last named position after it.
    pub opening: Option<Opening>,
}

impl EventReport {
    /// Describes `event`, which has just taken `game` on from `ply_before`.
    pub fn new(
        event: Event,
        game: &HostedGame,
        ply_before: usize,
        opening: Option<Opening>,
    ) -> Self {
        Self {
            event,
            summary: PositionSummary::hosted(game.game(), game.status()),
            live_state: game.live_state(event.at_ms),
            new_moves: game.moves_from(ply_before),
            opening,
        }
    }
}

/// An engine that can take a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOffer {
    /// How to ask for it.
    pub choice: EngineChoice,
    /// The names of the variants that it plays.
    pub variants: Vec<&'static str>,
}

/// What one server is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameActivity {
    /// The games in its cache.
    pub games: usize,
    /// The open streams.
    pub watchers: usize,
    /// The engine searches that run or wait.
    pub searches: usize,
}

/// Why a call was refused. After `Store` or `AtCapacity`, an action may take effect all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    /// There is no such game.
    #[error("There is no game with this id. It may have expired.")]
    NotFound,
    /// The token belongs to neither seat.
    #[error("The token belongs to no seat of this game.")]
    WrongToken,
    /// The code is that of no open invitation.
    #[error("The invitation has been used or replaced, or its code is incomplete.")]
    WrongCode,
    /// The token is not the arbiter's.
    #[error("The token is not that of this game's arbiter.")]
    NotArbiter,
    /// The creator has as many unfinished games as it may.
    #[error("You are at your limit of unfinished games, which is {limit}.")]
    TooManyGames {
        /// How many it may have.
        limit: usize,
        /// How long until one ends or expires with nobody playing, if any will.
        room_in: Option<Duration>,
    },
    /// The game cannot be set up as asked.
    #[error("{0}")]
    BadRequest(String),
    /// The starting position cannot be used.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The rules do not allow the action.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The action was meant for another version.
    #[error("The action is for version {sent}, but the game is at version {current}.")]
    StaleVersion {
        /// The version that came with the action.
        sent: u32,
        /// The game's version.
        current: u32,
    },
    /// The game has had this many events, which is the limit.
    #[error("The game has reached the limit of {0} changes. It can now only be ended.")]
    TooLong(u32),
    /// The server is at one of its limits.
    #[error("{0}")]
    AtCapacity(String),
    /// The store failed. An action may have been stored all the same.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The server is at fault.
    #[error("{0}")]
    Internal(String),
}
