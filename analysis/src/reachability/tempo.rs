//! Turns a plan into a game. A side that has no move of the plan to make steps aside with one man, and
//! comes back when it can. A man that takes three moves over that loses a tempo.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use checkmate_domain::{Color, Game, Move, MoveKind, Position, Role, Square};

use super::plan::{Plan, Step};

/// The most positions that it looks at.
const MOST_NODES: usize = 40_000;

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// How many moves of the plan have been made.
    done: usize,
    /// For each side: where the plan has the man that has stepped aside, and where he is.
    aside: [Option<(Square, Square)>; 2],
    plies: usize,
    /// The node before, and the move from there.
    last: Option<(usize, Move)>,
}

/// The game, every move of which the rules have accepted.
pub(super) fn play(plan: &Plan) -> Option<Game> {
    let mut game: Game = Game::default();
    waiting_moves(plan)?.into_iter().try_for_each(|m| game.play(m)).ok()?;
    for step in &plan.real {
        game.play(game.position().find_move(step.from, step.to, step.promotion)?).ok()?;
    }
    Some(game)
}

fn waiting_moves(plan: &Plan) -> Option<Vec<Move>> {
    let mut nodes = vec![Node {
        position: Position::default(),
        done: 0,
        aside: [None; 2],
        plies: 0,
        last: None,
    }];
    let (mut open, mut seen) = (BinaryHeap::from([(Reverse(0), 0)]), HashSet::new());
    while let Some((_, at)) = open.pop().filter(|_| nodes.len() < MOST_NODES) {
        let node = nodes[at];
        let (position, turn, step) =
            (node.position, node.position.turn(), plan.free.get(node.done));
        if !seen.insert((position, node.done)) {
            continue;
        }
        if step.is_none()
            && node.aside == [None; 2]
            && turn == plan.joint.turn
            && ends_well(plan, &position)
        {
            let lasts = std::iter::successors(node.last, |&(before, _)| nodes[before].last);
            let mut moves = Vec::from_iter(lasts.map(|(_, m)| m));
            moves.reverse();
            return Some(moves);
        }
        let planned = step
            .and_then(|step| planned_move(&node, step))
            .map(|m| (m, Node { done: node.done + 1, ..node }));
        let unmoved = step.map_or(plan.joint.unmoved, |step| step.unmoved);
        let waits = position.legal_moves().into_iter().filter(|m| !unmoved.contains(m.from()));
        for (m, next) in planned
            .into_iter()
            .chain(waits.filter_map(|m| Some((m, after_waiting(node, turn, m)?))))
        {
            let next = Node {
                position: position.play(m),
                plies: node.plies + 1,
                last: Some((at, m)),
                ..next
            };
            let left = 3 * (plan.free.len() - next.done) + next.aside.iter().flatten().count();
            open.push((
                Reverse(2 * (next.plies + left) + usize::from(m.role() == Role::KING)),
                nodes.len(),
            ));
            nodes.push(next);
        }
    }
    None
}

/// A last move that gives a right to take en passant would make it another position.
fn ends_well(plan: &Plan, position: &Position) -> bool {
    !plan.real.is_empty() || position.en_passant().is_none()
}

fn planned_move(node: &Node, step: &Step) -> Option<Move> {
    let is_in_place =
        node.aside.iter().flatten().all(|&(planned, now)| {
            ![planned, now].iter().any(|&it| it == step.from || it == step.to)
        });
    let m = (is_in_place && step.mover == node.position.turn())
        .then(|| node.position.find_move(step.from, step.to, step.promotion))??;
    (m.captured() == step.captured).then_some(m)
}

fn after_waiting(mut node: Node, turn: Color, m: Move) -> Option<Node> {
    let aside = &mut node.aside[turn.index()];
    let (planned, now) = aside.unwrap_or((m.from(), m.from()));
    *aside = (m.to() != planned).then_some((planned, m.to()));
    (m.kind() == MoveKind::Quiet && m.role() != Role::PAWN && m.from() == now).then_some(node)
}
