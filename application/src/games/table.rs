//! One game while it is locked: keeping it fresh, ruling on it, and acting in it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use checkmate_domain::Color;
use checkmate_domain::hosted::{Action, Decision, Event, HostedGame};
use checkmate_ports::inbound::games::{Change, GameError, GameView};
use checkmate_ports::outbound::game_log::{Append, EventRecord};
use checkmate_ports::outbound::store::StoreError;
use tokio::sync::MutexGuard;

use super::cache::{Entry, Lease};
use super::settings::millis;
use super::{engines, records};

/// How long a call waits for those before it, which a stalled store holds up one by one.
const QUEUE_DEADLINE: Duration = Duration::from_secs(10);
/// How soon a game is looked at again after the store or the pool has failed it.
const RETRY_MS: i64 = 1000;

/// The state that an action is meant for.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    Any,
    Version(u32),
    /// An engine's move holds while the board is the same, whatever was offered meanwhile.
    BoardVersion(u32),
}

/// A locked game. Unlocking it sets its next alarm and starts its engine, so no path can forget to.
pub(super) struct Table<'a> {
    pub lease: &'a Lease,
    pub entry: MutexGuard<'a, Entry>,
    /// Whether the store has confirmed the cached game since it was locked.
    is_fresh: bool,
    /// Whether something failed that must be tried again.
    is_unsettled: bool,
}

impl Lease {
    /// Locks the game's place, which may be empty.
    pub(super) async fn lock(&self) -> Table<'_> {
        let entry = self.slot.entry.lock().await;
        Table { lease: self, entry, is_fresh: false, is_unsettled: false }
    }

    /// Locks the game for a caller, and loads it if need be.
    pub(super) async fn open(&self) -> Result<Table<'_>, GameError> {
        let stalled = |_| StoreError::Unavailable("earlier calls on the game are stalled".into());
        let mut table = tokio::time::timeout(QUEUE_DEADLINE, self.lock()).await.map_err(stalled)?;
        let now_ms = self.host.now_ms();
        table.entry.used_at_ms = now_ms;
        // Another server may have deleted an expired game, and an append would not notice.
        let retention = self.host.parts.settings.retention;
        let has_expired = |game: &HostedGame| {
            retention.is_some_and(|kept| game.changed_at_ms() + millis(kept) <= now_ms)
        };
        if table.entry.game.as_ref().is_none_or(has_expired) {
            table.refresh().await?;
        }
        Ok(table)
    }

    /// Opens the game, reads what other servers have added, and rules on what is due.
    pub(super) async fn open_up_to_date(&self) -> Result<Table<'_>, GameError> {
        // Taken before any wait: a move that arrives in time behind this call, on any server, must
        // not find its flag already down.
        let now_ms = self.host.now_ms();
        let mut table = self.open().await?;
        if !table.is_fresh {
            table.refresh().await?;
        }
        table.settle(now_ms).await?;
        Ok(table)
    }
}

impl Table<'_> {
    pub(super) fn game(&self) -> &HostedGame {
        self.entry.game.as_ref().expect("a table is used only once its game is loaded")
    }

    pub(super) fn view(&self) -> GameView {
        let Lease { id, host, .. } = self.lease;
        GameView::new(id.as_str().to_owned(), self.game().clone(), host.now_ms())
    }

    /// Seats a game whose first event has just been stored.
    pub(super) fn seat(&mut self, game: HostedGame) {
        self.entry.authored = game.board_version();
        self.entry.used_at_ms = game.created_at_ms();
        self.entry.game = Some(game);
        self.is_fresh = true;
    }

    pub(super) async fn act(
        &mut self,
        side: Color,
        action: &Action,
        condition: Condition,
        now_ms: i64,
    ) -> Result<(), GameError> {
        loop {
            self.settle(now_ms).await?;
            match self.decide(side, action, condition, now_ms) {
                Ok(Decision::Unchanged) | Err(_) if !self.is_fresh => self.refresh().await?,
                Ok(decision) => {
                    if self.carry_out(decision).await? {
                        // The action is stored, so a failure from here on is not its caller's.
                        let _ = self.settle(now_ms).await;
                        return Ok(());
                    }
                }
                Err(stale @ GameError::StaleVersion { sent, current }) if sent < current => {
                    let is_repeat = self.was_done_at(sent, side, action).await?;
                    return if is_repeat { Ok(()) } else { Err(stale) };
                }
                Err(refusal) => return Err(refusal),
            }
        }
    }

    fn decide(
        &self,
        side: Color,
        action: &Action,
        condition: Condition,
        now_ms: i64,
    ) -> Result<Decision, GameError> {
        let game = self.game();
        let current = game.version();
        match condition {
            Condition::Version(sent) if sent != current => {
                return Err(GameError::StaleVersion { sent, current });
            }
            Condition::BoardVersion(searched) if searched != game.board_version() => {
                return Ok(Decision::Unchanged);
            }
            _ => {}
        }
        let limit = self.lease.host.parts.settings.max_changes;
        match game.decide(side, action, now_ms)? {
            Decision::Record(event) if current >= limit && event.what.ending().is_none() => {
                Err(GameError::TooLong(limit))
            }
            decision => Ok(decision),
        }
    }

    /// Whether the event that followed `version` is this very action.
    async fn was_done_at(
        &self,
        version: u32,
        side: Color,
        action: &Action,
    ) -> Result<bool, GameError> {
        if version == 0 {
            return Ok(false);
        }
        let (then, later) = self.rewind(version).await?;
        let next = records::event(later.first().ok_or(GameError::NotFound)?, &then)?;
        Ok(then.is_outcome_of(side, action, next.what))
    }

    /// The game as it was at an earlier `version`, from 1, and the records that follow.
    pub(super) async fn rewind(
        &self,
        version: u32,
    ) -> Result<(HostedGame, Vec<EventRecord>), GameError> {
        let Lease { id, host, .. } = self.lease;
        let mut earlier = host.parts.log.read(id.as_str(), 0).await?;
        let later = earlier.split_off(earlier.len().min(version as usize));
        Ok((records::fold(&earlier, &host.parts.variants)?, later))
    }

    /// Stores whatever is due at `now_ms` with no player acting.
    pub(super) async fn settle(&mut self, now_ms: i64) -> Result<(), GameError> {
        while let Some(decision) = self.dead_position().or_else(|| self.game().due(now_ms)) {
            match decision {
                // A ruling can take seconds, and the player may have moved on another server.
                Decision::Forfeit(_) if !self.is_fresh => self.refresh().await?,
                _ => _ = self.carry_out(decision).await?,
            }
        }
        Ok(())
    }

    fn dead_position(&mut self) -> Option<Decision> {
        let game = self.game();
        if game.status().is_over() || self.entry.examined == game.board_version() {
            return None;
        }
        if self.lease.host.parts.judge.is_dead(game.board()) {
            return Some(Decision::Record(game.dead_position()));
        }
        self.entry.examined = game.board_version();
        None
    }

    /// False if another server got there first: the game is then fresh, to be decided on again.
    async fn carry_out(&mut self, decision: Decision) -> Result<bool, GameError> {
        let Lease { id, host, .. } = self.lease;
        let was_unsettled = std::mem::replace(&mut self.is_unsettled, true);
        let event = match decision {
            Decision::Unchanged => None,
            Decision::Record(event) => Some(event),
            Decision::Forfeit(forfeit) => {
                Some(forfeit.rule(host.can_mate(self.game().board(), forfeit.opponent()).await?))
            }
        };
        let mut is_done = true;
        if let Some(event) = event {
            let (version, record) = (self.game().version(), records::record(&event, self.game()));
            is_done = host.parts.log.append(id.as_str(), version, &record).await? == Append::Stored;
            if is_done {
                self.advance(event)?;
                self.entry.authored = self.game().board_version();
                self.is_fresh = true;
            } else {
                self.refresh().await?;
                if self.game().version() == version {
                    let lagging = "the store refused an event, and shows none in its place";
                    return Err(StoreError::Unavailable(lagging.into()).into());
                }
            }
        }
        self.is_unsettled = was_unsettled;
        Ok(is_done)
    }

    /// Reads the log's tail, or all of it for a game that is not loaded.
    pub(super) async fn refresh(&mut self) -> Result<(), GameError> {
        let Lease { id, host, .. } = self.lease;
        // The last known event is read again: without it, a deleted game would look unchanged.
        let from = self.entry.game.as_ref().map_or(0, |game| game.version() - 1);
        let was_unsettled = std::mem::replace(&mut self.is_unsettled, true);
        let tail = host.parts.log.read(id.as_str(), from).await?;
        if tail.is_empty() {
            self.forget();
            return Err(GameError::NotFound);
        }
        if self.entry.game.is_none() {
            self.entry.game = Some(records::fold(&tail, &host.parts.variants)?);
        } else {
            for record in &tail[1..] {
                self.advance(records::event(record, self.game())?)?;
            }
        }
        (self.is_fresh, self.is_unsettled) = (true, was_unsettled);
        Ok(())
    }

    /// Drops a game that the store no longer has, which ends its streams.
    pub(super) fn forget(&mut self) {
        *self.entry = Entry { alarm_ms: self.entry.alarm_ms, ..Entry::default() };
    }

    /// Applies a stored event, and tells the watchers. One that is not keeping up is dropped.
    fn advance(&mut self, event: Event) -> Result<(), GameError> {
        let Entry { game: Some(game), watchers, .. } = &mut *self.entry else {
            return Err(GameError::NotFound);
        };
        let ply = game.board().ply();
        records::apply(game, &event)?;
        if !watchers.is_empty() {
            let change = Arc::new(Change::new(event, game, ply));
            watchers.retain(|watcher| watcher.try_send(Arc::clone(&change)).is_ok());
        }
        Ok(())
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        let Lease { id, host, slot } = self.lease;
        // A failed append may have landed, and a failed ruling is still due: look again soon, but
        // not at once.
        let alarm_ms = if self.is_unsettled && self.entry.game.is_some() {
            Some(host.now_ms() + RETRY_MS)
        } else {
            let takeover_ms = engines::take_turn(self.lease, &mut self.entry);
            let deadline_ms = self.entry.game.as_ref().and_then(HostedGame::deadline_ms);
            takeover_ms.into_iter().chain(deadline_ms).min()
        };
        // An alarm for a retry holds until the store has answered.
        let alarm_ms = match self.is_fresh || self.is_unsettled || self.entry.game.is_none() {
            true => alarm_ms,
            false => alarm_ms.into_iter().chain(self.entry.alarm_ms).min(),
        };
        host.alarms.reset(*id, std::mem::replace(&mut self.entry.alarm_ms, alarm_ms), alarm_ms);
        slot.version.store(self.entry.game.as_ref().map_or(0, HostedGame::version), Relaxed);
    }
}
