//! Depth-first proof-number search: it works wherever a proof looks nearest.
//!
//! Only its proofs are believed. A position is proven from a mate on the board, from one proven
//! attack, or from all of its defences, and each proof is shorter than the one that rests on it, so
//! no repetition can prove itself. Its [`Style`] may leave out attacks, so when it gives a position
//! up, that says nothing.

mod checking;
mod children;
mod record;
mod style;
mod team;

use std::sync::Arc;

use record::{ProofNumbers, Record, UNPROVEN};
use style::Style;
pub(super) use team::{Pace, Team};

use super::moves::Stack;
use super::ordering::History;
use super::table::{PositionKey, Table};
use crate::cpu::Cpu;
use crate::endings::{Distance, Probe};
use crate::{Move, Position, Variant};

/// Transpositions are counted many times over, and a sum must not grow to mean "given up".
const HUGE: f32 = 1e30;

/// How many times worse than the next a move may come to look before the search turns to that one.
const ATTACK_PATIENCE: f32 = 1.7;
const DEFENCE_PATIENCE: f32 = 2.0;

#[derive(Clone, Copy)]
struct Child {
    m: Move,
    place: u16,
    numbers: ProofNumbers,
}

/// What a [`Prover`] is asked.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Target<V: Variant> {
    pub position: Position<V>,
    pub is_attacker_to_move: bool,
    pub moves: u8,
}

/// How a turn of work ended.
pub(super) enum Progress {
    /// There is a mate of this length.
    Proven(u8),
    GivenUp,
    Unfinished,
}

pub(super) struct Prover<V, C> {
    cpu: C,
    style: Style,
    table: Table<V, Record>,
    probe: Option<Arc<Probe>>,
    attacks: History,
    defences: History,
    stack: Stack,
    children: Vec<Child>,
    /// The attacker's positions from the root to here.
    path: Vec<PositionKey<V>>,
    share: (usize, usize),
    /// Positions looked at, and how many that may become in this turn.
    work: u64,
    most_work: u64,
}

impl<V: Variant, C: Cpu> Prover<V, C> {
    fn new(cpu: C, style: Style, table_bytes: usize, probe: Option<Arc<Probe>>) -> Self {
        Self {
            cpu,
            style,
            table: Table::new(table_bytes),
            probe,
            attacks: History::new(),
            defences: History::new(),
            stack: Vec::new(),
            children: Vec::new(),
            path: Vec::new(),
            share: (0, 1),
            work: 0,
            most_work: 0,
        }
    }

    /// Looks at about `positions` more. With a `share` of `(i, n)`, the attacker begins with just
    /// every nth move, from the ith.
    pub fn search(
        &mut self,
        target: &Target<V>,
        share: (usize, usize),
        positions: u64,
    ) -> Progress {
        self.most_work = self.work + positions;
        let Target { position, moves, .. } = target;
        let numbers = if target.is_attacker_to_move {
            self.share = share;
            self.attack(position, *moves, ProofNumbers::UNLIMITED)
        } else {
            self.share = (0, 1);
            self.defend(position, *moves, ProofNumbers::UNLIMITED)
        };
        match numbers {
            _ if numbers.is_proven() => Progress::Proven(numbers.length),
            ProofNumbers { proof: f32::INFINITY, .. } => Progress::GivenUp,
            _ => Progress::Unfinished,
        }
    }

    /// The attack that begins the shortest proof that it has, and that proof's length.
    pub fn proven_attack(&mut self, position: &Position<V>) -> Option<(Move, u8)> {
        let record = self.table.recall(&PositionKey::of(position)).unwrap_or(Record::NEW);
        self.mate_by_checks(position, record.length - 1).or_else(|| {
            let m = *position.legal_moves().get(usize::from(record.best))?;
            (record.length != UNPROVEN).then_some((m, record.length))
        })
    }

    /// Searches with the attacker to move, until a number reaches its limit.
    fn attack(&mut self, position: &Position<V>, moves: u8, limit: ProofNumbers) -> ProofNumbers {
        let (identity, work_before) = (PositionKey::of(position), self.work);
        let mut record = self.table.recall(&identity).unwrap_or(Record::NEW);
        if record.length <= moves {
            return ProofNumbers::proven(record.length);
        }
        if self.path.contains(&identity) || !position.has_mating_material(position.turn()) {
            return ProofNumbers::GIVEN_UP;
        }
        // At the root, the key is wanted too.
        if let Some(numbers) =
            self.looked_up(position, |it| it.mate_within(moves)).filter(|_| !self.path.is_empty())
        {
            return numbers;
        }
        let first = self.push_attacks(position, moves);
        self.path.push(identity);
        let numbers = loop {
            let (mut best, mut second, mut disproof) = (None::<(usize, Child)>, f32::INFINITY, 0.0);
            for (index, &child) in self.children.iter().enumerate().skip(first) {
                disproof += child.numbers.disproof;
                let least = best.map_or(f32::INFINITY, |(_, best)| best.numbers.proof);
                second = second.min(least.max(child.numbers.proof));
                if child.numbers.proof < least {
                    best = Some((index, child));
                }
            }
            let Some((index, child)) = best else { break ProofNumbers::GIVEN_UP };
            if child.numbers.is_proven() {
                self.attacks.note(child.m, true);
                record.best = child.place;
                break ProofNumbers::proven(child.numbers.length + 1);
            }
            let numbers = ProofNumbers::open(child.numbers.proof, disproof.min(HUGE));
            if numbers.reaches(limit) || self.work >= self.most_work {
                break numbers;
            }
            let limit = ProofNumbers::open(
                limit.proof.min(second * ATTACK_PATIENCE),
                widened(child.numbers.disproof, limit.disproof - disproof),
            );
            self.children[index].numbers = self.defend(&position.play(child.m), moves - 1, limit);
        };
        self.path.pop();
        self.children.truncate(first);
        self.store(identity, record, numbers, moves, work_before)
    }

    /// Searches with the defender to move, until a number reaches its limit.
    fn defend(&mut self, position: &Position<V>, moves: u8, limit: ProofNumbers) -> ProofNumbers {
        let (identity, work_before) = (PositionKey::of(position), self.work);
        let known = self.table.recall(&identity);
        let mut record = known.unwrap_or(Record::NEW);
        if record.length <= moves {
            return ProofNumbers::proven(record.length);
        }
        if let Some(numbers) = self.looked_up(position, |it| it.mated_within(moves)) {
            return numbers;
        }
        // What the defences lose to is worked out again if it took more moves than are now left, or
        // if there were too few to see a threat.
        let had_too_few = record.moves < moves.min(self.style.threat_moves);
        let is_new = known.is_none()
            || record.threat_length > moves
            || (record.threat_length == 0 && had_too_few);
        let first = self.children.len();
        let Some(weight) = self.push_defences(position, moves, &mut record, is_new) else {
            self.children.truncate(first);
            return self.store(identity, record, ProofNumbers::GIVEN_UP, moves, work_before);
        };
        let numbers = loop {
            let (mut best, mut second) = (None::<(usize, Child)>, f32::INFINITY);
            let (mut sum, mut longest, mut most) = (0.0, record.threat_length, 0.0_f32);
            for (index, &child) in self.children.iter().enumerate().skip(first) {
                if child.numbers.is_proven() {
                    longest = longest.max(child.numbers.length);
                    continue;
                }
                (sum, most) = (sum + child.numbers.proof, most.max(child.numbers.proof));
                let least = best.map_or(f32::INFINITY, |(_, best)| best.numbers.disproof);
                second = second.min(least.max(child.numbers.disproof));
                if best.is_none() || child.numbers.disproof < least {
                    best = Some((index, child));
                }
            }
            let Some((index, child)) = best else { break ProofNumbers::proven(longest) };
            if sum == f32::INFINITY {
                self.defences.note(child.m, true);
                break ProofNumbers::GIVEN_UP;
            }
            let proof = weight * (most + self.style.other_defence_weight * (sum - most));
            let numbers = ProofNumbers::open(proof.min(HUGE), child.numbers.disproof);
            if numbers.reaches(limit) || self.work >= self.most_work {
                break numbers;
            }
            let limit = ProofNumbers::open(
                widened(child.numbers.proof, (limit.proof - proof) / weight),
                limit.disproof.min(second * DEFENCE_PATIENCE),
            );
            let numbers = self.attack(&position.play(child.m), moves, limit);
            if numbers.is_proven() {
                self.defences.note(child.m, false);
            }
            self.children[index].numbers = numbers;
        };
        self.children.truncate(first);
        self.store(identity, record, numbers, moves, work_before)
    }

    /// What the tables of endings say, given the `length` of the attacker's mate in what they hold.
    fn looked_up(
        &self,
        position: &Position<V>,
        length: impl Fn(Distance) -> Option<u8>,
    ) -> Option<ProofNumbers> {
        let distance = self.probe.as_ref()?.distance(position)?;
        Some(length(distance).map_or(ProofNumbers::GIVEN_UP, ProofNumbers::proven))
    }

    fn store(
        &mut self,
        identity: PositionKey<V>,
        mut record: Record,
        numbers: ProofNumbers,
        moves: u8,
        work_before: u64,
    ) -> ProofNumbers {
        (record.proof, record.disproof, record.moves) = (numbers.proof, numbers.disproof, moves);
        record.length = record.length.min(numbers.length);
        record.effort = record.effort.max((self.work - work_before + 1).ilog2() as u8);
        self.table.remember(identity, record);
        numbers
    }
}

/// A child's limit: its number and the room that its parent has left, but enough to get something done.
fn widened(number: f32, room: f32) -> f32 {
    number + room.max(number / 16.0)
}
