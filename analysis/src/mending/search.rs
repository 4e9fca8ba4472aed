//! The search for the cheapest plans that make a whole scoresheet legal.
//!
//! A plan is played until it fails. Then each single edit at or before that place is tried, and those
//! that carry the game further are plans in their turn. The most promising is taken first: the one
//! that has come furthest for its cost. So the work grows with the number of slips, and not with a
//! power of it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use checkmate_domain::PlacedPiece;

use super::edits::{self, Trials};
use super::slip::{self, Cost, Slip};
use super::walk::{Action, Progress, Step, Walk};

/// How much dearer than the best a plan of one edit may be, and a plan of more.
const WIDE_MARGIN: Cost = 110;
const MARGIN: Cost = 50;
/// The same, for a plan that is legal already and whose signs are in doubt.
const NARROW_MARGIN: Cost = 40;
/// The least doubt that is worth an edit.
const NOTABLE_DOUBT: Cost = 25;
/// What is expected of each cell that a plan has not reached, and of each piece out of place.
const CELL_TO_COME: Cost = 10;
const MISPLACED: Cost = 25;
/// How many steps before a fault its cause is sought.
const REACH: usize = 160;
/// Keeping a plan counts as so many steps, which bounds the memory too.
const WORK_OF_A_PLAN: u64 = 48;
const WORK_OF_ITS_STEP: u64 = 5;

/// A plan, as an edit of an earlier one.
struct Plan {
    parent: usize,
    /// The steps of the parent that give way.
    replaces: std::ops::Range<usize>,
    steps: Vec<Step>,
    end: End,
}

/// Where a plan ends.
#[derive(Clone, Copy, Default)]
struct End {
    at: Progress,
    /// Whether every step could be taken.
    is_through: bool,
    /// If so, how many squares differ from the final position.
    misplaced: u32,
}

impl End {
    fn is_whole(&self) -> bool {
        self.is_through && self.misplaced == 0
    }

    fn reach(&self) -> (u32, Reverse<u32>) {
        (self.at.cells, Reverse(self.misplaced))
    }
}

/// Adding two moves at once is so much work that it waits for its own turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    SingleEdits,
    Pairs,
    /// For a plan that has come no further than its parent: the move at the fault may be wrong too.
    EditsAtFault,
}

pub(super) struct Search<'a> {
    walk: Walk<'a>,
    ends_in: Option<&'a [PlacedPiece]>,
    most_work: u64,
    /// The first changes nothing.
    plans: Vec<Plan>,
    waiting: BinaryHeap<Reverse<(Cost, usize, Task)>>,
    /// The cheapest plan for each series of moves and number of cells.
    cheapest: HashMap<(u64, u32), usize>,
    best: Option<usize>,
    /// A best plan, and its cost after each number of cells.
    costs_of_best: (usize, Vec<Cost>),
    /// The plan that is being edited, and its steps.
    open: (usize, Vec<Step>),
}

impl<'a> Search<'a> {
    pub fn new(walk: Walk<'a>, ends_in: Option<&'a [PlacedPiece]>, most_work: u64) -> Self {
        Self {
            walk,
            ends_in,
            most_work,
            plans: Vec::new(),
            waiting: BinaryHeap::new(),
            cheapest: HashMap::new(),
            best: None,
            costs_of_best: (usize::MAX, Vec::new()),
            open: (0, Vec::new()),
        }
    }

    /// Searches, and says whether it came to an end before its work was spent.
    pub fn run(&mut self) -> bool {
        let steps = Step::as_written(self.walk.sheet);
        let (_, end) = self.play(&steps, 0, Cost::MAX);
        self.keep(Plan { parent: 0, replaces: 0..0, steps, end }, Task::SingleEdits);
        while let Some(Reverse((_, plan, task))) = self.waiting.pop() {
            let at = self.plans[plan].end.at;
            if self.cheapest.get(&(at.hash, at.cells)) == Some(&plan) {
                self.edit(plan, task);
            }
            if self.is_spent() {
                return false;
            }
        }
        true
    }

    /// The whole plans that came near the best, each with its cost, the cheapest first.
    pub fn found(&self) -> Vec<(Cost, usize)> {
        let ceiling = self.ceiling(WIDE_MARGIN);
        let mut found = Vec::new();
        for (index, Plan { end, .. }) in self.plans.iter().enumerate() {
            let is_cheapest = || self.cheapest.get(&(end.at.hash, end.at.cells)) == Some(&index);
            if end.is_whole() && (end.at.cost <= ceiling || index == 0) && is_cheapest() {
                found.push((end.at.cost, index));
            }
        }
        found.sort_unstable();
        found
    }

    pub fn steps(&mut self, plan: usize) -> Vec<Step> {
        let parent = |&plan: &usize| (plan > 0).then(|| self.plans[plan].parent);
        let mut steps = Vec::new();
        for plan in Vec::from_iter(std::iter::successors(Some(plan), parent)).into_iter().rev() {
            let Plan { replaces, steps: new, .. } = &self.plans[plan];
            steps.splice(replaces.clone(), new.iter().copied());
            self.walk.work += 1 + steps.len() as u64 / 256;
        }
        steps
    }

    /// Whether `steps` send a piece of the kind that the move at the `fault` names to another
    /// square. Whoever miscounts one square may miscount that piece's next too.
    fn moves_piece_at_fault(&self, steps: &[Step], fault: Progress) -> bool {
        let [Step { action: Action::Play(m), slip: Some(Slip::WrongSquare), cost, .. }] = *steps
        else {
            return false;
        };
        let cell = self.walk.sheet.cells.get(fault.cells as usize);
        let named = cell.and_then(|cell| cell.writing.shapes.first()?.role);
        named == Some(m.role())
            && cost <= slip::MISWRITTEN + slip::FAR_LINE
            && (fault.plies - self.walk.at.plies).is_multiple_of(2)
    }

    fn is_spent(&self) -> bool {
        self.walk.work >= self.most_work
    }

    fn ceiling(&self, margin: Cost) -> Cost {
        self.best.map_or(Cost::MAX, |best| self.plans[best].end.at.cost + margin)
    }

    /// Takes `first`, and then the open plan's steps from `rest` on, and takes them all back. It gives
    /// up at a cost above `ceiling`. The count is of the steps that were taken.
    fn play(&mut self, first: &[Step], rest: usize, ceiling: Cost) -> (usize, End) {
        let (start, walk) = (self.walk.at, &mut self.walk);
        let steps = first.iter().chain(&self.open.1[rest..]);
        let count =
            steps.take_while(|it| walk.take(it).is_some() && walk.at.cost <= ceiling).count();
        let is_through = count == first.len() + self.open.1.len() - rest;
        let mut end = End { at: walk.at, is_through, misplaced: 0 };
        if is_through {
            let doubt = walk.doubt_of_result();
            (end.at.cost, end.at.doubt) = (end.at.cost + doubt, end.at.doubt + doubt);
            end.misplaced = self.ends_in.map_or(0, |pieces| walk.misplaced(pieces));
            walk.work += 4;
        }
        walk.return_to(start);
        (count, end)
    }

    fn keep(&mut self, plan: Plan, task: Task) {
        let (index, end) = (self.plans.len(), plan.end);
        let known = self.cheapest.entry((end.at.hash, end.at.cells)).or_insert(index);
        if *known != index && self.plans[*known].end.at.cost <= end.at.cost {
            return;
        }
        *known = index;
        self.walk.work += WORK_OF_A_PLAN + WORK_OF_ITS_STEP * plan.steps.len() as u64;
        self.plans.push(plan);
        if end.is_whole() && end.at.cost < self.ceiling(0) {
            self.best = Some(index);
        }
        let cells_to_come = self.walk.sheet.cells.len() as u32 - end.at.cells;
        let promise = end.at.cost + CELL_TO_COME * cells_to_come + MISPLACED * end.misplaced;
        self.waiting.push(Reverse((promise, index, task)));
        if task == Task::SingleEdits && !end.is_whole() {
            self.waiting.push(Reverse((promise + slip::PAIR_LEFT_OUT * 2, index, Task::Pairs)));
        }
    }

    /// The most that an edit of `plan` may cost, if it is to compete with the best.
    fn allowance(&mut self, plan: usize) -> Cost {
        let end = self.plans[plan].end;
        if end.is_whole() && end.at.doubt < NOTABLE_DOUBT {
            return 0;
        }
        let Some(best) = self.best else { return Cost::MAX };
        let total = self.ceiling(0);
        if end.is_whole() {
            let is_near = end.at.cost <= total + NARROW_MARGIN;
            let margin = if plan == 0 { WIDE_MARGIN } else { NARROW_MARGIN };
            let most = total + margin + end.at.doubt.min(2 * slip::FALSE_SIGN);
            return if is_near { most - end.at.cost } else { 0 };
        }
        if self.costs_of_best.0 != best {
            let mut costs = vec![0];
            for step in self.steps(best) {
                self.walk.take(&step);
                costs.extend(step.cell.map(|_| self.walk.at.cost));
            }
            self.walk.return_to(Progress::default());
            self.costs_of_best = (best, costs);
        }
        // Most of what the best pays later on is for further slips, which this plan will meet too.
        let so_far = self.costs_of_best.1.get(end.at.cells as usize + 1).copied().unwrap_or(total);
        let most = so_far + (total - so_far) / 3 + MARGIN + end.at.doubt.min(slip::FALSE_SIGN) / 2;
        most.saturating_sub(end.at.cost)
    }

    /// Tries the edits of `plan`, from its fault backwards.
    fn edit(&mut self, plan: usize, task: Task) {
        let allowance = self.allowance(plan);
        let least = match task {
            Task::SingleEdits => slip::KINGS_TO_CENTRE,
            Task::EditsAtFault => slip::MISWRITTEN + slip::NEAR_LINE,
            Task::Pairs => slip::PAIR_LEFT_OUT + 2 * slip::UNKNOWN_MOVE,
        };
        if allowance < least || (task == Task::Pairs && plan > 0 && self.best.is_some()) {
            return;
        }
        self.open = (plan, self.steps(plan));
        let mut before = vec![self.walk.at];
        for step in &self.open.1 {
            let Some(_) = self.walk.take(step) else { break };
            before.push(self.walk.at);
        }
        let (steps, fault) = (self.open.1.clone(), before.len() - 1);
        let cell = steps.get(fault).and_then(|step| step.cell);
        let is_open = cell.is_some_and(|cell| self.walk.sheet.cells[cell as usize].is_open());
        let reach = match task {
            Task::EditsAtFault => 0,
            Task::SingleEdits if is_open => 0,
            Task::SingleEdits => REACH,
            Task::Pairs if is_open => return self.walk.return_to(before[0]),
            Task::Pairs => edits::REACH_OF_PAIRS,
        };
        for place in (fault.saturating_sub(reach)..=fault).rev() {
            self.walk.return_to(before[place]);
            match task {
                _ if self.is_spent() => break,
                Task::Pairs => edits::try_pairs(self, place, slip::PAIR_LEFT_OUT),
                _ => edits::try_all(self, &steps, place, fault, allowance),
            }
        }
        self.walk.return_to(before[0]);
    }
}

impl<'a> Trials<'a> for Search<'a> {
    fn walk(&mut self) -> &mut Walk<'a> {
        &mut self.walk
    }

    fn attempt(&mut self, place: usize, replaced: usize, steps: &[Step]) -> usize {
        /// A long run of new steps may meet a slip of its own.
        const ENOUGH: usize = 5;
        if self.is_spent() {
            return 0;
        }
        let (parent, before) = (self.open.0, self.plans[self.open.0].end);
        let ceiling = self.ceiling(if parent == 0 { WIDE_MARGIN } else { MARGIN });
        let (count, end) = self.play(steps, place + replaced, ceiling);
        let is_better = match before.is_whole() {
            true => end.is_whole() && end.at.doubt + NOTABLE_DOUBT <= before.at.doubt,
            false => end.reach() > before.reach(),
        };
        let is_stalled = !end.is_through && end.reach() == before.reach();
        let task = match is_better {
            true => Some(Task::SingleEdits),
            false => (is_stalled && self.moves_piece_at_fault(steps, before.at))
                .then_some(Task::EditsAtFault),
        };
        if let Some(task) =
            task.filter(|_| end.at.cost <= ceiling && count >= steps.len().min(ENOUGH))
        {
            let replaces = place..place + replaced;
            self.keep(Plan { parent, replaces, steps: steps.to_vec(), end }, task);
        }
        count
    }
}
