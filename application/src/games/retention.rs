//! Deletes the games that nobody has played in for long, but none whose clock has time left.

use std::collections::HashMap;

use checkmate_ports::outbound::game_log::EventRecord;
use checkmate_ports::outbound::marks::MarkList;
use checkmate_ports::outbound::{StoreError, StoreResult};

use super::host::Host;
use super::outages::Outages;
use super::replay::Replay;
use super::secrets::GameId;
use super::uptime;

const DELETIONS_AT_ONCE: usize = 500;

#[derive(Default)]
pub(super) struct Retention {
    /// The deadline of each idle game that has been spared, so that it is not read every round.
    spared: HashMap<String, i64>,
}

impl Retention {
    /// Deletes the games whose last event, and whose deadline if they have one, came before `before_ms`.
    pub async fn delete_expired(&mut self, host: &Host, before_ms: i64) -> StoreResult<()> {
        self.spared.retain(|_, deadline_ms| *deadline_ms >= before_ms);
        loop {
            let limit = self.spared.len() + DELETIONS_AT_ONCE;
            let (mut idle, mut has_progressed) =
                (host.log.idle_games(before_ms, limit).await?, false);
            idle.sort_unstable();
            for id in idle.iter().filter(|id| !self.spared.contains_key(*id)).collect::<Vec<_>>() {
                if let Some(deadline_ms) = deadline(host, id).await?.filter(|&it| it >= before_ms) {
                    self.spared.insert(id.clone(), deadline_ms);
                // It may have been played in since the list was made, on any server.
                } else if host.log.delete_if_idle(id, before_ms).await? {
                    host.stored.give_back();
                    id.parse().into_iter().for_each(|id| host.creators.release(id));
                } else {
                    continue;
                }
                has_progressed = true;
            }
            if idle.len() < limit {
                self.spared.retain(|id, _| idle.binary_search(id).is_ok());
            }
            if idle.len() < limit || !has_progressed {
                return Ok(());
            }
        }
    }

    pub fn spares(&self, id: GameId) -> bool {
        self.spared.contains_key(id.as_str())
    }
}

/// A game that cannot be read has none.
async fn deadline(host: &Host, id: &str) -> StoreResult<Option<i64>> {
    let log = match host.log.read(id, 0).await {
        Err(StoreError::Corrupt(_)) => return Ok(None),
        log => log?,
    };
    let is_running = log.last().is_some_and(EventRecord::leaves_clock_running);
    let replay = is_running.then(|| Replay::of(&log, &host.variants).ok()).flatten();
    let Some(Replay { mut game, .. }) = replay.flatten() else { return Ok(None) };
    let own = Outages::read(&*host.marks, MarkList::OutagesOf(id)).await?;
    let outages = host.uptime.confirm(None).await?;
    uptime::excuse(&mut game, &outages, &own, host.now_ms());
    Ok(game.deadline_ms())
}
