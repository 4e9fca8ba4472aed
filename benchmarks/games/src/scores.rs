//! Games to play, made before anything is timed.

use std::sync::Arc;

use checkmate_application::mating::MatingJudge;
use checkmate_chasolver::Chasolver;
use checkmate_domain::{Game, Move};

pub fn judge() -> MatingJudge {
    MatingJudge::new(Arc::new(Chasolver))
}

/// A random game of `plies` moves in UCI that has not ended, nor will by repetition or material.
pub fn unfinished(plies: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let (judge, mut game) = (judge(), <Game>::default());
    while game.ply() < plies {
        let mut moves = game.position().legal_moves();
        random.shuffle(&mut moves);
        // A long game must spend its captures and pawn moves slowly.
        if plies > 200 {
            let is_due = game.position().halfmove_clock() >= 40;
            let resets = |m: &Move| game.position().play(*m).halfmove_clock() == 0;
            moves.sort_by_cached_key(|m| (resets(m) != is_due, m.captured().is_some()));
        }
        let goes_on = |&m: &Move| {
            let lives = game.play(m).is_ok() && !game.status().is_over() && !judge.is_dead(&game);
            lives || game.undo().is_none()
        };
        if !moves.iter().any(goes_on) {
            game = Game::default();
        }
    }
    game.moves().map(|m| m.to_string()).collect()
}
