//! Reads a line or a tree out of what the searches have proven, and proves again what they forgot.

use super::exhaustive::{ExhaustiveSearch, MateBounds, Poll, Stopped};
use super::ordering::sort_by_number;
use super::prover::{Target, Team};
use super::table::{PositionKey, Table};
use super::{Branch, MAX_TREE_MOVES, Tree};
use crate::{Move, Position, Variant};

pub(super) struct Proof<'a, V: Variant> {
    exhaustive: &'a mut dyn ExhaustiveSearch<V>,
    team: &'a mut Team<V>,
    /// The attacks of the proof, each with the length of its longest line.
    measured: Table<V, MateBounds>,
    moves_in_tree: usize,
    should_stop: Poll<'a>,
}

impl<'a, V: Variant> Proof<'a, V> {
    pub fn new(
        exhaustive: &'a mut dyn ExhaustiveSearch<V>,
        team: &'a mut Team<V>,
        table_bytes: usize,
        should_stop: Poll<'a>,
    ) -> Self {
        team.lead();
        Self { exhaustive, team, measured: Table::new(table_bytes), moves_in_tree: 0, should_stop }
    }

    /// The solution takes exactly `length`, so at each turn some defence puts it off for that long.
    pub fn shortest_line(
        &mut self,
        start: &Position<V>,
        key: Option<Move>,
        length: u8,
    ) -> Result<Vec<Move>, Stopped> {
        let (mut line, mut position, moves) = after_key(start, key, length);
        for moves_left in (1..=moves).rev() {
            let reply = self.longest_defence(&position, moves_left)?;
            position = position.play(reply);
            let (attack, _) = self.attack(&position, moves_left)?;
            position = position.play(attack);
            line.extend([reply, attack]);
        }
        // A selfmate ends with the defender's move.
        line.extend(position.legal_moves().first());
        Ok(line)
    }

    fn longest_defence(&mut self, position: &Position<V>, moves: u8) -> Result<Move, Stopped> {
        for reply in position.legal_moves() {
            if self.exhaustive.holds(&position.play(reply), moves - 1, self.should_stop)? {
                return Ok(reply);
            }
        }
        unreachable!("a shorter solution would have been found first")
    }

    /// The longest line of a proof within `length`, and its own length.
    pub fn longest_line(
        &mut self,
        start: &Position<V>,
        key: Option<Move>,
        length: u8,
    ) -> Result<(u8, Vec<Move>), Stopped> {
        let (mut line, mut position, mut moves) = after_key(start, key, length);
        let mut length = u8::from(key.is_some());
        while let Some((reply, needed)) = self.hardest_defence(&position, moves)? {
            position = position.play(reply);
            line.push(reply);
            if needed == 0 {
                break;
            }
            let (attack, needed) = self.measured_attack(&position, needed)?;
            (position, moves, length) = (position.play(attack), needed - 1, length + 1);
            line.push(attack);
        }
        Ok((length, line))
    }

    /// The proof: every defence, and one attack after each.
    pub fn tree(&mut self, start: &Position<V>, key: Option<Move>, length: u8) -> Tree {
        let (_, position, moves) = after_key(start, key, length);
        let mut solution = Vec::new();
        self.moves_in_tree = key.is_some().into();
        let is_complete = self.add_defences(&position, moves, &mut solution).is_ok();
        if let Some(key) = key {
            solution = vec![Branch { replies: solution, ..Branch::new(key, Some(length)) }];
        }
        Tree { solution, is_complete, ..Tree::default() }
    }

    fn add_defences(
        &mut self,
        position: &Position<V>,
        moves: u8,
        branches: &mut Vec<Branch>,
    ) -> Result<(), Stopped> {
        for reply in position.legal_moves() {
            self.moves_in_tree += 2;
            if self.moves_in_tree > MAX_TREE_MOVES || (self.should_stop)() {
                return Err(Stopped);
            }
            let (next, mut defence) = (position.play(reply), Branch::new(reply, None));
            let mut added = Ok(());
            if !self.exhaustive.has_ended(&next) {
                let (m, length) = self.measured_attack(&next, moves)?;
                let mut attack = Branch::new(m, Some(length));
                added = self.add_defences(&next.play(m), length - 1, &mut attack.replies);
                defence.replies = vec![attack];
            }
            branches.push(defence);
            added?;
        }
        Ok(())
    }

    /// A part of a proof may have become shorter since the whole was proven, so it is measured.
    fn measured_attack(
        &mut self,
        position: &Position<V>,
        moves: u8,
    ) -> Result<(Move, u8), Stopped> {
        let identity = PositionKey::of(position);
        if let Some(win) = self.measured.recall(&identity).and_then(|it| it.win_within(moves)) {
            return Ok(win);
        }
        let (m, at_most) = self.attack(position, moves)?;
        let hardest = self.hardest_defence(&position.play(m), at_most - 1)?;
        let enough = 1 + hardest.map_or(0, |(_, length)| length);
        self.measured.remember(identity, MateBounds { too_few: 0, enough, best: Some(m) });
        Ok((m, enough))
    }

    fn hardest_defence(
        &mut self,
        position: &Position<V>,
        moves: u8,
    ) -> Result<Option<(Move, u8)>, Stopped> {
        let mut bounds = Vec::new();
        for reply in position.legal_moves() {
            let next = position.play(reply);
            let measured = self.measured.recall(&PositionKey::of(&next));
            bounds.push(match measured.and_then(|it| it.win_within(moves)) {
                _ if self.exhaustive.has_ended(&next) => (reply, 0),
                Some((_, length)) => (reply, length),
                None => (reply, self.attack(&next, moves)?.1),
            });
        }
        sort_by_number(&mut bounds, |&(_, at_most)| -i32::from(at_most));
        let mut hardest = None;
        for (reply, at_most) in bounds {
            if hardest.is_some_and(|(_, length)| length >= at_most) {
                break;
            }
            let length = match at_most {
                0 | 1 => at_most,
                _ => self.measured_attack(&position.play(reply), at_most)?.1,
            };
            hardest = hardest.filter(|&(_, longest)| longest >= length).or(Some((reply, length)));
        }
        Ok(hardest)
    }

    /// A win within `moves` that is known to exist, from whichever search has it or finds it first.
    fn attack(&mut self, position: &Position<V>, moves: u8) -> Result<(Move, u8), Stopped> {
        let mut proven = self.team.proven_attack(position, moves);
        if let Some(win) = proven {
            return Ok(win);
        }
        let target = Target { position: *position, is_attacker_to_move: true, moves };
        let found = self.exhaustive.quickest_win(position, moves, &mut || {
            proven =
                self.team.take_turn(&target, (0, 1)).and_then(|(m, length)| Some((m?, length)));
            proven.is_some() || (self.should_stop)()
        });
        found.map(|win| win.expect("every defence loses")).or(proven.ok_or(Stopped))
    }
}

/// The line so far, the defender's position, and the moves that the attacker then has left.
fn after_key<V: Variant>(
    start: &Position<V>,
    key: Option<Move>,
    length: u8,
) -> (Vec<Move>, Position<V>, u8) {
    key.map_or((Vec::new(), *start, length), |key| (vec![key], start.play(key), length - 1))
}
