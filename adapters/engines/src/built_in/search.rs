//! Principal variation search, one ply deeper at a time, that plays captures out at its horizon.

use checkmate_domain::{AnyGame, Move, MoveList, SearchLine, Selection, Status};

use super::evaluation::Evaluation;
use super::ordering::Ordering;
use super::score::{INFINITE, LONGEST_LINE, WIN, delayed, is_forced};
use super::table::{Bound, Entry, Table};

const NODES_BETWEEN_CHECKS: u32 = 256;
/// What one ply's quiet move is taken to gain at most.
const QUIET_GAIN: i32 = 120;

pub(super) struct Search<'a> {
    line: Box<dyn SearchLine>,
    evaluation: Evaluation,
    ordering: Ordering,
    table: Table,
    /// Whether it looks less far down unpromising lines, to look further down the others.
    is_selective: bool,
    must_stop: &'a dyn Fn() -> bool,
    nodes: u32,
}

/// The time is up.
struct Stopped;

type Score = Result<i32, Stopped>;

/// What is asked of one position: its score `depth` plies ahead, if that is between the bounds.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: u8,
    alpha: i32,
    beta: i32,
}

impl Node {
    /// The question for the opponent, after a move.
    fn reply(self) -> Self {
        let (ply, depth) = (self.ply + 1, self.depth.saturating_sub(1));
        Self { ply, depth, alpha: -self.beta, beta: -self.alpha }
    }

    /// Asks only whether the score is above `alpha`.
    fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    fn reduced(self, plies: u8) -> Self {
        Self { depth: self.depth.saturating_sub(plies), ..self }
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(
        game: &dyn AnyGame,
        is_selective: bool,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let line = game.search_line();
        Self {
            evaluation: Evaluation::new(game.variant_name(), line.kinds()),
            line,
            ordering: Ordering::new(),
            table: Table::new(),
            is_selective,
            must_stop,
            nodes: 0,
        }
    }

    /// The best of `candidates`, each of which has a bonus added to its score.
    pub(super) fn best(mut self, mut candidates: Vec<(Move, i32)>, deepest: u8) -> Option<Move> {
        for depth in (1..=deepest).take(if candidates.len() > 1 { usize::MAX } else { 0 }) {
            // A win beyond the depth was found by way of checks, and there may be a shorter.
            let may_improve = |score| score < WIN - i32::from(depth);
            if !self.promote_best(&mut candidates, depth).is_ok_and(may_improve) {
                break;
            }
        }
        candidates.first().map(|&(best, _)| best)
    }

    /// Brings each better move to the front as it is found, so a stop loses nothing.
    fn promote_best(&mut self, candidates: &mut [(Move, i32)], depth: u8) -> Score {
        let mut best = -INFINITE;
        for index in 0..candidates.len() {
            let (candidate, bonus) = candidates[index];
            // A bonus must not make a longer mate look better than a shorter.
            let alpha = if is_forced(best) { best } else { best - bonus };
            let node = Node { ply: 0, depth, alpha, beta: INFINITE };
            let score = match index {
                0 => self.try_move(candidate, node)?,
                _ => self.try_later_move(candidate, node, 0)?,
            };
            if score > alpha {
                best = if is_forced(score) { score } else { score + bonus };
                candidates[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn try_move(&mut self, m: Move, node: Node) -> Score {
        self.line.push(m);
        self.score_and_take_back(node)
    }

    /// A move after the first is most likely worse, which a narrow and shallow search can show.
    fn try_later_move(&mut self, m: Move, node: Node, reduction: u8) -> Score {
        let mut score = self.try_move(m, node.narrowed().reduced(reduction))?;
        if score > node.alpha && (reduction > 0 || score < node.beta) {
            score = self.try_move(m, node)?;
        }
        Ok(score)
    }

    fn score_and_take_back(&mut self, node: Node) -> Score {
        let score = self.score(node.reply());
        self.line.pop();
        Ok(-score?)
    }

    fn score(&mut self, mut node: Node) -> Score {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && (self.must_stop)() {
            return Err(Stopped);
        }
        let (status, win) = (self.line.status(), WIN - node.ply as i32);
        match status.winner() {
            Some(winner) => return Ok(if winner == self.line.turn() { win } else { -win }),
            None if status.is_over() || self.line.leads_nowhere() => return Ok(0),
            None if node.ply == LONGEST_LINE => return Ok(self.evaluation.score(&*self.line)),
            // A quicker win is known already.
            None if node.alpha >= win => return Ok(win),
            None => {}
        }
        let in_check = status == Status::Check;
        if node.depth == 0 && !in_check {
            return self.play_captures_out(node);
        }
        node.depth += u8::from(in_check && self.is_selective && node.depth > 0);

        let known = self.table.find(self.line.zobrist());
        if let Some(score) = known.and_then(|entry| answer(entry, node)) {
            return Ok(score);
        }
        let may_prune = self.is_selective && !in_check && self.evaluation.rewards_moving();
        let standing = may_prune.then(|| self.evaluation.score(&*self.line));
        if let Some(standing) = standing
            && self.is_far_ahead(node, standing)?
        {
            return Ok(node.beta);
        }
        let first = known.and_then(|entry| self.line.unpack_move(entry.best));
        let (score, best) = self.try_moves(node, first, standing)?;
        self.remember(node, score, best.or(first));
        Ok(score)
    }

    /// Whether the side to move would reach `beta` even if it passed.
    fn is_far_ahead(&mut self, node: Node, standing: i32) -> Result<bool, Stopped> {
        if node.beta - node.alpha > 1 || is_forced(node.beta) || standing < node.beta {
            return Ok(false);
        }
        if node.depth <= 3 && standing - QUIET_GAIN * i32::from(node.depth) >= node.beta {
            return Ok(true);
        }
        // With pawns alone, having to move is often what loses.
        Ok(node.depth >= 2
            && self.evaluation.has_officers(&*self.line)
            && self.line.push_null()
            && self.score_and_take_back(node.reduced(2 + node.depth / 4))? >= node.beta)
    }

    /// The best score, and its move if that is above `alpha`. A class of moves is generated only if
    /// those before it refute nothing. `standing` is the evaluation, if moves may be cut short.
    fn try_moves(
        &mut self,
        mut node: Node,
        first: Option<Move>,
        standing: Option<i32>,
    ) -> Result<(i32, Option<Move>), Stopped> {
        let (side, mut moves) = (self.line.turn(), MoveList::new());
        let (mut best_score, mut best, mut tried) = (-INFINITE, None, 0);
        for stage in [Stage::Remembered, Stage::Gains, Stage::Quiet] {
            moves.clear();
            match stage {
                Stage::Remembered => first.into_iter().for_each(|m| moves.push(m)),
                Stage::Gains => self.append_gains(&mut moves),
                Stage::Quiet => {
                    self.line.append_moves(Selection::Quiet, &mut moves);
                    self.ordering.sort_quiet(&mut moves, side, node.ply);
                }
            }
            for &m in moves.iter().filter(|&&m| stage == Stage::Remembered || Some(m) != first) {
                let is_dull = || stage == Stage::Quiet && !self.line.gives_check(m);
                let score = match standing {
                    _ if tried == 0 => self.try_move(m, node)?,
                    Some(standing) if !is_forced(best_score) && is_dull() => {
                        let hope = standing + QUIET_GAIN * i32::from(node.depth);
                        if node.depth <= 2 && hope <= node.alpha && !self.evaluation.may_win(m) {
                            hope
                        } else {
                            self.try_later_move(m, node, reduction(node.depth, tried))?
                        }
                    }
                    _ => self.try_later_move(m, node, 0)?,
                };
                (best_score, tried) = (best_score.max(score), tried + 1);
                if score > node.alpha {
                    (node.alpha, best) = (score, Some(m));
                }
                if score >= node.beta {
                    self.ordering.note_refutation(m, side, node.ply, node.depth);
                    return Ok((score, best));
                }
            }
        }
        Ok((best_score, best))
    }

    /// At the horizon, a side takes something or keeps what it has.
    fn play_captures_out(&mut self, mut node: Node) -> Score {
        let (standing, may_decline) =
            (self.evaluation.score(&*self.line), self.evaluation.rewards_moving());
        if may_decline && standing >= node.beta {
            return Ok(standing);
        }
        let mut moves = MoveList::new();
        self.append_gains(&mut moves);
        let must_take = !may_decline && moves.iter().any(|m| m.captured().is_some());
        let mut best = if must_take { -INFINITE } else { standing };
        for &m in &moves {
            node.alpha = node.alpha.max(best);
            if best >= node.beta {
                break;
            }
            if !(self.is_selective && self.evaluation.loses_material(&*self.line, m)) {
                best = best.max(self.try_move(m, node)?);
            }
        }
        Ok(best)
    }

    fn append_gains(&self, moves: &mut MoveList) {
        self.line.append_moves(Selection::Captures, moves);
        self.line.append_moves(Selection::Promotions, moves);
        Ordering::sort_by_gain(moves, &self.evaluation);
    }

    fn remember(&mut self, node: Node, score: i32, best: Option<Move>) {
        self.table.store(Entry {
            zobrist: self.line.zobrist(),
            score: delayed(score, -(node.ply as i32)),
            bound: match score {
                _ if score <= node.alpha => Bound::AtMost,
                _ if score >= node.beta => Bound::AtLeast,
                _ => Bound::Exact,
            },
            depth: node.depth,
            best: best.map_or(0, |m| self.line.pack_move(m)),
        });
    }
}

/// The order in which a position's moves are tried.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Remembered,
    Gains,
    Quiet,
}

/// The entry's score, if it settles what `node` asks.
fn answer(entry: Entry, node: Node) -> Option<i32> {
    let score = delayed(entry.score, node.ply as i32);
    let settles = match entry.bound {
        Bound::Unknown => false,
        Bound::AtMost => score <= node.alpha,
        Bound::Exact => true,
        Bound::AtLeast => score >= node.beta,
    };
    (settles && entry.depth >= node.depth).then_some(score)
}

/// How many plies less a quiet move gets, for coming after `tried` others.
fn reduction(depth: u8, tried: u32) -> u8 {
    if depth < 3 || tried < 3 { 0 } else { 1 + u8::from(tried >= 8 && depth >= 5) }
}
