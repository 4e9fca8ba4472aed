//! The exhaustive search for a stalemate, and for an end that the defender is forced to give.

use super::exhaustive::{Countdown, ExhaustiveSearch, MateBounds, Poll, Stopped};
use super::moves::{Stack, count_replies, has_move, legal_twin, push_all};
use super::ordering::{History, gain, sort_by_number};
use super::selfmate::selfmating_move;
use super::table::{PositionKey, Table};
use super::{Aim, Goal, Stipulation};
use crate::checks::is_checkmate;
use crate::cpu::Cpu;
use crate::{Move, Position, Variant};

/// Below this length, a defence that has just worked is tried before the others are listed.
const KILLER_LENGTHS: usize = 3;

pub(super) struct ForcingSearch<V, C> {
    cpu: C,
    aim: Aim,
    /// Whether the attacker is the side to be mated or stalemated.
    is_own_end: bool,
    table: Table<V, MateBounds>,
    defences: History,
    killers: [Option<Move>; KILLER_LENGTHS],
    stack: Stack,
    countdown: Countdown,
}

impl<V: Variant, C: Cpu> ForcingSearch<V, C> {
    pub fn new(cpu: C, stipulation: Stipulation, table_bytes: usize) -> Self {
        Self {
            cpu,
            aim: stipulation.aim,
            is_own_end: stipulation.goal == Goal::Selfmate,
            table: Table::new(table_bytes),
            defences: History::new(),
            killers: [None; KILLER_LENGTHS],
            stack: Vec::new(),
            countdown: Countdown::default(),
        }
    }

    fn is_aim(&self, position: &Position<V>) -> bool {
        match self.aim {
            Aim::Mate => is_checkmate(self.cpu, position),
            Aim::Stalemate => !has_move(self.cpu, position) && !position.is_check(),
        }
    }

    fn try_attacks(
        &mut self,
        position: &Position<V>,
        moves: u8,
        poll: Poll,
    ) -> Result<Option<Move>, Stopped> {
        self.countdown.tick(poll)?;
        if moves == 1 && self.aim == Aim::Mate {
            return Ok(selfmating_move(self.cpu, position, &mut self.stack));
        }
        let (first, mut found) = (push_all(self.cpu, position, &mut self.stack), None);
        for index in first..self.stack.len() {
            let m = self.stack[index].m;
            if self.is_lost(&position.play(m), moves - 1, poll)? {
                found = Some(m);
                break;
            }
        }
        self.stack.truncate(first);
        Ok(found)
    }

    /// Puts the defences from `first` on in order, and says whether one is known to hold.
    fn order_defences(&mut self, position: &Position<V>, first: usize, moves: u8) -> bool {
        for candidate in &mut self.stack[first..] {
            let m = candidate.m;
            candidate.promise = self.defences.rate(m) + 50 * gain(m);
            if moves > 1 {
                let known = self.table.recall(&PositionKey::of(&position.play(m)));
                let known = known.unwrap_or(MateBounds::NONE);
                if known.too_few >= moves {
                    return true;
                }
                candidate.promise += 300 * i32::from(known.too_few + 1 == moves)
                    - 40 * count_replies(self.cpu, position, m) as i32;
            }
        }
        sort_by_number(&mut self.stack[first..], |candidate| -candidate.promise);
        false
    }
}

impl<V: Variant, C: Cpu> ExhaustiveSearch<V> for ForcingSearch<V, C> {
    fn quickest_win(
        &mut self,
        position: &Position<V>,
        moves: u8,
        poll: Poll,
    ) -> Result<Option<(Move, u8)>, Stopped> {
        if self.aim == Aim::Mate && !position.has_mating_material(!position.turn()) {
            return Ok(None);
        }
        if moves == 1 {
            return Ok(self.try_attacks(position, 1, poll)?.map(|m| (m, 1)));
        }
        let identity = PositionKey::of(position);
        let mut known = self.table.recall(&identity).unwrap_or(MateBounds::NONE);
        while known.too_few < moves && known.best.is_none() {
            let length = known.too_few + 1;
            known.learn(length, self.try_attacks(position, length, poll)?);
            if length > 1 {
                self.table.remember(identity, known);
            }
        }
        Ok(known.win_within(moves))
    }

    fn is_lost(&mut self, position: &Position<V>, moves: u8, poll: Poll) -> Result<bool, Stopped> {
        if moves == 0 && !self.is_own_end {
            return Ok(self.is_aim(position));
        }
        let killer = self.killers.get(usize::from(moves)).copied().flatten();
        let killer = killer.and_then(|m| legal_twin(self.cpu, position, m, &mut self.stack));
        if let Some(m) = killer.filter(|_| moves < 2)
            && self.holds(&position.play(m), moves, poll)?
        {
            return Ok(false);
        }
        let first = push_all(self.cpu, position, &mut self.stack);
        if self.stack.len() == first {
            return Ok(!self.is_own_end && self.is_aim(position));
        }
        let (mut holds, mut index) = (self.order_defences(position, first, moves), first);
        while !holds && index < self.stack.len() {
            let m = self.stack[index].m;
            holds = self.holds(&position.play(m), moves, poll)?;
            self.defences.note(m, holds);
            if let Some(killer) = self.killers.get_mut(usize::from(moves)).filter(|_| holds) {
                *killer = Some(m);
            }
            index += 1;
        }
        self.stack.truncate(first);
        Ok(!holds)
    }

    fn has_ended(&self, position: &Position<V>) -> bool {
        self.is_own_end && self.is_aim(position)
    }
}
