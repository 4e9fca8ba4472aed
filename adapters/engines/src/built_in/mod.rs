//! A small engine that plays any variant, with nothing but the library's public API.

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

use std::time::{Duration, Instant};

use checkmate_domain::{AnyGame, Move};
use checkmate_ports::outbound::engine::{Engine, EngineError};

use self::search::Search;

/// Deeper than time allows. Only a search so deep is selective: the others see every line.
const UNLIMITED: u8 = 32;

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

    fn choose_with(
        self,
        game: &dyn AnyGame,
        random: &mut fastrand::Rng,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Move> {
        let mut moves = game.legal_moves();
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
        let started = Instant::now();
        let must_stop = || started.elapsed() >= time || abandoned();
        let chosen = self.choose_with(game, &mut fastrand::Rng::new(), &must_stop);
        chosen.ok_or_else(|| EngineError::NoMove("there is no legal move".to_owned()))
    }
}
