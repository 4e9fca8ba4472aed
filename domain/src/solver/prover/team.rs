//! Provers of different styles, which take turns on one thread and spread out over several.

use std::sync::Arc;

use super::style::STYLES;
use super::{Progress, Prover, Target};
use crate::cpu::{Accelerated, Cpu, Portable};
use crate::endings::Probe;
use crate::{Move, Position, Variant};

/// How much of a thread's time the provers get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Idle,
    /// The exhaustive search has to finish anyway, and a proof spares it the last length.
    Beside,
    /// Any proof will do.
    Leading,
}

/// The positions of one turn: about a millisecond.
const TURN: u64 = 10_000;

/// The exhaustive search begins alone for this many polls, since it settles a short mate in fewer.
const HEAD_START: u64 = 32;

trait AnyProver<V: Variant> {
    fn advance(&mut self, target: &Target<V>, share: (usize, usize)) -> Progress;
    fn attack(&mut self, position: &Position<V>) -> Option<(Move, u8)>;
}

impl<V: Variant, C: Cpu> AnyProver<V> for Prover<V, C> {
    fn advance(&mut self, target: &Target<V>, share: (usize, usize)) -> Progress {
        self.search(target, share, TURN)
    }

    fn attack(&mut self, position: &Position<V>) -> Option<(Move, u8)> {
        self.proven_attack(position)
    }
}

struct Member<V: Variant> {
    prover: Box<dyn AnyProver<V>>,
    has_given_up: bool,
    turns: u32,
}

pub struct Team<V: Variant> {
    pace: Pace,
    table_bytes: usize,
    probe: Option<Arc<Probe>>,
    /// Empty until the first turn.
    members: Vec<Member<V>>,
    /// What the members are working on, and from which seat.
    task: Option<(Target<V>, (usize, usize))>,
    /// The member that last proved something.
    finder: Option<usize>,
    is_spent: bool,
    polls: u64,
}

impl<V: Variant> Team<V> {
    pub fn new(pace: Pace, table_bytes: usize, probe: Option<Arc<Probe>>) -> Self {
        let (members, is_spent) = (Vec::new(), pace == Pace::Idle);
        Self { pace, table_bytes, probe, members, task: None, finder: None, is_spent, polls: 0 }
    }

    /// From now on it is asked only for mates that exist, and those it finds soonest.
    pub fn lead(&mut self) {
        self.pace = if self.pace == Pace::Idle { Pace::Idle } else { Pace::Leading };
    }

    pub fn is_working(&self) -> bool {
        !self.is_spent
    }

    /// Works for a turn if one is due, as the ith thread of n. It returns a proof's length, with
    /// its first move if that is the attacker's.
    pub fn take_turn(
        &mut self,
        target: &Target<V>,
        seat: (usize, usize),
    ) -> Option<(Option<Move>, u8)> {
        self.polls += 1;
        let polls_a_turn = match self.pace {
            Pace::Idle => return None,
            Pace::Leading => 1,
            // After one proof, a shorter one is unlikely.
            Pace::Beside if self.finder.is_some() => 64,
            Pace::Beside => 8,
        };
        if self.polls <= HEAD_START || !self.polls.is_multiple_of(polls_a_turn) {
            return None;
        }
        self.assign(target, seat);
        let due = |&index: &usize| (self.members[index].turns + 1) * STYLES[index].rest;
        let is_working = |&index: &usize| !self.members[index].has_given_up;
        let next = styles_of(seat).filter(is_working).min_by_key(due);
        self.is_spent = next.is_none();
        let member = &mut self.members[next?];
        member.turns += 1;
        match member.prover.advance(target, share_of(seat)) {
            Progress::Proven(length) if !target.is_attacker_to_move => {
                self.finder = next;
                return Some((None, length));
            }
            Progress::Proven(_) => {
                self.finder = next;
                return member.prover.attack(&target.position).map(|(m, length)| (Some(m), length));
            }
            Progress::GivenUp => member.has_given_up = true,
            Progress::Unfinished => {}
        }
        None
    }

    /// The start of a proof within `moves`, if the last member to prove anything has one.
    pub fn proven_attack(&mut self, position: &Position<V>, moves: u8) -> Option<(Move, u8)> {
        self.members[self.finder?].prover.attack(position).filter(|&(_, length)| length <= moves)
    }

    fn assign(&mut self, target: &Target<V>, seat: (usize, usize)) {
        if self.members.is_empty() {
            let bytes = self.table_bytes / STYLES.len();
            self.members.extend(STYLES.map(|style| {
                let prover: Box<dyn AnyProver<V>> = match Accelerated::detect() {
                    Some(cpu) => Box::new(Prover::new(cpu, style, bytes, self.probe.clone())),
                    None => Box::new(Prover::new(Portable, style, bytes, self.probe.clone())),
                };
                Member { prover, has_given_up: false, turns: 0 }
            }));
        }
        if self.task.replace((*target, seat)) != Some((*target, seat)) {
            self.members.iter_mut().for_each(|it| (it.has_given_up, it.turns) = (false, 0));
        }
    }
}

/// Threads divide the styles among them first.
fn styles_of((thread, threads): (usize, usize)) -> impl Iterator<Item = usize> {
    (thread % STYLES.len()..STYLES.len()).step_by(threads)
}

/// Threads that have the same style divide the first moves.
fn share_of((thread, threads): (usize, usize)) -> (usize, usize) {
    (thread / STYLES.len(), (threads - thread % STYLES.len()).div_ceil(STYLES.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_style_tries_each_first_move_on_exactly_one_thread() {
        for (threads, style, place) in (1..20).flat_map(|threads| {
            (0..STYLES.len()).flat_map(move |style| (0..9).map(move |at| (threads, style, at)))
        }) {
            let tries = |&thread: &usize| {
                let (mine, shares) = share_of((thread, threads));
                styles_of((thread, threads)).any(|it| it == style) && place % shares == mine
            };
            assert_eq!((0..threads).filter(tries).count(), 1, "{threads} threads");
        }
    }
}
