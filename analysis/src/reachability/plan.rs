//! Takes moves back until the board is the start. Past the last few, either side may move at any time,
//! so long as no king is in check: the waiting moves are added afterwards.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow::Continue;

use checkmate_domain::retro::{UnMove, try_each_un_move};
use checkmate_domain::{Bitboard, Color, Role, Square, with_cpu};
use fastrand::Rng;

use super::Progress;
use super::audit::Auditor;
use super::estimate::{at_home, estimate};
use super::officers::pawns_at_home;
use super::past::Past;

/// The most real moves that are taken back before the turn is given up.
const MOST_REAL_MOVES: usize = 30;

/// One move of a plan.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub mover: Color,
    pub from: Square,
    pub to: Square,
    pub captured: Option<Role>,
    pub promotion: Option<Role>,
    /// The kings and rooks that must not have moved before it.
    pub unmoved: Bitboard,
}

impl Step {
    fn of(last: &UnMove, before: &Past) -> Self {
        let UnMove { from, to, captured, promotion, .. } = *last;
        Self { mover: before.turn, from, to, captured, promotion, unmoved: before.unmoved }
    }
}

pub(super) struct Plan {
    /// From the start, in any order of the sides.
    pub free: Vec<Step>,
    /// Where those lead, with the side that must then be to move.
    pub joint: Past,
    /// The moves from there, in turn.
    pub real: Vec<Step>,
}

/// One attempt, which looks at about `size` positions.
pub(super) fn find(
    target: &Past,
    auditor: &mut Auditor,
    random: &mut Rng,
    size: usize,
    progress: &mut Progress,
    should_stop: &mut dyn FnMut(Progress) -> bool,
) -> Option<Plan> {
    // Later attempts stray further from the first guess.
    let (noise, fewest) =
        (progress.attempts.min(6), random.usize(..=progress.attempts.min(6) as usize));
    let mut search = Search {
        auditor,
        random,
        noise,
        nodes: Vec::new(),
        seen: HashSet::new(),
        known: Vec::new(),
    };
    let (mut real, mut joint) = (Vec::new(), *target);
    while real.len() < fewest || !joint.is_quiet() {
        let Some((step, before)) =
            search.last_real_move(&joint).filter(|_| real.len() < MOST_REAL_MOVES)
        else {
            if joint.is_quiet() { break } else { return None }
        };
        real.insert(0, step);
        joint = before;
    }
    let free = search.run(joint, size, progress, should_stop)?;
    Some(Plan { free, joint, real })
}

struct Node {
    past: Past,
    /// The move from here, and the node that it leads to.
    next: Option<(Step, u32)>,
}

struct Search<'a> {
    auditor: &'a mut Auditor,
    random: &'a mut Rng,
    noise: u32,
    nodes: Vec<Node>,
    /// A hash of each node. A collision can only lose a plan.
    seen: HashSet<u64>,
    /// For each estimate and piece, the squares on which a node with that estimate has had it.
    known: Vec<[Bitboard; 12]>,
}

impl Search<'_> {
    fn estimate(&mut self, past: &Past) -> Option<u32> {
        let routing = self.auditor.routing(&past.placement, past.unmoved)?;
        Some(with_cpu!(|cpu| estimate(cpu, past, routing)))
    }

    fn last_real_move(&mut self, past: &Past) -> Option<(Step, Past)> {
        let rate = |last: UnMove| {
            let before = past.before(&last, !past.turn);
            // A check makes another real move necessary, which there may not be.
            let doubt = if before.is_quiet() {
                0
            } else {
                (!before.last_moves().is_empty()).then_some(40)?
            };
            let rating = self.estimate(&before)? + doubt + self.random.u32(..=10 * self.noise);
            Some((rating, Step::of(&last, &before), before))
        };
        past.last_moves()
            .into_iter()
            .filter_map(rate)
            .min_by_key(|it| it.0)
            .map(|(_, step, before)| (step, before))
    }

    /// Best first. A board with a piece on a square that is new for its estimate goes before all others,
    /// so that a dead end costs a try of each piece, and not of each combination of them.
    fn run(
        &mut self,
        root: Past,
        size: usize,
        progress: &mut Progress,
        should_stop: &mut dyn FnMut(Progress) -> bool,
    ) -> Option<Vec<Step>> {
        let mut open = BinaryHeap::from([Reverse((false, self.estimate(&root)?, 0, Reverse(0)))]);
        self.nodes.push(Node { past: root, next: None });
        let (mut looked_at, mut next_poll, work) = (0, 0, self.auditor.work);
        while let Some(Reverse((_, _, _, Reverse(at)))) = open.pop() {
            let past = self.nodes[at as usize].past;
            let home = Color::ALL
                .map(|side| at_home(&past.placement, side) | pawns_at_home(&past.placement, side));
            let away = 32 - (home[0] | home[1]).len() as u32;
            progress.fewest_away = Some(progress.fewest_away.map_or(away, |it| it.min(away)));
            if away == 0 && past.forfeited.is_empty() {
                let nexts = std::iter::successors(self.nodes[at as usize].next, |&(_, at)| {
                    self.nodes[at as usize].next
                });
                return Some(nexts.map(|(step, _)| step).collect());
            }
            let spent = looked_at + (self.auditor.work - work) / 32;
            if spent >= size || (spent >= next_poll && should_stop(*progress)) {
                return None;
            }
            next_poll = if spent >= next_poll { spent + 1024 } else { next_poll };
            for mover in Color::ALL {
                let _ =
                    try_each_un_move::<()>(&past.placement, mover, !past.unmoved, &mut |last| {
                        looked_at += 1;
                        let before = past.before(last, mover);
                        if let Some((is_old, rating)) = self.rate(&before, last) {
                            // Moves in turn need no waiting moves.
                            let tie =
                                u32::from(mover == past.turn) + self.random.u32(..=self.noise);
                            open.push(Reverse((
                                is_old,
                                rating + tie / 2,
                                tie,
                                Reverse(self.nodes.len() as u32),
                            )));
                            self.nodes.push(Node {
                                past: before,
                                next: Some((Step::of(last, &before), at)),
                            });
                        }
                        Continue(())
                    });
            }
        }
        None
    }

    /// Whether the board `before` the `last` move has nothing new, and its estimate, unless it is to be passed over.
    fn rate(&mut self, before: &Past, last: &UnMove) -> Option<(bool, u32)> {
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((
            before.placement,
            before.unmoved,
            before.forfeited,
        ));
        if !before.is_quiet() || cannot_go_on(before) || !self.seen.insert(key) {
            return None;
        }
        let estimate = self.estimate(before)?;
        if self.known.len() <= estimate as usize {
            self.known.resize(estimate as usize + 1, Default::default());
        }
        let mut is_old = true;
        for it in before.placement.pieces_on(Bitboard::of(last.from) | last.to) {
            let squares =
                &mut self.known[estimate as usize][6 * it.color.index() + it.role.index()];
            is_old &= squares.contains(it.square);
            *squares |= it.square;
        }
        Some((is_old, estimate))
    }
}

/// Whether the game may have been drawn here for want of material.
fn cannot_go_on(past: &Past) -> bool {
    let [pawns, rooks, queens] =
        [Role::PAWN, Role::ROOK, Role::QUEEN].map(|role| past.placement.by_role(role));
    (pawns | rooks | queens).is_empty()
}
