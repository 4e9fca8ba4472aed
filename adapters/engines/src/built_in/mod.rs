//! A small engine that plays any variant, with nothing but the library's public API.

mod endings;
mod evaluation;
mod node;
mod ordering;
mod plan;
mod score;
mod search;
mod squares;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, Instant};

use checkmate_domain::endings::TableSource;
use checkmate_domain::{AnyGame, Move};
use checkmate_ports::outbound::engine::{Engine, EngineError};

use self::search::Search;

/// Deeper than time allows. Only a search so deep is selective: the others see every line.
const UNLIMITED: u8 = 32;

/// So many of the strongest levels play endings from the tables.
const PERFECT_LEVELS: usize = 2;

/// The built-in engine at one level.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// How many plies it looks ahead, time permitting.
    depth: u8,
    /// How far it may misjudge a move, in hundredths of a pawn.
    blur: i32,
}

impl BuiltIn {
    /// Each level, from the weakest. Even the best blurs a little, so that its games differ.
    pub const LEVELS: [Self; 8] = [
        Self { depth: 1, blur: 600 },
        Self { depth: 1, blur: 200 },
        Self { depth: 2, blur: 90 },
        Self { depth: 3, blur: 50 },
        Self { depth: 4, blur: 25 },
        Self { depth: 5, blur: 12 },
        Self { depth: 6, blur: 6 },
        Self { depth: UNLIMITED, blur: 3 },
    ];

    /// Each level as an engine. The strongest look endings up in `tables`.
    pub fn levels(tables: &Arc<dyn TableSource>) -> Vec<Arc<dyn Engine>> {
        let (weaker, strongest) = Self::LEVELS.split_at(Self::LEVELS.len() - PERFECT_LEVELS);
        let weaker = weaker.iter().map(|&level| Arc::new(level) as Arc<dyn Engine>);
        let with_tables =
            |&level| Arc::new(WithTables { level, tables: tables.clone() }) as Arc<dyn Engine>;
        weaker.chain(strongest.iter().map(with_tables)).collect()
    }

    fn choose_in_time(
        self,
        game: &dyn AnyGame,
        moves: Vec<Move>,
        end: Instant,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Move, EngineError> {
        let must_stop = || Instant::now() >= end || abandoned();
        let chosen = self.choose_among(game, moves, &mut fastrand::Rng::new(), &must_stop);
        chosen.ok_or_else(|| EngineError::NoMove("there is no legal move".to_owned()))
    }

    fn choose_among(
        self,
        game: &dyn AnyGame,
        mut moves: Vec<Move>,
        random: &mut fastrand::Rng,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Move> {
        random.shuffle(&mut moves);
        let candidates = moves.into_iter().map(|m| (m, random.i32(0..=self.blur))).collect();
        Search::new(game, self.depth == UNLIMITED, must_stop).best(candidates, self.depth)
    }
}

impl Engine for BuiltIn {
    fn plays(&self, _variant: &str) -> bool {
        true
    }

    fn choose(
        &self,
        game: &dyn AnyGame,
        time: Duration,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Move, EngineError> {
        self.choose_in_time(game, game.legal_moves(), Instant::now() + time, abandoned)
    }
}

struct WithTables {
    level: BuiltIn,
    tables: Arc<dyn TableSource>,
}

impl Engine for WithTables {
    fn plays(&self, variant: &str) -> bool {
        self.level.plays(variant)
    }

    fn choose(
        &self,
        game: &dyn AnyGame,
        time: Duration,
        abandoned: &dyn Fn() -> bool,
    ) -> Result<Move, EngineError> {
        let end = Instant::now() + time;
        let moves = endings::best_moves(game, &self.tables, time / 2);
        self.level.choose_in_time(game, moves.unwrap_or_else(|| game.legal_moves()), end, abandoned)
    }
}
