//! Finds the times in which nobody could move, so that no clock is charged for them.
//!
//! Each server leaves a sign of life in a store that has had games. One that has been stopped, cut
//! off or held up, or whose system clock has jumped, looks at the last sign of any server. If that
//! is old, it records the gap as an outage before it signs again or rules on a clock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_domain::hosted::HostedGame;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::GameLog;
use checkmate_ports::outbound::marks::{MarkList, MarkStore};
use checkmate_ports::outbound::time::Time;

use super::outages::Outages;

pub(super) const SIGN_EVERY_MS: i64 = 1000;
/// More than servers' clocks differ by. A sign that is this much older than a server's own last one
/// comes from a backup.
const GREATEST_SKEW_MS: i64 = 10_000;

const SIGN_OF_LIFE: &str = "sign of life";
/// It tells the other servers to read the outages again.
const LAST_OUTAGE: &str = "outage";

pub(super) struct Uptime {
    store: Arc<dyn MarkStore>,
    log: Arc<dyn GameLog>,
    time: Arc<dyn Time>,
    /// How late a sign may be.
    leeway_ms: i64,
    signing: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    outages: Arc<Outages>,
    last_outage_ms: Option<i64>,
    /// This server's last sign that was confirmed.
    signed_ms: Option<i64>,
    /// When it last found the store with no sign, and no games from before there were signs.
    looked_ms: Option<i64>,
    /// Its last sign that may have landed.
    sent_ms: Option<i64>,
    /// Whether the store has failed it since.
    has_failed: bool,
}

impl Uptime {
    pub fn new(
        store: Arc<dyn MarkStore>,
        log: Arc<dyn GameLog>,
        time: Arc<dyn Time>,
        leeway_ms: i64,
    ) -> Self {
        Self { store, log, time, leeway_ms, signing: Default::default(), state: Mutex::default() }
    }

    pub fn outages(&self) -> Arc<Outages> {
        Arc::clone(&self.state().outages)
    }

    /// A call on a game has failed.
    pub fn note_failure(&self) {
        self.state().has_failed = true;
    }

    /// Gives the outages once they are known: all those before `moment_ms` if there is one, as a
    /// ruling needs, and otherwise as far as this server has had reason to look.
    pub async fn confirm(&self, moment_ms: Option<i64>) -> StoreResult<Arc<Outages>> {
        if !self.is_confirmed(moment_ms) {
            let _turn = self.signing.lock().await;
            // A sign that was held up leaves a gap, which the second finds.
            for _ in 0..2 {
                if !self.is_confirmed(moment_ms) {
                    self.sign_in_turn(true).await?;
                }
            }
        }
        Ok(self.outages())
    }

    /// Leaves a sign of life, unless the store has never needed one.
    pub async fn sign(&self) -> StoreResult<()> {
        let _turn = self.signing.lock().await;
        self.sign_in_turn(false).await
    }

    fn is_confirmed(&self, moment_ms: Option<i64>) -> bool {
        let (now_ms, state) = (self.time.now_ms(), self.state());
        state.signed_ms.is_some()
            && !self.is_interrupted(&state, now_ms)
            && moment_ms <= state.signed_ms
    }

    fn is_interrupted(&self, state: &State, now_ms: i64) -> bool {
        let is_untimely =
            |at_ms: i64| (now_ms - at_ms - SIGN_EVERY_MS).max(at_ms - now_ms) > self.leeway_ms;
        state.has_failed || state.signed_ms.or(state.looked_ms).is_none_or(is_untimely)
    }

    /// The store's marks. If it is from an earlier release, its last event stands in for a sign.
    async fn latest(&self) -> StoreResult<Latest> {
        let mut latest = Latest::read(&*self.store).await?;
        if latest.sign_ms.is_none() && self.state().looked_ms.is_none() {
            latest.sign_ms = self.log.last_event_ms().await?;
        }
        if latest.sign_ms.is_none() {
            self.state().looked_ms = Some(self.time.now_ms());
        }
        Ok(latest)
    }

    async fn sign_in_turn(&self, is_needed: bool) -> StoreResult<()> {
        let latest = self.latest().await;
        if !is_needed && latest.as_ref().is_ok_and(|latest| latest.sign_ms.is_none()) {
            return Ok(());
        }
        let signed = async {
            let Latest { sign_ms, mut outage_ms } = latest?;
            let now_ms = self.time.now_ms();
            if let Some(sign_ms) = sign_ms.filter(|&sign_ms| self.is_gap(sign_ms, now_ms)) {
                Outages::record(&*self.store, MarkList::Outages, &(sign_ms..now_ms)).await?;
                self.store.set_mark(MarkList::Latest, LAST_OUTAGE, now_ms).await?;
                outage_ms = Some(now_ms);
                let seconds = (now_ms - sign_ms) as f64 / 1000.0;
                tracing::info!(
                    seconds,
                    "no server took moves for a time, for which no clock is charged"
                );
            }
            // The system clock has been set back. Every clock would stand until the outage's end came again.
            if outage_ms.is_some_and(|end_ms| end_ms - now_ms > GREATEST_SKEW_MS) {
                Outages::end_all_by(&*self.store, now_ms).await?;
                self.store.set_mark(MarkList::Latest, LAST_OUTAGE, now_ms).await?;
                outage_ms = Some(now_ms);
            }
            if outage_ms != self.state().last_outage_ms {
                let outages = Outages::read(&*self.store, MarkList::Outages).await?;
                let mut state = self.state();
                (state.outages, state.last_outage_ms) = (outages.into(), outage_ms);
            }
            self.state().sent_ms = Some(now_ms);
            Latest::sign(&*self.store, now_ms).await.map(|()| now_ms)
        };
        let signed = signed.await;
        let (now_ms, mut state) = (self.time.now_ms(), self.state());
        state.has_failed = !signed.as_ref().is_ok_and(|at_ms| now_ms - at_ms <= self.leeway_ms);
        state.signed_ms = Some(signed?);
        Ok(())
    }

    /// Whether nobody could move since the store's last sign.
    fn is_gap(&self, sign_ms: i64, now_ms: i64) -> bool {
        let state = self.state();
        let own_ms = state.signed_ms;
        let is_own = [own_ms, state.sent_ms].contains(&Some(sign_ms));
        let is_restored = own_ms.is_some_and(|own_ms| own_ms - sign_ms > GREATEST_SKEW_MS);
        let is_alone = is_own || now_ms - sign_ms > SIGN_EVERY_MS * 3 / 2;
        sign_ms < now_ms && (is_restored || is_alone && self.is_interrupted(&state, now_ms))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// When a store last had a sign of life, and when its last outage ended.
pub(crate) struct Latest {
    pub sign_ms: Option<i64>,
    outage_ms: Option<i64>,
}

impl Latest {
    pub async fn read(store: &dyn MarkStore) -> StoreResult<Self> {
        let marks = store.marks(MarkList::Latest, None).await?.items;
        let find = |name| marks.iter().find(|mark| mark.0 == name).map(|mark| mark.1);
        Ok(Self { sign_ms: find(SIGN_OF_LIFE), outage_ms: find(LAST_OUTAGE) })
    }

    /// Whether a server seems to be running on the store.
    fn has_server(&self, now_ms: i64) -> bool {
        self.sign_ms.is_some_and(|sign_ms| now_ms - sign_ms <= 3 * SIGN_EVERY_MS)
    }

    pub async fn sign(store: &dyn MarkStore, now_ms: i64) -> StoreResult<()> {
        store.set_mark(MarkList::Latest, SIGN_OF_LIFE, now_ms).await
    }
}

/// A store's outages for a reader that is no server, with one that may be going on.
pub(super) async fn outages_until(store: &dyn MarkStore, now_ms: i64) -> StoreResult<Outages> {
    let (latest, outages) =
        (Latest::read(store).await?, Outages::read(store, MarkList::Outages).await?);
    Ok(match latest.sign_ms.filter(|_| !latest.has_server(now_ms)) {
        Some(sign_ms) => outages.with(sign_ms..now_ms),
        None => outages,
    })
}

/// Charges `game` for none of the store's `outages` before `now_ms`, nor for its `own`.
pub(super) fn excuse(game: &mut HostedGame, outages: &Outages, own: &Outages, now_ms: i64) {
    game.excuse(|since_ms| {
        outages.of_game(own, since_ms..now_ms).map(|it| it.end - it.start).sum()
    });
}
