//! The single edits that can be made at one place of a plan.

use checkmate_domain::{Bitboard, Move};

use super::sheet::Cell;
use super::slip::{self, Cost, Slip};
use super::walk::{Action, Step, Walk};

/// How many steps before a fault a pair of moves may be missing, where no number shows it.
pub(super) const REACH_OF_PAIRS: usize = 16;
/// The same, for a column that has slid.
const REACH_OF_SLIDES: usize = 40;

/// Whoever plays the edits out. Its walk stands at their place.
pub(super) trait Trials<'a> {
    fn walk(&mut self) -> &mut Walk<'a>;

    /// Tries the plan that has `steps` for so many `replaced` at `place`. Gives the number of steps
    /// that could be taken from there.
    fn attempt(&mut self, place: usize, replaced: usize, steps: &[Step]) -> usize;
}

/// Tries each edit of `plan` at `place` that costs no more than `allowance`.
pub(super) fn try_all<'a>(
    trials: &mut impl Trials<'a>,
    plan: &[Step],
    place: usize,
    fault: usize,
    allowance: Cost,
) {
    let (sheet, legal) = (trials.walk().sheet, legal_moves(trials.walk()));
    let rest = &plan[place..];
    let index = rest.first().and_then(|step| step.cell).map(|index| index as usize);
    let cell = index.map(|index| &sheet.cells[index]);
    // What the opponent wrote alike is less likely to be wrong.
    let is_witnessed = cell.is_some_and(Cell::is_witnessed);
    let twice = |cost: Cost| if is_witnessed { 2 * cost } else { cost };
    let mut attempt = |replaced, steps: &[Step]| {
        let paid = |steps: &[Step]| steps.iter().map(|step| step.cost).sum::<Cost>();
        let is_allowed = paid(steps).saturating_sub(paid(&rest[..replaced])) <= allowance;
        if is_allowed { trials.attempt(place, replaced, steps) } else { 0 }
    };

    if let (Some(&step), Some(index), Some(cell)) = (rest.first(), index, cell)
        && (step.action == Action::Follow || cell.is_idle && step.action == Action::Skip)
    {
        for &m in &legal {
            let (cost, slip) = cell.distance(m, &legal);
            if cost > 0 || place == fault {
                attempt(
                    1,
                    &[Step { action: Action::Play(m), cost: step.cost + cost, slip, ..step }],
                );
            }
        }
        let (cost, slip) = sheet.without(index);
        let skip = |step: Step, cost, slip| Step {
            action: Action::Skip,
            cost: step.cost + cost,
            slip,
            ..step
        };
        if !cell.is_idle {
            attempt(1, &[skip(step, cost, slip)]);
        }
        if let [_, next, ..] = *rest
            && next.action == Action::Follow
            && next.cell == Some(index as u32 + 1)
        {
            let is_repeat = sheet.repeats(index, 2) && sheet.repeats(index + 1, 2);
            let (cost, slip) = match sheet.is_signal(index) {
                true => (cost, slip),
                false if is_repeat => (twice(slip::WRITTEN_TWICE), Some(Slip::WrittenTwice)),
                false => (2 * slip::STRAY_MOVE, Some(Slip::Stray)),
            };
            attempt(2, &[skip(step, cost, slip), skip(next, 0, slip)]);
        }
    }

    let left_out = twice(slip::LEFT_OUT) + slip::UNKNOWN_MOVE;
    legal.iter().for_each(|&m| _ = attempt(0, &[Step::added(m, left_out)]));

    // With the other side's move, with the same side's next, and a row with the next row.
    let movable = rest.iter().take_while(|it| it.cell.is_some() && it.moved.is_none());
    let movable =
        movable.take(if place + REACH_OF_SLIDES < fault { 4 } else { usize::MAX }).count();
    for (order, dearer) in [(&[1, 0][..], 0), (&[2, 1, 0], 5), (&[2, 3, 0, 1], 15)] {
        if order.len() <= movable {
            let steps = order.iter().map(|&from| rest[from]);
            attempt(order.len(), &moved(steps, Slip::Swapped, twice(slip::SWAPPED) + dearer));
        }
    }
    if place + REACH_OF_SLIDES >= fault && twice(slip::SLID) <= allowance {
        // A cell that is filled in vain mostly has a mark, or its column's last move again.
        let is_filler =
            index.is_some_and(|it| sheet.repeats(it, 2) || sheet.cells[it].writing.flaw.is_some());
        let filler = if is_filler { slip::FILLER } else { slip::STRAY_WORD };
        try_slides(&mut attempt, &rest[..movable], &legal, [twice(slip::SLID), filler]);
        trials.walk().work += movable as u64 / 16;
    }
    if cell.and_then(|cell| cell.number).is_some_and(|number| number.follows_gap) {
        try_pairs(trials, place, slip::PAIR_IN_GAP);
    }
}

/// Tries each two moves that could have been left out at `place`.
pub(super) fn try_pairs<'a>(trials: &mut impl Trials<'a>, place: usize, cost: Cost) {
    for first in legal_moves(trials.walk()) {
        trials.walk().line.push(first);
        let replies = legal_moves(trials.walk());
        trials.walk().line.pop();
        let first = Step::added(first, cost + slip::UNKNOWN_MOVE);
        for reply in replies {
            trials.attempt(place, 0, &[first, Step::added(reply, slip::UNKNOWN_MOVE)]);
        }
    }
}

/// When one column has slid, the moves are read in crossed pairs. It began with a cell that was left
/// empty, or one that was filled in vain, or a move that was left out. It may end at any row.
fn try_slides(
    attempt: &mut impl FnMut(usize, &[Step]) -> usize,
    rest: &[Step],
    legal: &[Move],
    [cost, filler]: [Cost; 2],
) {
    let crossed = |steps: &[Step]| {
        let pairs = steps.as_chunks::<2>().0.iter().flat_map(|&[first, second]| [second, first]);
        moved(pairs, Slip::Slid, cost)
    };
    // Each takes the steps that open the slide, and then the crossed ones.
    let mut slide = |steps: &[Step], opening: usize, added: usize| {
        let count = attempt(steps.len() - added, steps).min(steps.len());
        let rows = count.saturating_sub(opening) / 2;
        for row in
            (rows.saturating_sub(3).max(1)..=rows).filter(|row| opening + 2 * row < steps.len())
        {
            attempt(opening + 2 * row - added, &steps[..opening + 2 * row]);
        }
    };
    let [first, _, ..] = *rest else { return };
    let mut steps = crossed(rest);
    slide(&steps, 0, 0);
    steps.insert(0, first);
    for &m in legal {
        steps[0] = Step::added(m, slip::UNKNOWN_MOVE);
        slide(&steps, 1, 1);
    }
    if rest.len() > 2 && first.action == Action::Follow {
        let mut steps = crossed(&rest[1..]);
        steps.insert(
            0,
            Step { action: Action::Skip, cost: filler, slip: Some(Slip::Stray), ..first },
        );
        slide(&steps, 1, 0);
    }
}

/// `steps`, out of their turn by one slip of this `cost`.
fn moved(steps: impl Iterator<Item = Step>, slip: Slip, cost: Cost) -> Vec<Step> {
    let mut steps = Vec::from_iter(steps.map(|step| Step { moved: Some(slip), ..step }));
    steps.iter_mut().take(1).for_each(|first| first.cost += cost);
    steps
}

fn legal_moves(walk: &mut Walk<'_>) -> Vec<Move> {
    let mut moves = walk.line.moves_between(Bitboard::ALL, Bitboard::ALL);
    walk.work += moves.len() as u64 / 2;
    // The generator's own order may change when it is tuned, and ties should not.
    let key = |m: &Move| (m.from().index(), m.to().index(), m.arriving().map(|it| it.index()));
    moves.sort_unstable_by_key(key);
    moves
}
