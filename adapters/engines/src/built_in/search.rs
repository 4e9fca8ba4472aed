//! Principal variation search, one ply deeper at a time, that plays captures out at its horizon.

use checkmate_domain::{AnyGame, Move, MoveList, Role, SearchLine, Selection, Status};

use super::evaluation::Evaluation;
use super::node::Node;
use super::ordering::Ordering;
use super::plan::Plan;
use super::score::{INFINITE, LONGEST_LINE, WIN, is_forced};
use super::table::Table;

const NODES_BETWEEN_CHECKS: u32 = 256;
/// What one ply's quiet move is taken to gain at most.
const QUIET_GAIN: i32 = 120;

pub(super) struct Search<'a> {
    line: Box<dyn SearchLine>,
    plan: Plan,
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

impl<'a> Search<'a> {
    pub(super) fn new(
        game: &dyn AnyGame,
        is_selective: bool,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let (line, plan) = (game.search_line(), Plan::of(game.family_name()));
        Self {
            plan,
            evaluation: Evaluation::new(plan, line.kinds()),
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
        if let Some(score) = known.and_then(|entry| node.answer(entry)) {
            return Ok(score);
        }
        let may_prune = self.is_selective && !in_check && self.plan.rewards_moving();
        let static_score = may_prune.then(|| self.evaluation.score(&*self.line));
        if let Some(static_score) = static_score
            && self.is_far_ahead(node, static_score)?
        {
            return Ok(node.beta);
        }
        let first = known.and_then(|entry| self.line.unpack_move(entry.best));
        let (score, best) = self.try_moves(node, first, static_score)?;
        let best = best.or(first).map_or(0, |m| self.line.pack_move(m));
        self.table.store(node.entry(self.line.zobrist(), score, best));
        Ok(score)
    }

    /// Whether the side to move would reach `beta` even if it passed.
    fn is_far_ahead(&mut self, node: Node, static_score: i32) -> Result<bool, Stopped> {
        if node.beta - node.alpha > 1 || is_forced(node.beta) || static_score < node.beta {
            return Ok(false);
        }
        if node.depth <= 3 && static_score - QUIET_GAIN * i32::from(node.depth) >= node.beta {
            return Ok(true);
        }
        // With pawns alone, having to move is often what loses.
        Ok(node.depth >= 2
            && self.has_officers()
            && self.line.push_null()
            && self.score_and_take_back(node.reduced(2 + node.depth / 4))? >= node.beta)
    }

    /// The best score, and its move if that is above `alpha`. A class of moves is generated only if
    /// those before it refute nothing. `static_score` is the evaluation, if moves may be cut short.
    fn try_moves(
        &mut self,
        mut node: Node,
        first: Option<Move>,
        static_score: Option<i32>,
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
                let score = match static_score {
                    _ if tried == 0 => self.try_move(m, node)?,
                    Some(static_score) if !is_forced(best_score) && self.is_dull(m) => {
                        let hope = static_score + QUIET_GAIN * i32::from(node.depth);
                        if node.depth <= 2 && hope <= node.alpha {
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
        let (static_score, may_decline) =
            (self.evaluation.score(&*self.line), self.plan.rewards_moving());
        if may_decline && static_score >= node.beta {
            return Ok(static_score);
        }
        let mut moves = MoveList::new();
        self.append_gains(&mut moves);
        let must_take = !may_decline && moves.iter().any(|m| m.captured().is_some());
        let mut best = if must_take { -INFINITE } else { static_score };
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

    fn is_dull(&self, m: Move) -> bool {
        let nears_goal = m.role() == Role::KING && self.plan.has_a_goal_for_the_king();
        Selection::Quiet.contains(m) && !nears_goal && !self.line.gives_check(m)
    }

    fn has_officers(&self) -> bool {
        let side = self.line.turn();
        let [pawns, kings] = [Role::PAWN, Role::KING].map(|role| self.line.squares(role.of(side)));
        self.line.by_color(side) != pawns | kings
    }

    fn append_gains(&self, moves: &mut MoveList) {
        self.line.append_moves(Selection::Captures, moves);
        self.line.append_moves(Selection::Promotions, moves);
        Ordering::sort_by_gain(moves, &self.evaluation);
    }
}

/// The order in which a position's moves are tried.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Remembered,
    Gains,
    Quiet,
}

/// How many plies less a quiet move gets, for coming after `tried` others.
fn reduction(depth: u8, tried: u32) -> u8 {
    if depth < 3 || tried < 3 { 0 } else { 1 + u8::from(tried >= 8 && depth >= 5) }
}
