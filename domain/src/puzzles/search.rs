//! An exact search for short mates, made for positions that have none.
//!
//! The solver orders the attacker's moves and keeps a table, to find a mate soon. In a played game
//! nearly every attack fails, so all must be tried anyway: what counts is to refute each at once.

use std::ops::ControlFlow::Continue;

use crate::board::geometry::between;
use crate::board::moves::Special;
use crate::checks::{CheckSquares, is_checkmate, mating_move};
use crate::cpu::Cpu;
use crate::{Bitboard, Move, Position, Role};

const ATTACKS_BETWEEN_POLLS: u32 = 256;

/// The caller asked to stop.
pub(super) struct Stopped;

pub(super) struct Search<'a, C> {
    cpu: C,
    /// For each side, the last two defences that held off a mate in one.
    killers: [[Option<Move>; 2]; 2],
    /// The moves of each position on the path from the root, one list after another.
    stack: Vec<Move>,
    until_poll: u32,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl<'a, C: Cpu> Search<'a, C> {
    pub fn new(cpu: C, should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        let stack = Vec::with_capacity(256);
        Self { cpu, killers: [[None; 2]; 2], stack, until_poll: 1, should_stop }
    }

    /// The length of the shortest mate, with its keys. There are none if it is over `max_moves`.
    pub fn shortest_mate(
        &mut self,
        position: &Position,
        max_moves: u8,
    ) -> Result<(u8, Vec<Move>), Stopped> {
        self.poll()?;
        if self.mates_within(position, max_moves)? {
            for length in 1..=max_moves {
                let keys = self.keys(position, length)?;
                if !keys.is_empty() {
                    return Ok((length, keys));
                }
            }
        }
        Ok((max_moves, Vec::new()))
    }

    /// `key` mates in exactly `length`, so at each turn some reply puts the mate off for that long.
    pub fn line(&mut self, start: &Position, key: Move, length: u8) -> Result<Vec<Move>, Stopped> {
        let (mut line, mut position) = (vec![key], start.play(key));
        for moves_left in (1..length).rev() {
            for reply in position.legal_moves() {
                let next = position.play(reply);
                if moves_left == 1 || !self.mates_within(&next, moves_left - 1)? {
                    let attack = self.keys(&next, moves_left)?[0];
                    line.extend([reply, attack]);
                    position = next.play(attack);
                    break;
                }
            }
        }
        Ok(line)
    }

    fn keys(&mut self, position: &Position, moves: u8) -> Result<Vec<Move>, Stopped> {
        let mut keys = Vec::new();
        for m in position.legal_moves() {
            let next = position.play(m);
            if is_checkmate(self.cpu, &next) || (moves > 1 && self.is_lost(&next, moves - 1)?) {
                keys.push(m);
            }
        }
        Ok(keys)
    }

    #[inline(never)]
    fn mates_within(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        let cpu = self.cpu;
        if moves == 1 {
            return Ok(cpu.enter(
                #[inline(always)]
                || mating_move(cpu, position).is_some(),
            ));
        }
        self.poll()?;
        let first = self.push_moves(position);
        let found = cpu.enter(
            #[inline(always)]
            || {
                for index in first..self.stack.len() {
                    let next = position.play(self.stack[index]);
                    if !(moves == 2 && self.killer_holds(&next))
                        && self.is_lost(&next, moves - 1)?
                    {
                        return Ok(true);
                    }
                }
                Ok(false)
            },
        );
        self.stack.truncate(first);
        found
    }

    /// Neighbouring positions differ by a move or two, so the defence that has just worked usually
    /// does again, and the others need not be generated.
    #[inline(always)]
    fn killer_holds(&mut self, position: &Position) -> bool {
        for killer in self.killers[position.turn().index()] {
            if let Some(m) = killer
                && let Some(next) = play_again(self.cpu, position, m)
                && mating_move(self.cpu, &next).is_none()
            {
                return true;
            }
        }
        false
    }

    /// Whether the side to move is mated, or will be within `moves` whatever it plays.
    #[inline(never)]
    fn is_lost(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        let (cpu, first) = (self.cpu, self.push_moves(position));
        if self.stack.len() == first {
            return Ok(is_checkmate(cpu, position));
        }
        let checks = cpu.enter(
            #[inline(always)]
            || CheckSquares::of(cpu, position),
        );
        let promise =
            |m: Move| 16 * u8::from(checks.of_role(m.role).contains(m.to)) + worth(m.captured);
        while let Some(best) = (first..self.stack.len()).max_by_key(|&at| promise(self.stack[at])) {
            let defence = self.stack.swap_remove(best);
            if !self.mates_within(&position.play(defence), moves)? {
                let killers = &mut self.killers[position.turn().index()];
                if moves == 1 && killers[0] != Some(defence) && position.checkers().is_empty() {
                    *killers = [Some(defence), killers[0]];
                }
                self.stack.truncate(first);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the legal moves to the stack, and says where they begin.
    #[inline(never)]
    fn push_moves(&mut self, position: &Position) -> usize {
        let (cpu, first) = (self.cpu, self.stack.len());
        let _ = cpu.enter(
            #[inline(always)]
            || {
                position.try_for_each_move_between::<()>(cpu, Bitboard::ALL, Bitboard::ALL, |m| {
                    self.stack.push(m);
                    Continue(())
                })
            },
        );
        first
    }

    fn poll(&mut self) -> Result<(), Stopped> {
        self.until_poll -= 1;
        if self.until_poll > 0 {
            return Ok(());
        }
        self.until_poll = ATTACKS_BETWEEN_POLLS;
        if (self.should_stop)() { Err(Stopped) } else { Ok(()) }
    }
}

/// The position after a move from another position, if it is an ordinary move and legal here too.
#[inline(always)]
fn play_again(cpu: impl Cpu, position: &Position, m: Move) -> Option<Position> {
    let (placement, us) = (position.placement(), position.turn());
    let occupied = placement.occupied();
    let targets = match m.role {
        Role::PAWN if m.from.file() == m.to.file() => !occupied,
        Role::PAWN => placement.by_color(!us),
        _ => !placement.by_color(us),
    };
    let is_possible = matches!(m.special, Special::None | Special::DoubleStep)
        & placement.by_piece(m.role.of(us)).contains(m.from)
        & targets.contains(m.to)
        & (between(m.from, m.to) & occupied).is_empty();
    if !is_possible {
        return None;
    }
    // What it takes may differ, which playing does not ask the move.
    let next = position.play(m);
    next.placement().checkers_with(cpu, us).is_empty().then_some(next)
}

/// A defence that checks, or takes a strong piece, leaves the attacker the fewest tries to refute.
fn worth(captured: Option<Role>) -> u8 {
    match captured {
        None => 0,
        Some(Role::PAWN) => 1,
        Some(Role::ROOK) => 5,
        Some(Role::QUEEN) => 9,
        Some(_) => 3,
    }
}
