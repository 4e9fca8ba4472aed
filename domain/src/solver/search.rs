//! The exhaustive search for a direct mate: the attacker needs one move that works, and the
//! defender one that holds.

use std::cmp::Reverse;
use std::sync::Arc;

use super::exhaustive::{Countdown, ExhaustiveSearch, MateBounds, Poll, Stopped};
use super::moves::{Stack, legal_twin, mating_move, push_all};
use super::ordering::{History, bring_best_first};
use super::table::{PositionKey, Table};
use crate::cpu::Cpu;
use crate::endings::{Distance, Probe};
use crate::{Move, Position, Variant};

/// From this length it pays to look each defence up before any is searched, since one may be
/// known to hold.
const SHORTEST_RECALLED: u8 = 3;

pub(super) struct Search<V, C> {
    cpu: C,
    table: Table<V, MateBounds>,
    probe: Option<Arc<Probe>>,
    attacks: History,
    defences: History,
    /// The last two defences that held off a mate in one.
    killers: [Option<Move>; 2],
    stack: Stack,
    countdown: Countdown,
}

impl<V: Variant, C: Cpu> ExhaustiveSearch<V> for Search<V, C> {
    fn quickest_win(
        &mut self,
        position: &Position<V>,
        moves: u8,
        poll: Poll,
    ) -> Result<Option<(Move, u8)>, Stopped> {
        self.countdown.tick(poll)?;
        if moves == 1 {
            return Ok(mating_move(self.cpu, position).map(|m| (m, 1)));
        }
        if !position.has_mating_material(position.turn()) {
            return Ok(None);
        }
        let identity = PositionKey::of(position);
        let mut known = self.table.recall(&identity).unwrap_or(MateBounds::NONE);
        if let Some(distance) = self.distance(position) {
            let Some(length) = distance.mate_within(moves) else { return Ok(None) };
            known.too_few = length - 1;
        }
        // Shorter mates are looked for first: that costs little, and a longer proof is far larger.
        while known.too_few < moves && known.best.is_none() {
            let length = known.too_few + 1;
            let found = match length {
                1 => mating_move(self.cpu, position),
                _ => self.try_attacks(position, length, poll)?,
            };
            known.learn(length, found);
            if length > 1 {
                self.table.remember(identity, known);
            }
        }
        Ok(known.win_within(moves))
    }

    fn is_lost(&mut self, position: &Position<V>, moves: u8, poll: Poll) -> Result<bool, Stopped> {
        match moves {
            0 => return Ok(position.is_checkmate()),
            // So near the end, searching again is quicker than the table.
            1 => {
                return Ok(!self.killer_holds(position, poll)?
                    && self.every_defence_fails(position, 1, &mut None, poll)?);
            }
            _ => {}
        }
        if let Some(distance) = self.distance(position) {
            return Ok(distance.mated_within(moves).is_some());
        }
        let identity = PositionKey::of(position);
        let mut known = self.table.recall(&identity).unwrap_or(MateBounds::NONE);
        if known.too_few < moves && moves < known.enough {
            match self.every_defence_fails(position, moves, &mut known.best, poll)? {
                true => known.enough = moves,
                false => known.too_few = moves,
            }
            self.table.remember(identity, known);
        }
        Ok(known.enough <= moves)
    }

    fn holds(&mut self, position: &Position<V>, moves: u8, poll: Poll) -> Result<bool, Stopped> {
        if moves > 1
            && let Some(distance) = self.distance(position)
        {
            return Ok(distance.mate_within(moves).is_none());
        }
        Ok(moves == 0 || self.quickest_win(position, moves, poll)?.is_none())
    }

    fn ordered_attacks(&mut self, position: &Position<V>, moves: u8) -> Vec<Move> {
        // A search that was stopped has left its moves behind.
        self.stack.clear();
        self.push_attacks(position, moves);
        self.stack.drain(..).map(|candidate| candidate.m).collect()
    }
}

impl<V: Variant, C: Cpu> Search<V, C> {
    pub fn new(cpu: C, table_bytes: usize, probe: Option<Arc<Probe>>) -> Self {
        Self {
            cpu,
            table: Table::new(table_bytes),
            probe,
            attacks: History::new(),
            defences: History::new(),
            killers: [None; 2],
            stack: Vec::new(),
            countdown: Countdown::default(),
        }
    }

    #[inline(always)]
    fn distance(&self, position: &Position<V>) -> Option<Distance> {
        self.probe.as_ref()?.distance(position)
    }

    fn try_attacks(
        &mut self,
        position: &Position<V>,
        moves: u8,
        poll: Poll,
    ) -> Result<Option<Move>, Stopped> {
        // Nearly every short search fails, and then the order does not matter.
        let first = match moves {
            2 => push_all(self.cpu, position, &mut self.stack),
            _ => self.push_attacks(position, moves),
        };
        let mut found = None;
        for index in first..self.stack.len() {
            let m = self.stack[index].m;
            if self.is_lost(&position.play(m), moves - 1, poll)? {
                self.attacks.note(m, true);
                found = Some(m);
                break;
            }
        }
        self.stack.truncate(first);
        Ok(found)
    }

    fn push_attacks(&mut self, position: &Position<V>, moves: u8) -> usize {
        let (cpu, first) = (self.cpu, push_all(self.cpu, position, &mut self.stack));
        let candidates = &mut self.stack[first..];
        cpu.enter(
            #[inline(always)]
            || self.attacks.rate_attacks(cpu, position, moves, candidates),
        );
        candidates.sort_unstable_by_key(|candidate| Reverse(candidate.promise));
        first
    }

    /// Neighbouring positions differ by a move or two, so the defender's last move is usually one
    /// that has just worked, and the others need not be generated.
    fn killer_holds(&mut self, position: &Position<V>, poll: Poll) -> Result<bool, Stopped> {
        for killer in self.killers.into_iter().flatten() {
            if let Some(m) = legal_twin(self.cpu, position, killer, &mut self.stack)
                && self.defends(position, m, 1, poll)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `best` is the defence that held against one move fewer, and becomes the one that holds now.
    fn every_defence_fails(
        &mut self,
        position: &Position<V>,
        moves: u8,
        best: &mut Option<Move>,
        poll: Poll,
    ) -> Result<bool, Stopped> {
        let (cpu, first) = (self.cpu, push_all(self.cpu, position, &mut self.stack));
        let candidates = &mut self.stack[first..];
        if candidates.is_empty() {
            return Ok(position.is_checkmate());
        }
        if moves >= SHORTEST_RECALLED {
            for candidate in candidates.iter_mut() {
                let known = self.table.recall(&PositionKey::of(&position.play(candidate.m)));
                let Some(known) = known else { continue };
                if known.too_few >= moves {
                    *best = Some(candidate.m);
                    self.stack.truncate(first);
                    return Ok(false);
                }
                candidate.promise = known_promise(known, moves, Some(candidate.m) == *best);
            }
        }
        cpu.enter(
            #[inline(always)]
            || self.defences.rate_defences(cpu, position, moves, candidates),
        );
        *best = None;
        for index in first..self.stack.len() {
            let m = bring_best_first(&mut self.stack[index..]);
            if self.defends(position, m, moves, poll)? {
                *best = Some(m);
                break;
            }
        }
        self.stack.truncate(first);
        Ok(best.is_none())
    }

    fn defends(
        &mut self,
        position: &Position<V>,
        m: Move,
        moves: u8,
        poll: Poll,
    ) -> Result<bool, Stopped> {
        let holds = self.holds(&position.play(m), moves, poll)?;
        self.defences.note(m, holds);
        if holds && moves == 1 && self.killers[0] != Some(m) {
            self.killers = [Some(m), self.killers[0]];
        }
        Ok(holds)
    }
}

/// A defence that held against one move fewer comes early, and one that is known to lose last.
fn known_promise(known: MateBounds, moves: u8, was_best: bool) -> i32 {
    match known.enough <= moves {
        true => -100_000,
        false => 500 * (i32::from(known.too_few + 1 == moves) + i32::from(was_best)),
    }
}
