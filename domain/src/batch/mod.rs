//! Many positions at once: eight to an AVX-512 vector, or four to an AVX2 one.
//!
//! Each function answers as its namesake does for one position, and in the same order. What the
//! vectors leave out, such as a capture en passant, goes the one-board way, and so does everything
//! on a processor without them.
//!
//! ```
//! use checkmate_domain::{Position, Status, batch};
//!
//! let start: Position = Position::default();
//! let replies = Vec::from_iter(start.legal_moves().into_iter().map(|m| start.play(m)));
//! assert_eq!(batch::count_moves(&replies), [20; 20]);
//! assert_eq!(batch::statuses(&replies), [Status::Active; 20]);
//! ```

mod boards;
mod mobility;
mod steps;
#[cfg(test)]
mod tests;
mod verdicts;

pub(crate) use mobility::visit_mobility;

use crate::cpu::lanes::with_lanes;
use crate::detector::Board;
use crate::{InvalidBoard, Position, Setup, Status, Variant, with_cpu};

/// Each position's [`count_moves`](Position::count_moves).
pub fn count_moves<V: Variant>(positions: &[Position<V>]) -> Vec<usize> {
    let mut counts = Vec::with_capacity(positions.len());
    with_cpu!(|cpu| visit_mobility(cpu, positions, |_, it| counts.push(it.moves)));
    counts
}

/// Each position's [`status`](Position::status).
pub fn statuses<V: Variant>(positions: &[Position<V>]) -> Vec<Status> {
    let mut statuses = Vec::with_capacity(positions.len());
    with_cpu!(|cpu| visit_mobility(cpu, positions, |position, it| {
        let ending = position.variant_ending();
        statuses.push(ending.unwrap_or_else(|| position.status_given(it.moves > 0, it.is_check)));
    }));
    statuses
}

/// Validates and [judges](Board::judge) each setup. It works a few dozen ahead of what is taken.
#[inline]
pub fn judge(setups: &[Setup]) -> impl Iterator<Item = Result<Board, InvalidBoard>> {
    verdicts::judge(setups, |some, found| {
        _ = with_lanes!(|lanes| verdicts::find(lanes, some, found))
    })
}
