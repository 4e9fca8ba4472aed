//! Whether a resignation or a fallen flag loses, or draws because the opponent cannot mate.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use checkmate_domain::{AnyGame, Color};
use checkmate_pool::{Pool, Work, WorkError};

use crate::mating::MatingJudge;

/// How many hard rulings are remembered, so that one position is searched once.
const REMEMBERED: usize = 4096;

#[derive(Clone)]
pub(super) struct Rulings {
    judge: MatingJudge,
    pool: Pool,
    /// By FEN, and by the side that would win.
    made: Arc<Mutex<HashMap<(String, Color), bool>>>,
}

impl Rulings {
    pub fn new(judge: MatingJudge, pool: Pool) -> Self {
        Self { judge, pool, made: Arc::default() }
    }

    /// Whether `side` could still mate. None if the pool has no room to find out.
    ///
    /// The quick test has threads of its own, so an ordinary game never waits for a hard one.
    pub async fn can_mate(&self, game: &Arc<dyn AnyGame>, side: Color) -> Option<bool> {
        let (judge, position) = (self.judge.clone(), Arc::clone(game));
        let quick = move |_: &dyn Fn() -> bool| judge.quick_ruling(&*position, side);
        let (rulings, position) = (self.clone(), Arc::clone(game));
        let hard = move |_: &dyn Fn() -> bool| rulings.search(&*position, side);
        let ruling = match self.pool.submit(Work::QuickRuling, None, quick).await.transpose() {
            Some(ruling) => ruling,
            None => self.pool.submit(Work::HardRuling, None, hard).await,
        };
        match ruling {
            Ok(can_mate) => Some(can_mate),
            Err(WorkError::Panicked) => Some(game.has_winning_material(side)),
            Err(WorkError::AtCapacity) => None,
        }
    }

    fn search(&self, game: &dyn AnyGame, side: Color) -> bool {
        let key = (game.fen(), side);
        if let Some(&can_mate) = self.made().get(&key) {
            return can_mate;
        }
        let can_mate = self.judge.ruling(game, side);
        let mut made = self.made();
        if made.len() == REMEMBERED {
            made.clear();
        }
        made.insert(key, can_mate);
        can_mate
    }

    fn made(&self) -> MutexGuard<'_, HashMap<(String, Color), bool>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
