//! Which moves to try first. The sooner the best comes, the fewer of the others are searched.

use std::cmp::Reverse;

use checkmate_domain::{Color, Move, Role, Selection};

use super::evaluation::Evaluation;
use super::score::LONGEST_LINE;

const MOST_MERIT: i32 = 1 << 20;

pub(super) struct Ordering {
    /// For each ply, the last two quiet moves that refuted something there.
    killers: [[Option<Move>; 2]; LONGEST_LINE],
    /// How well each side's quiet moves have done, by piece and target.
    history: Vec<i32>,
}

impl Ordering {
    pub(super) fn new() -> Self {
        Self { killers: [[None; 2]; LONGEST_LINE], history: vec![0; 2 * Role::COUNT * 64] }
    }

    /// Big captures by small pieces first.
    pub(super) fn sort_by_gain(moves: &mut [Move], evaluation: &Evaluation) {
        moves.sort_unstable_by_key(|&m| evaluation.value(m.role()) - 16 * evaluation.gain(m));
    }

    /// What has worked elsewhere first.
    pub(super) fn sort_quiet(&self, moves: &mut [Move], side: Color, ply: usize) {
        moves.sort_unstable_by_key(|&m| {
            Reverse(match self.killers[ply] {
                [first, _] if first == Some(m) => MOST_MERIT + 2,
                [_, second] if second == Some(m) => MOST_MERIT + 1,
                _ => self.history[slot(side, m)],
            })
        });
    }

    pub(super) fn note_refutation(&mut self, m: Move, side: Color, ply: usize, depth: u8) {
        if !Selection::Quiet.contains(m) {
            return;
        }
        if self.killers[ply][0] != Some(m) {
            self.killers[ply] = [Some(m), self.killers[ply][0]];
        }
        let merit = &mut self.history[slot(side, m)];
        *merit = (*merit + i32::from(depth).pow(2)).min(MOST_MERIT);
    }
}

fn slot(side: Color, m: Move) -> usize {
    (2 * m.role().index() + side.index()) * 64 + m.to().index()
}
