//! Whether a side can still mate, answered by the `chasolver` crate.

mod board;
mod open_play;
mod walk_limit;

use chasolver::Winnability;
use checkmate_domain::{Color, Position};
use checkmate_ports::outbound::mating::{Finding, MatingChances};

/// The `chasolver` crate. It holds no state, so making one costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chasolver;

impl MatingChances for Chasolver {
    fn rules_out(&self, position: &Position, side: Color) -> bool {
        !open_play::is_open(position, side)
            && board::seen_by(position, side).is_some_and(|board| {
                walk_limit::is_short(&board)
                    && chasolver::is_unwinnable_fast(&board, chess::Color::White)
            })
    }

    fn search(&self, position: &Position, side: Color) -> Finding {
        let board = board::seen_by(position, side);
        match board.and_then(|board| chasolver::winnability(&board, chess::Color::White)) {
            Some(Winnability::Winnable { helpmate }) => {
                Finding::Helpmate(helpmate.into_iter().map(|m| board::uci(m, side)).collect())
            }
            Some(Winnability::Unwinnable) => Finding::Impossible,
            None => Finding::Unknown,
        }
    }
}
