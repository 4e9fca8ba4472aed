//! The unfinished games of each creator that has a limit, as far as this server knows.
//!
//! It has an entry for each such game, and none for a creator with no games.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_ports::inbound::games::Creator;

use super::secrets::GameId;
use super::state::CachedGame;

#[derive(Default)]
pub(super) struct Creators(Mutex<Index>);

#[derive(Default)]
struct Index {
    games: HashMap<GameId, (Arc<str>, Unfinished)>,
    creators: HashMap<Arc<str>, CreatorGames>,
}

#[derive(Default)]
struct CreatorGames {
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
        let mut index = self.lock();
        let held = index.creators.get(creator.name.as_str()).map_or(0, |it| it.games.len());
        if held >= creator.max_games {
            return false;
        }
        let name = Arc::<str>::from(creator.name.as_str());
        index.creators.entry(Arc::clone(&name)).or_default().games.push_back(id);
        let game = Unfinished { version: None, changed_at_ms: now_ms, deadline_ms: None };
        index.games.insert(id, (name, game));
        true
    }

    /// Takes in what the server's copy says.
    pub fn update(&self, id: GameId, cached: &CachedGame) {
        match cached {
            CachedGame::Unread => {}
            CachedGame::Present(copy) if !copy.replay.game.status().is_over() => {
                if let Some((_, seen)) = self.lock().games.get_mut(&id) {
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
        let mut index = self.lock();
        let Some((name, _)) = index.games.remove(&id) else { return };
        let Some(own) = index.creators.get_mut(&name) else { return };
        own.games.retain(|&other| other != id);
        if own.games.is_empty() {
            index.creators.remove(&name);
        }
    }

    /// The next `most` of a creator's games in turn, or none if it was asked since `since_ms`.
    pub fn due_for_check(
        &self,
        name: &str,
        most: usize,
        (since_ms, now_ms): (i64, i64),
    ) -> Vec<(GameId, Unfinished)> {
        let Index { games, creators } = &mut *self.lock();
        let own = creators.get_mut(name).filter(|own| own.checked_at_ms <= since_ms);
        let Some(own) = own else { return Vec::new() };
        own.checked_at_ms = now_ms;
        let due: Vec<_> = own.games.iter().take(most).map(|id| (*id, games[id].1)).collect();
        own.games.rotate_left(due.len());
        due
    }

    /// The least value that `moment` gives for a creator's games.
    pub fn earliest(&self, name: &str, moment: impl Fn(Unfinished) -> Option<i64>) -> Option<i64> {
        let index = self.lock();
        index.creators.get(name)?.games.iter().filter_map(|id| moment(index.games[id].1)).min()
    }

    fn lock(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
