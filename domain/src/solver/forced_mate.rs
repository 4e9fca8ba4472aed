//! A problem in which the defender resists: each thread takes one first move at a time.
//!
//! A thread's main work is the exhaustive search. Each time that it polls, the provers get a turn.

use std::sync::{Arc, Mutex};

use super::exhaustive::{ExhaustiveSearch, Poll, Stopped};
use super::first_moves::{FirstMoves, Task};
use super::forcing::ForcingSearch;
use super::proof::Proof;
use super::prover::{Pace, Target, Team};
use super::search::Search;
use super::shared::{SharedWork, lock};
use super::{Answer, Bounds, Question, variations};
use crate::cpu::{Accelerated, Cpu, Portable};
use crate::endings::{Ending, Probe, TableSource};
use crate::{Move, Position, Variant};

/// Below this length the exhaustive search is quick enough alone.
const SHORTEST_PROVEN_FIRST: u8 = 6;

/// From this length, an ending is not searched without its tables.
const SHORTEST_LOOKED_UP: u8 = 8;

/// The work that a line may still take once the search has been stopped.
const POLLS_AFTER_A_STOP: u32 = 200;

pub(super) struct ForcedMateSearch<V: Variant> {
    start: Position<V>,
    question: Question,
    first_moves: Mutex<FirstMoves>,
    probe: Option<Arc<Probe>>,
}

impl<V: Variant> ForcedMateSearch<V> {
    pub fn new(
        start: Position<V>,
        question: Question,
        tables: Option<Arc<dyn TableSource>>,
    ) -> Self {
        let first_moves = FirstMoves::new(question, start.legal_moves(), start.is_checkmate());
        let is_eager = Ending::of(&start).is_some() && question.moves() >= SHORTEST_LOOKED_UP;
        let probe =
            tables.filter(|_| question.is_direct()).map(|it| Arc::new(Probe::new(it, is_eager)));
        Self { start, question, first_moves: Mutex::new(first_moves), probe }
    }

    fn exhaustive(
        &self,
        cpu: impl Cpu + 'static,
        table_bytes: usize,
    ) -> Box<dyn ExhaustiveSearch<V>> {
        match self.question.is_direct() {
            true => Box::new(Search::new(cpu, table_bytes, self.probe.clone())),
            false => Box::new(ForcingSearch::new(cpu, self.question.stipulation(), table_bytes)),
        }
    }
}

impl<V: Variant> SharedWork for ForcedMateSearch<V> {
    fn work(&self, table_bytes: usize, should_stop: Poll) {
        let question = self.question;
        let (pace, exhaustive_bytes) = match question.is_direct() {
            true if question.takes_any() => (Pace::Leading, table_bytes / 8),
            true if question.moves() >= SHORTEST_PROVEN_FIRST => (Pace::Beside, table_bytes / 2),
            _ => (Pace::Idle, table_bytes),
        };
        let exhaustive = match Accelerated::detect() {
            Some(cpu) => self.exhaustive(cpu, exhaustive_bytes),
            None => self.exhaustive(Portable, exhaustive_bytes),
        };
        let number = {
            let mut first_moves = lock(&self.first_moves);
            first_moves.workers += 1;
            first_moves.workers - 1
        };
        let team = Team::new(pace, table_bytes - exhaustive_bytes, self.probe.clone());
        let mut worker =
            Worker { search: self, number, exhaustive, team, queue: Vec::new(), length: 0 };
        let should_stop = &mut || {
            while self.probe.as_ref().is_some_and(|it| it.fetch(should_stop)) && !should_stop() {}
            should_stop()
        };
        // Otherwise the provers may settle for a longer mate before the table is asked for.
        if self.probe.as_ref().is_some_and(|it| it.is_eager() && it.distance(&self.start).is_none())
            && should_stop()
        {
            return;
        }
        // A stop leaves what is known of each first move, and that is the answer.
        if worker.run(table_bytes, should_stop).is_err() {
            worker.write_line_in_haste(table_bytes);
        }
    }

    fn bounds(&self) -> Bounds {
        lock(&self.first_moves).bounds()
    }

    fn answer(&self) -> Answer {
        lock(&self.first_moves).answer()
    }
}

struct Worker<'a, V: Variant> {
    search: &'a ForcedMateSearch<V>,
    number: usize,
    exhaustive: Box<dyn ExhaustiveSearch<V>>,
    team: Team<V>,
    /// The first moves that it has yet to offer to take at `length`, the most promising last.
    queue: Vec<Move>,
    length: u8,
}

impl<V: Variant> Worker<'_, V> {
    fn run(&mut self, table_bytes: usize, should_stop: Poll) -> Result<(), Stopped> {
        let ForcedMateSearch { start, question, first_moves, .. } = self.search;
        loop {
            match self.next_task() {
                Some(Task::Try(m, length)) => self.try_first_move(m, length, should_stop)?,
                Some(Task::Line(key, length)) => {
                    let mut proof = Proof::new(
                        &mut *self.exhaustive,
                        &mut self.team,
                        table_bytes / 8,
                        should_stop,
                    );
                    if !question.takes_any() {
                        let line = proof.shortest_line(start, key, length)?;
                        lock(first_moves).line = Some((length, line));
                        continue;
                    }
                    let (length, line) = proof.longest_line(start, key, length)?;
                    lock(first_moves).line = Some((length, line));
                    let tree = question.wants_tree().then(|| proof.tree(start, key, length));
                    lock(first_moves).tree = tree;
                }
                Some(Task::Tree(keys, length)) => {
                    let exhaustive = &mut *self.exhaustive;
                    let tree =
                        variations::tree(exhaustive, start, *question, &keys, length, should_stop);
                    lock(first_moves).tree = Some(tree);
                }
                None if !question.takes_any() || !self.team.is_working() => return Ok(()),
                // Every first move is taken, but the provers can go on.
                None if should_stop() || lock(first_moves).length_to_prove().is_none() => {
                    return Ok(());
                }
                None => prove(self.search, self.number, &mut self.team),
            }
        }
    }

    /// A mate whose length is proven is not given up for want of its line. The proof's own longest
    /// line is quick to read, and failing that the key stands alone.
    fn write_line_in_haste(&mut self, table_bytes: usize) {
        let ForcedMateSearch { start, question, first_moves, .. } = self.search;
        let (unwritten, finder) = {
            let first_moves = lock(first_moves);
            (first_moves.unwritten(), first_moves.finder)
        };
        let Some((key, length)) = unwritten.filter(|_| finder == self.number) else { return };
        let mut polls = 0;
        let poll = &mut || {
            polls += 1;
            polls > POLLS_AFTER_A_STOP
        };
        let mut proof = Proof::new(&mut *self.exhaustive, &mut self.team, table_bytes / 8, poll);
        let line = question.is_direct().then(|| proof.longest_line(start, key, length).ok());
        let line = line.flatten().map_or_else(|| Vec::from_iter(key), |(_, line)| line);
        lock(first_moves).line.get_or_insert((length, line));
    }

    fn next_task(&mut self) -> Option<Task> {
        let ForcedMateSearch { start, question, first_moves, .. } = self.search;
        let mut first_moves = lock(first_moves);
        if let Some(task) = first_moves.claim_writing(self.number) {
            return Some(task);
        }
        let length = first_moves.next_length()?;
        loop {
            if length != self.length || self.queue.is_empty() {
                self.queue = match question.attacker_begins() {
                    true => self.exhaustive.ordered_attacks(start, length),
                    false => start.legal_moves(),
                };
                self.queue.reverse();
                self.length = length;
            }
            if let Some(task) = first_moves.claim(self.queue.pop()?, length) {
                return Some(task);
            }
        }
    }

    fn try_first_move(&mut self, m: Move, length: u8, should_stop: Poll) -> Result<(), Stopped> {
        let (search, mut is_stopped) = (self.search, false);
        let poll = &mut || {
            prove(search, self.number, &mut self.team);
            is_stopped = should_stop();
            is_stopped || !lock(&search.first_moves).is_open(m, length)
        };
        let next = search.start.play(m);
        let has_won = match search.question.attacker_begins() {
            true => self.exhaustive.is_lost(&next, length - 1, poll),
            false => self.exhaustive.holds(&next, length, poll).map(|holds| !holds),
        };
        lock(&search.first_moves).release(m, length, has_won.ok(), self.number);
        if is_stopped { Err(Stopped) } else { Ok(()) }
    }
}

/// Gives the provers their turn at the whole problem, and enters any proof.
fn prove<V: Variant>(search: &ForcedMateSearch<V>, number: usize, team: &mut Team<V>) {
    let first_moves = lock(&search.first_moves);
    let Some(moves) = first_moves.length_to_prove() else { return };
    let seat = (number, first_moves.workers);
    drop(first_moves);
    let is_attacker_to_move = search.question.attacker_begins();
    let target = Target { position: search.start, is_attacker_to_move, moves };
    if let Some((key, length)) = team.take_turn(&target, seat) {
        lock(&search.first_moves).prove(key, length, number);
    }
}
