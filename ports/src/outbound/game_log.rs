//! Games as logs with a conditional append, which makes any number of servers safe without a lock.

use async_trait::async_trait;

use super::StoreResult;

/// Keeps each game's events in order. Ids are short, and hold only ASCII letters and digits.
///
/// Every call ends within the adapter's own deadline, and may be dropped before that.
#[async_trait]
pub trait GameLog: Send + Sync {
    /// Durably stores `event` straight after the event `after`, if the log ends with that very
    /// event, or with none as the first of a new game. The check and the write are one step.
    ///
    /// A length would not do as the condition: after a restore from a backup, a log of the same
    /// length may hold other events. Finding an event with the same `token` in its place counts as
    /// [`Append::Stored`], so a call whose reply was lost can be repeated.
    async fn append(
        &self,
        game: &str,
        after: Option<EventId>,
        event: &EventRecord,
    ) -> StoreResult<Append>;

    /// Puts in the feed that a game's log has reached `length`, after an append that failed and may
    /// have landed. A store that writes its feed in one step with each event has nothing to do.
    async fn announce(&self, game: &str, length: u32) -> StoreResult<()>;

    /// The events from sequence `from` on, including every `append` that has returned on any
    /// server. Empty for an unknown game.
    async fn read(&self, game: &str, from: u32) -> StoreResult<Vec<EventRecord>>;

    /// The games appended to, on any server, since the call that returned `cursor`; with none, the
    /// feed starts now. A change may be reported more than once. The cost depends on the number of
    /// changes, not of games.
    async fn changes(&self, cursor: Option<&FeedCursor>) -> StoreResult<Changes>;

    /// Up to `limit` games whose last event is older than `before_ms`, for retention.
    async fn idle_games(&self, before_ms: i64, limit: usize) -> StoreResult<Vec<String>>;

    /// The time of the latest event of any game. It stands in for the sign of life that a store from
    /// an earlier release lacks, so it is seldom asked, and may read every game.
    async fn last_event_ms(&self) -> StoreResult<Option<i64>>;

    /// Forgets a game if its last event is older than `before_ms`, as any is than `i64::MAX`, and
    /// says whether it did. An append at the same time either saves the game or meets a conflict.
    async fn delete_if_idle(&self, game: &str, before_ms: i64) -> StoreResult<bool>;
}

/// Names one event of a game, and so the whole log up to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId {
    /// Its place in the log, from 0.
    pub sequence: u32,
    /// Its [`token`](EventRecord::token).
    pub token: i64,
}

/// How a conditional append ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Append {
    /// The event is in the log.
    Stored,
    /// Another event has its place, or the log does not end where the caller thought.
    Conflict,
}

/// A place in the feed of changes. Only the store that issued it reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeedCursor(pub String);

/// One reading of the feed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes {
    /// Each changed game, with a length that its log has reached or is about to.
    pub games: Vec<(String, u32)>,
    /// False when the cursor was too old to list everything: reread the games that matter.
    pub complete: bool,
    /// Where the next reading starts.
    pub cursor: FeedCursor,
}

/// One event, flat, as every store keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EventRecord {
    /// What happened, such as `created`, `moved` or `resigned`.
    pub kind: String,
    /// Who acted, or whom a ruling concerns: `white` or `black`.
    pub seat: Option<String>,
    /// The move played, in UCI.
    pub uci: Option<String>,
    /// Text that only the application reads.
    pub detail: Option<String>,
    /// The game's result, on the event that ends it.
    pub result: Option<String>,
    /// When it happened, in milliseconds since 1970.
    pub at_ms: i64,
    /// White's remaining time after the event.
    pub white_ms: Option<i64>,
    /// Black's remaining time after the event.
    pub black_ms: Option<i64>,
    /// Random for each append, so that a retry recognises its own event.
    pub token: i64,
    /// How the game is set up, on the first event alone.
    pub setup: Option<Box<SetupRecord>>,
}

impl EventRecord {
    /// Whether its game is timed, and goes on after it.
    pub fn leaves_clock_running(&self) -> bool {
        self.white_ms.is_some() && self.result.is_none()
    }
}

/// What the first event of a game adds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetupRecord {
    /// The variant's name.
    pub variant: String,
    /// The resolved start position.
    pub fen: String,
    /// `fide` or `online`.
    pub rules: String,
    /// The time control as the API spells it.
    pub time_control: Option<String>,
    /// When a timed game is aborted unless both sides have moved, in milliseconds since 1970.
    pub abort_at_ms: Option<i64>,
    /// Who plays White.
    pub white: SeatRecord,
    /// Who plays Black.
    pub black: SeatRecord,
    /// Whether people who do not know its id may find it.
    pub is_listed: bool,
    /// Its PGN tags. A name is letters, digits and underscores; a value has no control character.
    pub tags: Vec<(String, String)>,
}

/// One side's player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SeatRecord {
    /// The name to show. Any text but control characters.
    pub name: Option<String>,
    /// The SHA-256 of the seat's token, in hexadecimal.
    pub token_hash: Option<String>,
    /// The built-in engine's level, if it has the seat.
    pub engine_level: Option<i64>,
    /// The configured name of a UCI engine, if it has the seat.
    pub engine_name: Option<String>,
}
