//! Turns proofs into an answer: every key with its length, and a main line.

use super::search::{Search, Stopped};
use super::{ForcedMate, Key, Solution};
use crate::cpu::Cpu;
use crate::{Move, Position};

impl<C: Cpu> Search<'_, C> {
    /// Tries every first move at one length before any at the next, so a key's length is its shortest.
    #[inline(never)]
    pub fn solve(&mut self, position: &Position, max_moves: u8) -> Solution {
        let mut found = None;
        for length in 1..=max_moves {
            if self.add_keys(position, length, &mut found).is_err() {
                let undecided = Solution::Undecided { no_mate_within: u32::from(length) - 1 };
                return found.map_or(undecided, Solution::Mate);
            }
        }
        found.map_or(Solution::NoMate, |mate| {
            Solution::Mate(ForcedMate { keys_complete: true, ..mate })
        })
    }

    fn add_keys(
        &mut self,
        position: &Position,
        length: u8,
        found: &mut Option<ForcedMate>,
    ) -> Result<(), Stopped> {
        for first_move in self.ordered_attacks(position, length) {
            let is_known =
                |mate: &ForcedMate| mate.keys.iter().any(|key| key.first_move == first_move);
            if found.as_ref().is_some_and(is_known)
                || !self.is_lost(&position.play(first_move), length - 1)?
            {
                continue;
            }
            let key = Key { first_move, mate_in: length.into() };
            match found {
                Some(mate) => mate.keys.push(key),
                None => {
                    let line = self.main_line(position, first_move, length)?;
                    *found = Some(ForcedMate {
                        mate_in: key.mate_in,
                        keys: vec![key],
                        keys_complete: false,
                        line,
                    });
                }
            }
        }
        Ok(())
    }

    /// `key` mates in exactly `length`, so at each turn some reply puts the mate off for that long.
    fn main_line(
        &mut self,
        position: &Position,
        key: Move,
        length: u8,
    ) -> Result<Vec<Move>, Stopped> {
        let (mut line, mut position) = (vec![key], position.play(key));
        for moves_left in (1..length).rev() {
            let reply = self.longest_defence(&position, moves_left)?;
            position = position.play(reply);
            let attack = self.winning_move(&position, moves_left)?.expect("every reply loses");
            position = position.play(attack);
            line.extend([reply, attack]);
        }
        Ok(line)
    }

    fn longest_defence(&mut self, position: &Position, moves_left: u8) -> Result<Move, Stopped> {
        for reply in position.legal_moves() {
            if moves_left == 1
                || self.winning_move(&position.play(reply), moves_left - 1)?.is_none()
            {
                return Ok(reply);
            }
        }
        unreachable!("a shorter mate would have been found first")
    }
}
