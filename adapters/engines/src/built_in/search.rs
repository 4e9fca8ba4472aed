//! Alpha-beta search, one ply deeper at a time, that plays captures out at its horizon.

use std::cmp::Reverse;

use checkmate_domain::{Lookahead, Move};

use super::evaluation::Evaluation;

const WIN: i32 = 1_000_000;
const INFINITE: i32 = 2 * WIN;
/// No line is followed further, checks and captures included.
const LONGEST_LINE: usize = 64;
/// A score beyond this is a forced win.
const FORCED: i32 = WIN - LONGEST_LINE as i32;
const NODES_BETWEEN_CHECKS: u32 = 256;

pub(super) struct Search<'a> {
    line: Box<dyn Lookahead>,
    evaluation: Evaluation,
    must_stop: &'a dyn Fn() -> bool,
    nodes: u32,
    /// A list of moves for each ply, kept for its capacity.
    lists: Vec<Vec<Move>>,
    /// For each ply, the last quiet move that refuted something there.
    refutations: [Option<Move>; LONGEST_LINE],
    /// How well quiet moves from each square to each other have done.
    history: Vec<i32>,
}

/// The time is up.
struct Stopped;

impl<'a> Search<'a> {
    pub(super) fn new(line: Box<dyn Lookahead>, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            evaluation: Evaluation::new(line.kinds()),
            line,
            must_stop,
            nodes: 0,
            lists: vec![Vec::new(); LONGEST_LINE],
            refutations: [None; LONGEST_LINE],
            history: vec![0; 64 * 64],
        }
    }

    /// The best of `candidates`, each of which has a bonus added to its score.
    pub(super) fn best(mut self, mut candidates: Vec<(Move, i32)>, deepest: u8) -> Option<Move> {
        for depth in (1..=deepest).take(if candidates.len() > 1 { usize::MAX } else { 0 }) {
            if !self.promote_best(&mut candidates, depth).is_ok_and(|score| score < FORCED) {
                break;
            }
        }
        candidates.first().map(|&(best, _)| best)
    }

    /// Brings each better move to the front as it is found, so a stop loses nothing.
    fn promote_best(&mut self, candidates: &mut [(Move, i32)], depth: u8) -> Result<i32, Stopped> {
        let mut best = -INFINITE;
        for index in 0..candidates.len() {
            let (candidate, bonus) = candidates[index];
            // A bonus must not make a longer mate look better than a shorter.
            let floor = if best.abs() >= FORCED { best } else { best - bonus };
            let score = self.try_move(candidate, depth - 1, 0, floor, INFINITE)?;
            if score > floor {
                best = if score.abs() >= FORCED { score } else { score + bonus };
                candidates[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn try_move(
        &mut self,
        candidate: Move,
        depth: u8,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.must_stop)() {
            return Err(Stopped);
        }
        self.line.push(candidate);
        let mut moves = std::mem::take(&mut self.lists[ply]);
        moves.clear();
        self.line.moves(&mut moves);
        let score = self.score(&mut moves, depth, ply + 1, -beta, -alpha);
        self.lists[ply] = moves;
        self.line.pop();
        Ok(-score?)
    }

    /// For the side to move, which has `moves`.
    fn score(
        &mut self,
        moves: &mut Vec<Move>,
        depth: u8,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let (win, in_check) = (WIN - ply as i32, self.line.is_check());
        match self.line.variant_winner() {
            Some(winner) => return Ok(if winner == self.line.turn() { win } else { -win }),
            None if moves.is_empty() && in_check => return Ok(-win),
            None if moves.is_empty() || self.line.leads_nowhere() => return Ok(0),
            None if ply == LONGEST_LINE => return Ok(self.evaluation.score(&*self.line)),
            None => {}
        }
        if depth == 0 && !in_check {
            alpha = alpha.max(self.evaluation.score(&*self.line));
            moves.retain(|&m| alpha < beta && !is_quiet(m));
        }
        moves.sort_unstable_by_key(|&m| Reverse(self.promise(m, ply)));
        for &candidate in &*moves {
            alpha =
                alpha.max(self.try_move(candidate, depth.saturating_sub(1), ply, alpha, beta)?);
            if alpha >= beta {
                if is_quiet(candidate) {
                    self.refutations[ply] = Some(candidate);
                    let merit = &mut self.history[path(candidate)];
                    *merit = (*merit + i32::from(depth).pow(2)).min(WIN - 1);
                }
                break;
            }
        }
        Ok(alpha)
    }

    /// Big captures by small pieces first, then what has worked elsewhere.
    fn promise(&self, m: Move, ply: usize) -> i32 {
        let value = |role: Option<_>| role.map_or(0, |role| self.evaluation.value(role));
        match 16 * (value(m.captured()) + value(m.promotion())) {
            0 if self.refutations[ply] == Some(m) => WIN,
            0 => self.history[path(m)],
            gain => 2 * WIN + gain - value(Some(m.role())),
        }
    }
}

fn is_quiet(m: Move) -> bool {
    m.captured().is_none() && m.promotion().is_none()
}

fn path(m: Move) -> usize {
    64 * m.from().index() + m.to().index()
}
