//! Lists a position's moves, each with its numbers from the table or a first guess.

use super::record::{ProofNumbers, Record};
use super::style::{DefenderMobility, after_defence};
use super::{Child, Prover};
use crate::cpu::Cpu;
use crate::solver::moves::push_all;
use crate::solver::table::PositionKey;
use crate::{Position, Variant};

impl<V: Variant, C: Cpu> Prover<V, C> {
    /// Adds the attacks that are worth trying, or just one that is proven.
    pub(super) fn push_attacks(&mut self, position: &Position<V>, moves: u8) -> usize {
        let (cpu, first) = (self.cpu, self.children.len());
        let (mine, shares) = if self.path.is_empty() { self.share } else { (0, 1) };
        let listed = push_all(cpu, position, &mut self.stack);
        self.work += (self.stack.len() - listed) as u64 + 1;
        cpu.enter(
            #[inline(always)]
            || {
                for (place, candidate) in self.stack[listed..].iter().enumerate() {
                    let (m, next) = (candidate.m, position.play(candidate.m));
                    let freedom = DefenderMobility::of(cpu, &next);
                    let numbers = if freedom.replies == 0 && next.is_checkmate() {
                        ProofNumbers::proven(0)
                    } else if moves == 1 || place % shares != mine || freedom.replies == 0 {
                        continue;
                    } else {
                        let known = self.table.recall(&PositionKey::of(&next));
                        known.and_then(|record| record.numbers(moves - 1)).unwrap_or_else(|| {
                            self.style.after_attack(freedom, self.attacks.rate(m))
                        })
                    };
                    self.children.push(Child { m, place: place as u16, numbers });
                    if numbers.length == 0 {
                        self.children.drain(first..self.children.len() - 1);
                        break;
                    }
                }
            },
        );
        self.stack.truncate(listed);
        first
    }

    /// Adds every defence that does not lose to checks alone. It returns the weight of their proof
    /// numbers, or nothing if the position is to be given up.
    pub(super) fn push_defences(
        &mut self,
        position: &Position<V>,
        moves: u8,
        record: &mut Record,
        is_new: bool,
    ) -> Option<f32> {
        let (cpu, passed) = (self.cpu, position.play_null());
        let listed = push_all(cpu, position, &mut self.stack);
        let count = self.stack.len() - listed;
        self.work += count as u64 / 2 + 1;
        if count == 0 {
            return position.is_checkmate().then_some(1.0);
        }
        if is_new {
            (record.parries_nothing, record.threat_length) = (0, 0);
            let reach = match passed {
                _ if moves == 1 => 1,
                None => 1,
                Some(passed) => self.mate_by_checks(&passed, moves).map_or(0, |(_, length)| length),
            };
            for place in 0..if reach == 0 { 0 } else { count.min(64) } {
                let next = position.play(self.stack[listed + place].m);
                if let Some((_, length)) = self.mate_by_checks(&next, reach) {
                    record.parries_nothing |= 1 << place;
                    record.threat_length = record.threat_length.max(length);
                } else if moves == 1 {
                    self.stack.truncate(listed);
                    return None;
                }
            }
        }
        let is_waiting = passed.is_some() && record.parries_nothing == 0;
        if is_waiting && count > self.style.most_idle_replies {
            self.stack.truncate(listed);
            return None;
        }
        cpu.enter(
            #[inline(always)]
            || {
                for (place, candidate) in self.stack[listed..].iter().enumerate() {
                    if place < 64 && record.parries_nothing >> place & 1 == 1 {
                        continue;
                    }
                    let (m, next) = (candidate.m, position.play(candidate.m));
                    let known = self.table.recall(&PositionKey::of(&next));
                    let numbers = known.and_then(|record| record.numbers(moves)).unwrap_or_else(
                        #[inline(always)]
                        || after_defence(cpu, &next, m, self.defences.rate(m)),
                    );
                    self.children.push(Child { m, place: place as u16, numbers });
                }
            },
        );
        self.stack.truncate(listed);
        Some(if passed.is_some() && !is_waiting { self.style.threat_weight } else { 1.0 })
    }
}
