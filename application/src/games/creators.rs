//! The unfinished games of each creator that has a limit, as far as this server knows.
//!
//! It has an entry for each such game, and none for a creator with no games.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_ports::inbound::games::Creator;

use super::secrets::GameId;
use super::state::CachedGame;

#[derive(Default)]
pub(super) struct Creators(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    games: HashMap<GameId, (Arc<str>, Unfinished)>,
    creators: HashMap<Arc<str>, Account>,
}

#[derive(Default)]
struct Account {
    /// The game that was checked longest ago comes first.
    games: VecDeque<GameId>,
    checked_at_ms: i64,
}

/// A game as it was last seen.
#[derive(Clone, Copy)]
pub(super) struct Unfinished {
    /// Nothing while it is being created.
    pub version: Option<u32>,
    pub changed_at_ms: i64,
    /// When it is aborted or a flag falls, unless somebody moves.
    pub deadline_ms: Option<i64>,
}

impl Creators {
    /// Counts a game that is about to be created, if `creator` has room for it.
    pub fn admit(&self, creator: &Creator, id: GameId, now_ms: i64) -> bool {
        let mut ledger = self.ledger();
        let held = ledger.creators.get(creator.name.as_str()).map_or(0, |it| it.games.len());
        if held >= creator.max_games {
            return false;
        }
        let name = Arc::<str>::from(creator.name.as_str());
        ledger.creators.entry(Arc::clone(&name)).or_default().games.push_back(id);
        let game = Unfinished { version: None, changed_at_ms: now_ms, deadline_ms: None };
        ledger.games.insert(id, (name, game));
        true
    }

    /// Takes in what the server's copy says.
    pub fn update(&self, id: GameId, cached: &CachedGame) {
        match cached {
            CachedGame::Unread => {}
            CachedGame::Present(copy) if !copy.replay.game.status().is_over() => {
                if let Some((_, seen)) = self.ledger().games.get_mut(&id) {
                    let game = &copy.replay.game;
                    (seen.version, seen.changed_at_ms) =
                        (Some(game.version()), game.changed_at_ms());
                    seen.deadline_ms = game.deadline_ms();
                }
            }
            _ => self.release(id),
        }
    }

    pub fn release(&self, id: GameId) {
        let mut ledger = self.ledger();
        let Some((name, _)) = ledger.games.remove(&id) else { return };
        let Some(account) = ledger.creators.get_mut(&name) else { return };
        account.games.retain(|&other| other != id);
        if account.games.is_empty() {
            ledger.creators.remove(&name);
        }
    }

    /// The next `most` of a creator's games in turn, or none if it was asked since `since_ms`.
    pub fn due_for_check(
        &self,
        name: &str,
        most: usize,
        (since_ms, now_ms): (i64, i64),
    ) -> Vec<(GameId, Unfinished)> {
        let Ledger { games, creators } = &mut *self.ledger();
        let account = creators.get_mut(name).filter(|account| account.checked_at_ms <= since_ms);
        let Some(account) = account else { return Vec::new() };
        account.checked_at_ms = now_ms;
        let due: Vec<_> = account.games.iter().take(most).map(|id| (*id, games[id].1)).collect();
        account.games.rotate_left(due.len());
        due
    }

    /// The least value that `moment` gives for a creator's games.
    pub fn earliest(&self, name: &str, moment: impl Fn(Unfinished) -> Option<i64>) -> Option<i64> {
        let ledger = self.ledger();
        ledger.creators.get(name)?.games.iter().filter_map(|id| moment(ledger.games[id].1)).min()
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
