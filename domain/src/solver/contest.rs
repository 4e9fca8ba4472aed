//! A problem in which the defender resists: each thread takes tasks from the ledger.
//!
//! A thread's main work is the exhaustive search. Each time that it polls, the provers get a turn.

use std::sync::Mutex;

use super::duel::{Duel, Poll, Stopped};
use super::ledger::{Ledger, Task};
use super::proof::Proof;
use super::prover::{Pace, Target, Team};
use super::search::Search;
use super::selfmate::Selfmate;
use super::shared::{SharedWork, lock};
use super::{Answer, Bounds, Goal, Question, variations};
use crate::cpu::{Accelerated, Portable};
use crate::{Move, Position, Variant};

/// Below this length the exhaustive search is quick enough alone.
const SHORTEST_PROVEN_FIRST: u8 = 6;

pub(super) struct Contest<V: Variant> {
    start: Position<V>,
    question: Question,
    ledger: Mutex<Ledger>,
}

impl<V: Variant> Contest<V> {
    pub fn new(start: Position<V>, question: Question) -> Self {
        let ledger = Ledger::new(question, start.legal_moves(), start.is_checkmate());
        Self { start, question, ledger: Mutex::new(ledger) }
    }
}

impl<V: Variant> SharedWork for Contest<V> {
    fn work(&self, table_bytes: usize, should_stop: Poll) {
        let question = self.question;
        let (pace, duel_bytes) = match question.is_direct() {
            true if question.takes_any() => (Pace::Leading, table_bytes / 8),
            true if question.moves() >= SHORTEST_PROVEN_FIRST => (Pace::Beside, table_bytes / 2),
            _ => (Pace::Idle, table_bytes),
        };
        let duel: Box<dyn Duel<V>> = match (question.stipulation().goal, Accelerated::detect()) {
            (Goal::Selfmate, _) => Box::new(Selfmate::new(duel_bytes)),
            (_, Some(cpu)) => Box::new(Search::new(cpu, duel_bytes)),
            (_, None) => Box::new(Search::new(Portable, duel_bytes)),
        };
        let number = {
            let mut ledger = lock(&self.ledger);
            ledger.workers += 1;
            ledger.workers - 1
        };
        let team = Team::new(pace, table_bytes - duel_bytes);
        let mut worker = Worker { contest: self, number, duel, team, queue: Vec::new(), length: 0 };
        // A stop leaves the ledger as it stands, and that is the answer.
        let _ = worker.run(table_bytes, should_stop);
    }

    fn bounds(&self) -> Bounds {
        lock(&self.ledger).bounds()
    }

    fn answer(&self) -> Answer {
        lock(&self.ledger).answer()
    }
}

struct Worker<'a, V: Variant> {
    contest: &'a Contest<V>,
    number: usize,
    duel: Box<dyn Duel<V>>,
    team: Team<V>,
    /// The first moves that it has yet to offer to take at `length`, the most promising last.
    queue: Vec<Move>,
    length: u8,
}

impl<V: Variant> Worker<'_, V> {
    fn run(&mut self, table_bytes: usize, should_stop: Poll) -> Result<(), Stopped> {
        let Contest { start, question, ledger } = self.contest;
        loop {
            match self.next_task() {
                Some(Task::Try(m, length)) => self.try_first_move(m, length, should_stop)?,
                Some(Task::Line(key, length)) => {
                    let mut proof =
                        Proof::new(&mut *self.duel, &mut self.team, table_bytes / 8, should_stop);
                    if !question.takes_any() {
                        let line = proof.shortest_line(start, key, length)?;
                        lock(ledger).line = Some((length, line));
                        continue;
                    }
                    let (length, line) = proof.longest_line(start, key, length)?;
                    lock(ledger).line = Some((length, line));
                    let tree = question.wants_tree().then(|| proof.tree(start, key, length));
                    lock(ledger).tree = tree;
                }
                Some(Task::Tree(keys, length)) => {
                    let duel = &mut *self.duel;
                    let tree = variations::tree(duel, start, *question, &keys, length, should_stop);
                    lock(ledger).tree = Some(tree);
                }
                None if !question.takes_any() || !self.team.is_working() => return Ok(()),
                // Every first move is taken, but the provers can go on.
                None if should_stop() || lock(ledger).length_to_prove().is_none() => return Ok(()),
                None => prove(self.contest, self.number, &mut self.team),
            }
        }
    }

    fn next_task(&mut self) -> Option<Task> {
        let Contest { start, question, ledger } = self.contest;
        let mut ledger = lock(ledger);
        if let Some(task) = ledger.claim_writing(self.number) {
            return Some(task);
        }
        let length = ledger.next_length()?;
        loop {
            if length != self.length || self.queue.is_empty() {
                self.queue = match question.attacker_begins() {
                    true => self.duel.ordered_attacks(start, length),
                    false => start.legal_moves(),
                };
                self.queue.reverse();
                self.length = length;
            }
            if let Some(task) = ledger.claim(self.queue.pop()?, length) {
                return Some(task);
            }
        }
    }

    fn try_first_move(&mut self, m: Move, length: u8, should_stop: Poll) -> Result<(), Stopped> {
        let (contest, mut is_stopped) = (self.contest, false);
        let poll = &mut || {
            prove(contest, self.number, &mut self.team);
            is_stopped = should_stop();
            is_stopped || !lock(&contest.ledger).is_open(m, length)
        };
        let next = contest.start.play(m);
        let has_won = match contest.question.attacker_begins() {
            true => self.duel.is_lost(&next, length - 1, poll),
            false => self.duel.holds(&next, length, poll).map(|holds| !holds),
        };
        lock(&contest.ledger).release(m, length, has_won.ok(), self.number);
        if is_stopped { Err(Stopped) } else { Ok(()) }
    }
}

/// Gives the provers their turn at the whole problem, and enters any proof.
fn prove<V: Variant>(contest: &Contest<V>, number: usize, team: &mut Team<V>) {
    let ledger = lock(&contest.ledger);
    let Some(moves) = ledger.length_to_prove() else { return };
    let seat = (number, ledger.workers);
    drop(ledger);
    let is_attacker_to_move = contest.question.attacker_begins();
    let target = Target { position: contest.start, is_attacker_to_move, moves };
    if let Some((key, length)) = team.take_turn(&target, seat) {
        lock(&contest.ledger).prove(key, length, number);
    }
}
