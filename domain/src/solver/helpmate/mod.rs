//! Every way in which both sides can play to a mate or a stalemate. Threads share it by length and first move.

mod army;
mod guide;
mod plans;
mod posts;
mod routes;
mod search;

use std::sync::Mutex;

use self::search::Search;
use super::exhaustive::Poll;
use super::shared::{SharedWork, lock};
use super::{Answer, Bounds, Branch, Goal, Key, MAX_SOLUTIONS, Question, Tree};
use crate::cpu::Cpu;
use crate::{Move, Position, Variant, with_cpu};

/// The solutions of exactly `plies` that begin with one move.
struct Task<V: Variant> {
    start: Position<V>,
    first: Move,
    plies: u8,
    is_set_play: bool,
}

#[derive(Default)]
struct Findings {
    claimed: usize,
    count: usize,
    /// For each task that was claimed: its solutions, and whether they are all.
    by_task: Vec<(Vec<Vec<Move>>, bool)>,
}

pub(super) struct Helpmates<V: Variant> {
    question: Question,
    tasks: Vec<Task<V>>,
    findings: Mutex<Findings>,
}

impl<V: Variant> Helpmates<V> {
    pub fn new(start: Position<V>, question: Question) -> Self {
        let plies = 2 * question.moves() - u8::from(question.stipulation().goal != Goal::Helpmate);
        let passed = start.play_null().filter(|_| question.wants_tree() && !question.takes_any());
        let mut tasks = Vec::new();
        for (start, most, is_set_play) in [(Some(start), plies, false), (passed, plies - 1, true)] {
            let Some(start) = start else { continue };
            for plies in (1..=most).filter(|plies| plies % 2 == most % 2) {
                let task = |first| Task { start, first, plies, is_set_play };
                tasks.extend(start.legal_moves().into_iter().map(task));
            }
        }
        Self { question, tasks, findings: Mutex::default() }
    }

    fn most_solutions(&self) -> usize {
        if self.question.takes_any() { 1 } else { MAX_SOLUTIONS }
    }

    fn work_with(&self, cpu: impl Cpu, table_bytes: usize, should_stop: Poll) {
        let mut search = Search::new(cpu, self.question.stipulation().aim, table_bytes);
        loop {
            let mut findings = lock(&self.findings);
            let (index, room) =
                (findings.claimed, self.most_solutions().saturating_sub(findings.count));
            let Some(task) = self.tasks.get(index).filter(|_| room > 0) else { return };
            findings.claimed += 1;
            findings.by_task.push(Default::default());
            drop(findings);

            let poll = &mut || should_stop() || lock(&self.findings).count >= self.most_solutions();
            let is_whole = search.solve(&task.start, task.first, task.plies, room, poll).is_ok();
            let mut findings = lock(&self.findings);
            findings.count += search.found.len();
            findings.by_task[index] = (std::mem::take(&mut search.found), is_whole);
            if !is_whole {
                return;
            }
        }
    }

    fn lines(&self, findings: &Findings, is_set_play: bool) -> Vec<Vec<Move>> {
        let found = self.tasks.iter().zip(&findings.by_task);
        let found = found.filter(|(task, _)| task.is_set_play == is_set_play);
        found.flat_map(|(_, (lines, _))| lines).take(self.most_solutions()).cloned().collect()
    }

    /// The first task that is not done.
    fn pending(&self, findings: &Findings) -> Option<&Task<V>> {
        self.tasks.get(findings.by_task.iter().take_while(|(_, is_whole)| *is_whole).count())
    }
}

impl<V: Variant> SharedWork for Helpmates<V> {
    fn work(&self, table_bytes: usize, should_stop: Poll) {
        with_cpu!(|cpu| self.work_with(cpu, table_bytes, should_stop));
    }

    fn bounds(&self) -> Bounds {
        let findings = lock(&self.findings);
        let moves = |task: &Task<V>| (!task.is_set_play).then_some(task.plies.div_ceil(2).into());
        let mut found = self.tasks.iter().zip(&findings.by_task);
        let mate_within =
            found.find(|(_, (lines, _))| !lines.is_empty()).and_then(|it| moves(it.0));
        let first_open =
            self.pending(&findings).and_then(moves).into_iter().chain(mate_within).min();
        let no_mate_within =
            first_open.map_or(self.question.moves().into(), |moves: u32| moves - 1);
        Bounds { no_mate_within, mate_within }
    }

    fn answer(&self) -> Answer {
        let (bounds, findings) = (self.bounds(), lock(&self.findings));
        let is_wanted =
            |&moves: &u32| self.question.takes_any() || moves == bounds.no_mate_within + 1;
        let mate_in = bounds.mate_within.filter(is_wanted);
        let solutions = mate_in.map(|_| self.lines(&findings, false)).unwrap_or_default();
        let mut keys: Vec<Key> = Vec::new();
        for line in &solutions {
            if keys.iter().all(|key| key.first_move != line[0]) {
                keys.push(Key { first_move: line[0], mate_in: line.len().div_ceil(2) as u32 });
            }
        }
        let (pending, is_all_kept) =
            (self.pending(&findings), findings.count < self.most_solutions());
        let keys_complete = pending.map_or(is_all_kept, |task| task.is_set_play);
        let tree = self.question.wants_tree().then(|| Tree {
            solution: branches(&solutions),
            set_play: branches(&self.lines(&findings, true)),
            tries: Vec::new(),
            is_complete: (pending.is_none() && is_all_kept)
                || (self.question.takes_any() && mate_in.is_some()),
        });
        let line = solutions.first().cloned().unwrap_or_default();
        Answer { mate_in, bounds, keys, keys_complete, line, solutions, tree }
    }
}

/// Lines as a tree, in which those that begin alike share their moves.
fn branches(lines: &[Vec<Move>]) -> Vec<Branch> {
    let mut roots = Vec::new();
    for line in lines {
        line.iter().fold(&mut roots, |level: &mut Vec<Branch>, &m| {
            let index = level.iter().position(|branch| branch.played == m).unwrap_or_else(|| {
                level.push(Branch::new(m, None));
                level.len() - 1
            });
            &mut level[index].replies
        });
    }
    roots
}
