//! Scores: hundredths of a pawn for the side to move, or a win less the plies that it takes.

/// No line is followed further, checks and captures included.
pub(super) const LONGEST_LINE: usize = 64;

pub(super) const WIN: i32 = 1_000_000;
pub(super) const INFINITE: i32 = 2 * WIN;

/// Whether `score` is a forced win or loss.
pub(super) fn is_forced(score: i32) -> bool {
    score.abs() >= WIN / 2
}

/// The score of the same result, `plies` later. The table counts a win's plies from its own
/// position, which another line may reach at another ply.
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if is_forced(score) { score - score.signum() * plies } else { score }
}
