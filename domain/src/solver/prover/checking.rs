//! Short mates by checks alone. They are what a quiet move threatens, and what most defences lose to.

use super::Prover;
use crate::cpu::Cpu;
use crate::solver::moves::{count_replies, mating_move, push_all, push_checks};
use crate::{Move, Position, Variant};

/// A check that leaves more replies is not followed up here.
const MOST_REPLIES: usize = 2;

impl<V: Variant, C: Cpu> Prover<V, C> {
    /// The shortest such mate within `moves` and the style's reach.
    pub(super) fn mate_by_checks(
        &mut self,
        position: &Position<V>,
        moves: u8,
    ) -> Option<(Move, u8)> {
        (1..=moves.min(self.style.threat_moves))
            .find_map(|length| Some((self.winning_check(position, length)?, length)))
    }

    fn winning_check(&mut self, position: &Position<V>, moves: u8) -> Option<Move> {
        self.work += 1;
        if moves == 1 {
            return mating_move(self.cpu, position);
        }
        let first = push_checks(self.cpu, position, &mut self.stack);
        let found = (first..self.stack.len()).find_map(|index| {
            let m = self.stack[index].m;
            self.work += 1;
            (count_replies(self.cpu, position, m) <= MOST_REPLIES
                && self.loses_to_checks(&position.play(m), moves - 1))
            .then_some(m)
        });
        self.stack.truncate(first);
        found
    }

    fn loses_to_checks(&mut self, position: &Position<V>, moves: u8) -> bool {
        let first = push_all(self.cpu, position, &mut self.stack);
        let replies = first..self.stack.len();
        let is_lost = (!replies.is_empty() || position.is_checkmate())
            && replies.into_iter().all(|index| {
                self.winning_check(&position.play(self.stack[index].m), moves).is_some()
            });
        self.stack.truncate(first);
        is_lost
    }
}
