//! The proof: the attacker needs one move that works, and the defender one that holds.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;

use super::checks::CheckSquares;
use super::ordering::{Candidate, History};
use super::table::{Identity, TranspositionTable};
use crate::cpu::Cpu;
use crate::{Bitboard, Move, Position};

const POSITIONS_BETWEEN_POLLS: u32 = 1024;

/// The caller asked to stop.
pub(super) struct Stopped;

pub(super) struct Search<'a, C> {
    cpu: C,
    table: TranspositionTable,
    attacks: History,
    defences: History,
    /// The last two defences that held off a mate in one.
    killers: [Option<Move>; 2],
    /// The moves of each position on the path from the root, one list after another.
    stack: Vec<Candidate>,
    until_poll: u32,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl<'a, C: Cpu> Search<'a, C> {
    pub fn new(
        cpu: C,
        table: TranspositionTable,
        should_stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let (attacks, defences) = (History::new(), History::new());
        let until_poll = POSITIONS_BETWEEN_POLLS;
        Self {
            cpu,
            table,
            attacks,
            defences,
            killers: [None; 2],
            stack: Vec::new(),
            until_poll,
            should_stop,
        }
    }

    /// A move with which the side to move forces mate within `moves`, as soon as it can.
    pub fn winning_move(
        &mut self,
        position: &Position,
        moves: u8,
    ) -> Result<Option<Move>, Stopped> {
        self.until_poll -= 1;
        if self.until_poll == 0 {
            self.until_poll = POSITIONS_BETWEEN_POLLS;
            if (self.should_stop)() {
                return Err(Stopped);
            }
        }
        if moves == 1 {
            return Ok(self.mating_move(position));
        }
        if !position.has_mating_material(position.turn()) {
            return Ok(None);
        }
        let identity = Identity::of(position);
        let mut known = self.table.recall(&identity);
        // Shorter mates are looked for first: that costs little, and a longer proof is far larger.
        while known.too_few < moves && known.best.is_none() {
            let length = known.too_few + 1;
            known.best = match length {
                1 => self.mating_move(position),
                _ => self.try_attacks(position, length)?,
            };
            match known.best {
                Some(_) => known.enough = length,
                None => known.too_few = length,
            }
            if length > 1 {
                self.table.remember(identity, known);
            }
        }
        Ok(known.best.filter(|_| known.enough <= moves))
    }

    /// Whether the side to move is mated, or will be within `moves` whatever it plays.
    pub fn is_lost(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        match moves {
            0 => return Ok(is_checkmate(self.cpu, position)),
            // So near the end, searching again is quicker than the table.
            1 => return Ok(!self.killer_holds(position)? && self.every_defence_fails(position, 1)?),
            _ => {}
        }
        let identity = Identity::of(position);
        let mut known = self.table.recall(&identity);
        if known.too_few < moves && moves < known.enough {
            match self.every_defence_fails(position, moves)? {
                true => known.enough = moves,
                false => known.too_few = moves,
            }
            self.table.remember(identity, known);
        }
        Ok(known.enough <= moves)
    }

    /// The attacker's moves, the most promising first.
    pub fn ordered_attacks(&mut self, position: &Position, moves: u8) -> Vec<Move> {
        let first = self.push_attacks(position, moves);
        self.stack.drain(first..).map(|candidate| candidate.m).collect()
    }

    fn try_attacks(&mut self, position: &Position, moves: u8) -> Result<Option<Move>, Stopped> {
        let first = self.push_attacks(position, moves);
        let mut found = None;
        for index in first..self.stack.len() {
            let m = self.stack[index].m;
            if self.is_lost(&position.play(m), moves - 1)? {
                self.attacks.note(m, true);
                found = Some(m);
                break;
            }
        }
        self.stack.truncate(first);
        Ok(found)
    }

    fn push_attacks(&mut self, position: &Position, moves: u8) -> usize {
        let (cpu, first) = (self.cpu, self.push_moves(position, Bitboard::ALL, Bitboard::ALL));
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
    fn killer_holds(&mut self, position: &Position) -> Result<bool, Stopped> {
        for killer in self.killers.into_iter().flatten() {
            if let Some(m) = self.legal_twin(position, killer)
                && self.holds(position, m, 1)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn every_defence_fails(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        let (cpu, first) = (self.cpu, self.push_moves(position, Bitboard::ALL, Bitboard::ALL));
        let candidates = &mut self.stack[first..];
        if candidates.is_empty() {
            return Ok(position.checkers_with(cpu).any());
        }
        cpu.enter(
            #[inline(always)]
            || self.defences.rate_defences(cpu, position, moves, candidates),
        );
        candidates.sort_unstable_by_key(|candidate| Reverse(candidate.promise));
        let mut all_fail = true;
        for index in first..self.stack.len() {
            if self.holds(position, self.stack[index].m, moves)? {
                all_fail = false;
                break;
            }
        }
        self.stack.truncate(first);
        Ok(all_fail)
    }

    fn holds(&mut self, position: &Position, m: Move, moves: u8) -> Result<bool, Stopped> {
        let holds = self.winning_move(&position.play(m), moves)?.is_none();
        self.defences.note(m, holds);
        if holds && moves == 1 && self.killers[0] != Some(m) {
            self.killers = [Some(m), self.killers[0]];
        }
        Ok(holds)
    }

    fn mating_move(&mut self, position: &Position) -> Option<Move> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let first = self.stack.len();
                let push = |m| self.stack.push(Candidate { m, promise: 0 });
                CheckSquares::of(cpu, position).for_each(cpu, position, push);
                let mut checks = self.stack.drain(first..).map(|candidate| candidate.m);
                checks.find(|&m| is_checkmate(cpu, &position.play(m)))
            },
        )
    }

    /// The legal move, if any, between the same squares as a move from another position.
    fn legal_twin(&mut self, position: &Position, other: Move) -> Option<Move> {
        let first = self.push_moves(position, other.from.into(), other.to.into());
        self.stack.drain(first..).next().map(|candidate| candidate.m)
    }

    /// Adds legal moves to the stack, and says where they begin.
    fn push_moves(&mut self, position: &Position, from: Bitboard, to: Bitboard) -> usize {
        let (cpu, first) = (self.cpu, self.stack.len());
        let _ = cpu.enter(
            #[inline(always)]
            || {
                position.try_for_each_move_between::<()>(cpu, from, to, |m| {
                    self.stack.push(Candidate { m, promise: 0 });
                    Continue(())
                })
            },
        );
        first
    }
}

/// Not inlined, so that the move generator is compiled into few places.
#[inline(never)]
fn is_checkmate(cpu: impl Cpu, position: &Position) -> bool {
    cpu.enter(
        #[inline(always)]
        || position.is_checkmate_with(cpu),
    )
}
