//! Does what `next` says: calls the store, tells the watchers, and starts searches and alarms.

use std::sync::Arc;
use std::time::Duration;

use checkmate_domain::hosted::{Forfeit, HostedGame};
use checkmate_ports::inbound::games::{EventReport, GameError, WatcherMessage};
use checkmate_ports::outbound::game_log::{Append, EventId};
use checkmate_ports::outbound::marks::MarkList;
use checkmate_ports::outbound::{StoreError, StoreResult};
use tokio::sync::{MutexGuard, mpsc, oneshot};
use tokio::time::{Instant, timeout, timeout_at};

use super::cache::{Lease, Locked};
use super::host::Host;
use super::intent::{Actor, Intent};
use super::next::{self, Goal, Outcome, Step};
use super::outages::Outages;
use super::state::{CachedGame, Freshness, GameCopy, LastAppend, Notice, RETRY_MS, Ruling};
use super::thinking::Turn;
use super::{records, uptime};

/// How long a call waits for those before it, which a stalled store holds up one by one.
const QUEUE_DEADLINE: Duration = Duration::from_secs(10);
/// How long a reader waits for a ruling, before it is told that the result is pending.
const READERS_PATIENCE: Duration = Duration::from_secs(3);

/// One game of one server. Its calls must run to their end, so that what is stored is also told.
#[derive(Clone)]
pub(super) struct Driver {
    pub host: Arc<Host>,
    pub lease: Lease,
}

impl Driver {
    /// Locks the game for a new call.
    pub async fn lock(&self) -> MutexGuard<'_, Locked> {
        let mut locked = self.lease.slot.locked.lock().await;
        locked.cached.begin_call();
        locked
    }

    /// The same, for a caller that is waiting for an answer.
    pub async fn lock_in_time(&self) -> StoreResult<MutexGuard<'_, Locked>> {
        let stalled = |_| StoreError::Unavailable("earlier calls on the game are stalled".into());
        timeout(QUEUE_DEADLINE, self.lock()).await.map_err(stalled)
    }

    /// Locks the game as it stands, after a short wait for any ruling.
    pub async fn look(&self) -> Result<MutexGuard<'_, Locked>, GameError> {
        // Taken before any wait: a move that arrives in time behind this call, on any server, must
        // not find its flag already down.
        let (now_ms, deadline) = (self.host.now_ms(), Instant::now() + READERS_PATIENCE);
        loop {
            let mut locked = self.lock_in_time().await?;
            let outcome = self.pursue(&mut locked, Goal::Look, now_ms).await?;
            if outcome == Outcome::Done || Instant::now() >= deadline {
                return Ok(locked);
            }
            self.await_ruling(locked, deadline).await;
        }
    }

    /// Unlocks the game until its ruling has come, or until `deadline`.
    pub async fn await_ruling(&self, locked: MutexGuard<'_, Locked>, deadline: Instant) {
        let ruled = self.lease.slot.ruled.notified();
        drop(locked);
        let _ = timeout_at(deadline, ruled).await;
    }

    /// Takes steps until `goal` is met or has failed, and then sees to the game's duties.
    pub async fn pursue(
        &self,
        locked: &mut Locked,
        mut goal: Goal<'_>,
        now_ms: i64,
    ) -> Result<Outcome, GameError> {
        let mut is_stored = false;
        let outcome = loop {
            if let Err(error) = self.confirm_outages(&mut locked.cached, now_ms).await {
                break Err(self.failed(locked, error, false).into());
            }
            let step = match next::step(&locked.cached, goal, now_ms, &self.host.settings) {
                Step::Finish(outcome) => break outcome,
                step => step,
            };
            match self.take(&step, goal.note(), locked).await {
                Ok(Some(Append::Stored)) if matches!(step, Step::Append { is_goal: true, .. }) => {
                    (goal, is_stored) = (Goal::Look, true);
                }
                Ok(_) => {}
                Err(error) => {
                    let was_append = matches!(step, Step::Append { .. });
                    break Err(self.failed(locked, error, was_append).into());
                }
            }
        };
        self.see_to_duties(locked);
        // Once the action is stored, a failure is not its caller's.
        if is_stored { Ok(Outcome::Done) } else { outcome }
    }

    /// Takes the outages before `now_ms` off the game's clock. No flag falls until the store has
    /// shown that it was up.
    async fn confirm_outages(&self, cached: &mut CachedGame, now_ms: i64) -> StoreResult<()> {
        let has_deadline = |copy: &&mut GameCopy| copy.replay.game.deadline_ms().is_some();
        let Some(copy) = cached.copy_mut().filter(has_deadline) else { return Ok(()) };
        if copy.own_outages.is_none() {
            let list = MarkList::OutagesOf(self.lease.id.as_str());
            copy.own_outages = Some(Outages::read(&*self.host.marks, list).await?);
        }
        self.excuse(copy, now_ms);
        let passed_ms = copy.replay.game.deadline_ms().filter(|&deadline_ms| deadline_ms <= now_ms);
        self.host.uptime.confirm(passed_ms).await?;
        self.excuse(copy, now_ms);
        Ok(())
    }

    fn excuse(&self, copy: &mut GameCopy, now_ms: i64) {
        if let Some(own) = &copy.own_outages {
            uptime::excuse(&mut copy.replay.game, &self.host.uptime.outages(), own, now_ms);
        }
    }

    fn failed(&self, locked: &mut Locked, error: StoreError, was_append: bool) -> StoreError {
        if let Some(copy) = locked.cached.copy_mut() {
            copy.failed(was_append, self.host.now_ms());
        }
        if error.is_outage() {
            self.host.uptime.note_failure();
        }
        error
    }

    /// Takes one step. Of an append, it says how that ended.
    async fn take(
        &self,
        step: &Step,
        note: Option<&str>,
        locked: &mut Locked,
    ) -> StoreResult<Option<Append>> {
        let (host, id) = (&self.host, self.lease.id.as_str());
        let Locked { cached, watchers, .. } = locked;
        let mut tell = |notice: Notice<'_>| self.tell(watchers, notice);
        match (step, cached.copy_mut()) {
            (Step::ReadTail, Some(copy)) => {
                let tail = host.log.read(id, copy.replay.last.sequence).await?;
                copy.read_tail(&tail, self.host.now_ms(), &mut tell)?;
            }
            (Step::Append { event, .. }, Some(copy)) => {
                let record = records::record(event, note, &copy.replay.game);
                let append = host.log.append(id, Some(copy.replay.last), &record).await?;
                match append {
                    Append::Stored => copy.stored(&record, &mut tell)?,
                    Append::Conflict => copy.freshness = Freshness::Behind,
                }
                return Ok(Some(append));
            }
            (Step::Announce, Some(copy)) => {
                host.log.announce(id, copy.replay.game.version()).await?;
                copy.last_append = LastAppend::Settled;
            }
            (Step::Examine, Some(copy)) => {
                copy.is_dead = Some(host.judge.is_dead(copy.replay.game.game()));
            }
            (&Step::AskRuling(forfeit), Some(copy)) => {
                copy.ruling = Ruling::Awaited(forfeit);
                self.start_ruling(forfeit, &copy.replay.game, copy.replay.last);
            }
            // `ReadAll`, which is also all that can be done with no copy.
            _ => {
                let log = host.log.read(id, 0).await?;
                cached.read_all(&log, &host.variants, &mut tell)?;
            }
        }
        Ok(None)
    }

    /// Deletes the game from the store, and ends whatever this server does for it.
    pub async fn delete(&self, locked: &mut Locked) -> StoreResult<()> {
        let (host, id) = (&self.host, self.lease.id.as_str());
        let deleted = async {
            // So that no import brings it back. Nothing is imported into a server's own memory.
            if host.settings.max_stored_games.is_none() {
                host.marks.set_mark(MarkList::Deletions, id, host.now_ms()).await?;
            }
            host.log.delete_if_idle(id, i64::MAX).await
        };
        let deleted = deleted.await;
        if deleted.is_ok() {
            self.host.stored.give_back();
            locked.cached = CachedGame::Absent;
            self.tell(&mut locked.watchers, Notice::Deleted);
        } else if let Some(copy) = locked.cached.copy_mut() {
            copy.failed(false, self.host.now_ms());
        }
        self.see_to_duties(locked);
        deleted.map(drop)
    }

    /// A watcher that is not keeping up is dropped.
    fn tell(&self, watchers: &mut Vec<mpsc::Sender<WatcherMessage>>, notice: Notice<'_>) {
        let message = match notice {
            _ if watchers.is_empty() => return,
            Notice::Deleted => return watchers.clear(),
            Notice::Event { event, game, ply_before } => {
                let opening = self.host.openings.of(game.game());
                WatcherMessage::Change(Arc::new(EventReport::new(event, game, ply_before, opening)))
            }
            Notice::Reloaded(game) => {
                WatcherMessage::State(self.host.view_of(self.lease.id, game, false).into())
            }
        };
        watchers.retain(|watcher| watcher.try_send(message.clone()).is_ok());
    }

    fn see_to_duties(&self, locked: &mut Locked) {
        let now_ms = self.host.now_ms();
        if let Some(copy) =
            locked.cached.copy_mut().filter(|it| it.replay.game.deadline_ms().is_some())
        {
            self.excuse(copy, now_ms);
            let excused_ms = copy.replay.game.excused_ms();
            if std::mem::replace(&mut copy.told_excused_ms, excused_ms) != excused_ms {
                self.tell(&mut locked.watchers, Notice::Reloaded(&copy.replay.game));
            }
        }
        let copy = locked.cached.copy();
        let duties = next::duties(&locked.cached, now_ms, &self.host.settings);
        self.host.alarms.set(self.lease.id, duties.alarm_ms);
        self.host.creators.update(self.lease.id, &locked.cached);

        let running = locked.search.take();
        locked.search = copy.filter(|_| duties.search && !self.host.is_stopping()).map(|copy| {
            let running = running.filter(|(board, _)| *board == copy.replay.board_token);
            running.unwrap_or_else(|| (copy.replay.board_token, self.start_engine(copy)))
        });
        if !copy.is_some_and(|copy| matches!(copy.ruling, Ruling::Awaited(_))) {
            self.lease.slot.ruled.notify_waiters();
        }
        self.lease.update_metadata(|metadata| {
            metadata.keep = duties.keep;
            metadata.version = copy.map_or(0, |copy| copy.replay.game.version());
            metadata.changed_at_ms = copy.map_or(now_ms, |copy| copy.replay.game.changed_at_ms());
            if copy.is_some_and(|copy| copy.freshness == Freshness::Confirmed) {
                metadata.confirmed_at_ms = now_ms;
            }
        });
    }

    /// Searches without the lock, for as long as it takes, and then has the result stored.
    fn start_ruling(&self, forfeit: Forfeit, game: &HostedGame, asked_at: EventId) {
        let (driver, position) = (self.clone(), Arc::from(game.game().boxed_clone()));
        tokio::spawn(async move {
            let can_mate = loop {
                match driver.host.rulings.can_mate(&position, forfeit.opponent()).await {
                    Some(can_mate) => break can_mate,
                    None => driver.host.pause(RETRY_MS).await,
                }
            };
            let now_ms = driver.host.now_ms();
            let mut locked = driver.lock().await;
            if let Some(copy) = locked.cached.copy_mut() {
                copy.ruled(asked_at, forfeit, can_mate);
            }
            driver.pursue_unasked(&mut locked, Goal::Look, now_ms).await;
        });
    }

    /// Has the engine think and then move, unless the sender is dropped first.
    fn start_engine(&self, copy: &GameCopy) -> oneshot::Sender<()> {
        let (driver, board_token) = (self.clone(), copy.replay.board_token);
        let turn = Turn::new(&self.host, &copy.replay.game);
        let (keep_going, mut called_off) = oneshot::channel();
        tokio::spawn(async move {
            let action = tokio::select! {
                action = turn.think(driver.lease.id) => action,
                _ = &mut called_off => return,
            };
            let now_ms = driver.host.now_ms();
            let mut locked = driver.lock().await;
            let is_wanted = called_off.try_recv() == Err(oneshot::error::TryRecvError::Empty);
            if is_wanted && !driver.host.is_stopping() {
                locked.search = None;
                driver.lease.update_metadata(|metadata| metadata.used_at_ms = now_ms);
                let intent = Intent::new(Actor::Engine { board_token, action }, None);
                driver.pursue_unasked(&mut locked, Goal::Act(&intent), now_ms).await;
            }
        });
        keep_going
    }

    /// Nobody is told of a failure here, and an alarm takes the game up again.
    pub async fn pursue_unasked(&self, locked: &mut Locked, goal: Goal<'_>, now_ms: i64) {
        if let Err(error) = self.pursue(locked, goal, now_ms).await {
            tracing::debug!(game = self.lease.id.as_str(), %error, "cannot see to a game for now");
        }
    }
}
