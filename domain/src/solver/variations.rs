//! The whole solution as a composer reads it: threats, variations with their duals, tries and set play.

use super::exhaustive::{ExhaustiveSearch, Poll, Stopped};
use super::{Branch, Key, MAX_TREE_MOVES, Question, Tree};
use crate::{Move, Position, Variant};

/// The most moves of the attacker's whose play is written, in a tree that is too large to be whole.
const SHOWN_MOVES: u8 = 4;

/// `length` is that of the shortest solution, if there is one.
pub(super) fn tree<V: Variant>(
    exhaustive: &mut dyn ExhaustiveSearch<V>,
    start: &Position<V>,
    question: Question,
    keys: &[Key],
    length: u8,
    should_stop: Poll,
) -> Tree {
    let mut write = |deepest: u8| {
        let mut writer = Writer { exhaustive, should_stop, moves_in_tree: 0, deepest };
        let (mut tree, moves) = (Tree::default(), question.moves());
        let written = match question.attacker_begins() {
            true => writer.add_phases(start, moves, keys, &mut tree),
            false if length <= moves => writer.add_defences(start, length, &[], &mut tree.solution),
            false => Ok(()),
        };
        (Tree { is_complete: written.is_ok(), ..tree }, writer.moves_in_tree > MAX_TREE_MOVES)
    };
    let (whole, is_too_large) = write(u8::MAX);
    // One that is too large shows every variation for as many moves as fit, and not the first to its end.
    let shorter = (1..=SHOWN_MOVES).take_while(|_| is_too_large).map(|deepest| write(deepest).0);
    let shorter = shorter.take_while(|it| it.is_complete).last();
    shorter.map_or(whole, |it| Tree { is_complete: false, ..it })
}

/// Each method adds to a list in place, so that a stop leaves what was written.
struct Writer<'a, 'b, V> {
    exhaustive: &'a mut dyn ExhaustiveSearch<V>,
    should_stop: Poll<'b>,
    moves_in_tree: usize,
    /// How many more of the attacker's moves have their play written.
    deepest: u8,
}

impl<V: Variant> Writer<'_, '_, V> {
    fn add_phases(
        &mut self,
        start: &Position<V>,
        moves: u8,
        keys: &[Key],
        tree: &mut Tree,
    ) -> Result<(), Stopped> {
        for key in keys {
            let length = key.mate_in as u8;
            let branch = self.add(Branch::new(key.first_move, Some(length)), &mut tree.solution)?;
            self.add_play(start, length - 1, branch)?;
        }
        for m in start.legal_moves() {
            if keys.iter().all(|key| key.first_move != m)
                && let refutation @ Some(_) = self.only_defence(&start.play(m), moves - 1)?
            {
                let branch = Branch { refutation, ..Branch::new(m, None) };
                let branch = self.add(branch, &mut tree.tries)?;
                self.add_play(start, moves - 1, branch)?;
            }
        }
        let Some(passed) = start.play_null() else { return Ok(()) };
        self.add_defences(&passed, moves - 1, &[], &mut tree.set_play)
    }

    fn only_defence(&mut self, position: &Position<V>, moves: u8) -> Result<Option<Move>, Stopped> {
        let mut only = None;
        for reply in position.legal_moves() {
            if self.exhaustive.holds(&position.play(reply), moves, self.should_stop)?
                && only.replace(reply).is_some()
            {
                return Ok(None);
            }
        }
        Ok(only)
    }

    /// The threats and the defences after `attack`, which leaves the attacker `moves`.
    fn add_play(
        &mut self,
        position: &Position<V>,
        moves: u8,
        attack: &mut Branch,
    ) -> Result<(), Stopped> {
        let Some(deeper) = self.deepest.checked_sub(1) else { return Ok(()) };
        let next = position.play(attack.played);
        self.deepest = deeper;
        if moves > 0
            && next.has_legal_move()
            && let Some(passed) = next.play_null()
        {
            self.add_attacks(&passed, moves, &mut attack.threats)?;
        }
        self.add_defences(&next, moves, &attack.threats, &mut attack.replies)?;
        self.deepest += 1;
        Ok(())
    }

    /// Every defence that loses within `moves`.
    fn add_defences(
        &mut self,
        position: &Position<V>,
        moves: u8,
        threats: &[Branch],
        branches: &mut Vec<Branch>,
    ) -> Result<(), Stopped> {
        for reply in position.legal_moves() {
            let next = position.play(reply);
            if self.exhaustive.holds(&next, moves, self.should_stop)? {
                continue;
            }
            let defence = self.add(Branch::new(reply, None), branches)?;
            if !self.exhaustive.has_ended(&next) {
                self.add_attacks(&next, moves, &mut defence.replies)?;
            }
            let squares = |m: Move| (m.role, m.from, m.to, m.promotion);
            defence.allows_threat = defence.replies.iter().any(|attack| {
                threats.iter().any(|threat| {
                    squares(threat.played) == squares(attack.played)
                        && attack.mate_in <= threat.mate_in
                })
            });
        }
        Ok(())
    }

    /// Every quickest win within `moves`.
    fn add_attacks(
        &mut self,
        position: &Position<V>,
        moves: u8,
        branches: &mut Vec<Branch>,
    ) -> Result<(), Stopped> {
        let Some((_, length)) = self.exhaustive.quickest_win(position, moves, self.should_stop)?
        else {
            return Ok(());
        };
        for m in position.legal_moves() {
            if self.exhaustive.is_lost(&position.play(m), length - 1, self.should_stop)? {
                let attack = self.add(Branch::new(m, Some(length)), branches)?;
                self.add_play(position, length - 1, attack)?;
            }
        }
        Ok(())
    }

    fn add<'l>(
        &mut self,
        branch: Branch,
        list: &'l mut Vec<Branch>,
    ) -> Result<&'l mut Branch, Stopped> {
        self.moves_in_tree += 1;
        if self.moves_in_tree > MAX_TREE_MOVES {
            return Err(Stopped);
        }
        list.push(branch);
        Ok(list.last_mut().expect("it was just pushed"))
    }
}
