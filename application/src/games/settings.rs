use std::time::Duration;

/// The limits of one server.
#[derive(Clone, Debug)]
pub struct Settings {
    /// No game is created while this many are cached. Those that exist may fill twice as much, so
    /// that a full server can still take over another's.
    pub max_games: usize,
    /// How many games the store may hold, if it is this server's own memory.
    pub max_stored_games: Option<usize>,
    /// How many streams may be open.
    pub max_watchers: usize,
    /// How many changes a watcher may fall behind before it is dropped.
    pub watcher_backlog: usize,
    /// No game against an engine is created while this many searches run or wait.
    pub max_searches: usize,
    /// The longest that an engine thinks about a move.
    pub think_time: Duration,
    /// How many characters a player's name may have.
    pub max_name_length: usize,
    /// The version beyond which a game can only be ended.
    pub max_changes: u32,
    /// How long both sides of a timed game have for their first moves.
    pub start_within: Duration,
    /// How long a game that nobody plays or watches stays in the cache.
    pub cache_time: Duration,
    /// How late this server's sign of life may be, before the delay counts as an outage.
    pub leeway: Duration,
    /// How long a game is kept after its last change, or after its clock has run out, if not for ever.
    pub retention: Option<Duration>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_games: 100_000,
            max_stored_games: None,
            max_watchers: 20_000,
            watcher_backlog: 256,
            max_searches: 64,
            think_time: Duration::from_secs(1),
            max_name_length: 64,
            max_changes: checkmate_domain::MAX_PLIES as u32,
            start_within: Duration::from_secs(600),
            cache_time: Duration::from_secs(300),
            leeway: Duration::from_millis(1500),
            retention: None,
        }
    }
}

impl Settings {
    /// The pause between two rounds of evicting and deleting games.
    pub(super) fn tidy_ms(&self) -> i64 {
        let shortest = self.retention.map_or(self.cache_time, |kept| kept.min(self.cache_time));
        (millis(shortest) / 2).clamp(200, 30_000)
    }
}

pub(super) fn millis(duration: Duration) -> i64 {
    // Capped, so that adding it to a time of day cannot overflow.
    duration.as_millis().min(1 << 50) as i64
}
