//! What a search asks of one position, and how the table keeps the answer.

use super::score::delayed;
use super::table::{Bound, Transposition};

/// Asks for a position's score `depth` plies ahead, if that is between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub ply: usize,
    pub depth: u8,
    pub alpha: i32,
    pub beta: i32,
}

impl Node {
    /// The question for the opponent, after a move.
    pub(super) fn reply(self) -> Self {
        let (ply, depth) = (self.ply + 1, self.depth.saturating_sub(1));
        Self { ply, depth, alpha: -self.beta, beta: -self.alpha }
    }

    /// Asks only whether the score is above `alpha`.
    pub(super) fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    pub(super) fn reduced(self, plies: u8) -> Self {
        Self { depth: self.depth.saturating_sub(plies), ..self }
    }

    pub(super) fn entry(self, zobrist: u64, score: i32, best: u16) -> Transposition {
        let bound = match score {
            _ if score <= self.alpha => Bound::AtMost,
            _ if score >= self.beta => Bound::AtLeast,
            _ => Bound::Exact,
        };
        Transposition {
            zobrist,
            score: delayed(score, -(self.ply as i32)),
            bound,
            depth: self.depth,
            best,
        }
    }

    /// The entry's score, if that settles the question.
    pub(super) fn answer(self, entry: Transposition) -> Option<i32> {
        let score = delayed(entry.score, self.ply as i32);
        let settles = match entry.bound {
            Bound::Unknown => false,
            Bound::AtMost => score <= self.alpha,
            Bound::Exact => true,
            Bound::AtLeast => score >= self.beta,
        };
        (settles && entry.depth >= self.depth).then_some(score)
    }
}
