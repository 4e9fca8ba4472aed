//! How many moves a man needs at least to get somewhere. Other men may move away, so the board is empty.

use std::collections::HashMap;

use crate::pieces::Pawn;
use crate::{Bitboard, Color, Role, Square, attacks};

/// More moves than any problem has.
pub(super) const NEVER: u8 = 120;

/// No route is longer than a pawn's to promote and then a knight's across the board.
const LONGEST: usize = 11;

/// So many captures count as any number.
pub(super) const MANY_CAPTURES: u8 = 3;

/// Where a man may end, for each orthodox role that it may then have.
pub(super) type Goal = [Bitboard; 6];

/// The number of a [`Route`].
pub(super) type RouteId = u16;

/// That of a man who may be anywhere, or taken.
pub(super) const FREE: RouteId = 0;

/// The way to one goal, by role.
pub(super) struct Route {
    moves: [[u8; 64]; 6],
    /// The squares that need fewer than so many moves.
    below: [[Bitboard; LONGEST + 2]; 6],
}

impl Route {
    /// A pawn may change its file so many times, by `captures`.
    fn to(goal: &Goal, color: Color, captures: u8) -> Self {
        let mut below = [[Bitboard::EMPTY; LONGEST + 2]; 6];
        for role in Role::ORTHODOX.into_iter().skip(1) {
            let (layers, mut edge) = (&mut below[role.index()], goal[role.index()]);
            for moves in 1..layers.len() {
                layers[moves] = layers[moves - 1] | edge;
                let steps =
                    edge.into_iter().map(|it| attacks::of(role.of(color), it, Bitboard::EMPTY));
                edge = steps.fold(Bitboard::EMPTY, |all, it| all | it) & !layers[moves];
            }
        }
        let (back, last_rank) = (Pawn::step(!color), Bitboard::rank(color.rank(7)));
        let mut by_captures = [Bitboard::EMPTY; MANY_CAPTURES as usize + 1];
        for moves in 1..LONGEST + 2 {
            let promoted = below[1..5].iter().fold(Bitboard::EMPTY, |all, it| all | it[moves]);
            let before = by_captures;
            for (taken, squares) in by_captures.iter_mut().enumerate() {
                let double = (before[taken] & Bitboard::rank(color.rank(3))).shifted(2 * back);
                let spent = if taken == usize::from(MANY_CAPTURES) {
                    Some(taken)
                } else {
                    taken.checked_sub(1)
                };
                let by_capture =
                    spent.map_or(Bitboard::EMPTY, |it| Pawn::attacks(!color, before[it]));
                *squares |= goal[0]
                    | (promoted & last_rank)
                    | before[taken].shifted(back)
                    | double
                    | by_capture;
            }
            below[0][moves] = by_captures[usize::from(captures)];
        }
        let moves = below.map(|layers| {
            let mut moves = [NEVER; 64];
            for (count, pair) in (0..).zip(layers.windows(2)) {
                (pair[1] & !pair[0]).into_iter().for_each(|it| moves[it.index()] = count);
            }
            moves
        });
        Self { moves, below }
    }

    /// From `square`, for the role with this index.
    #[inline(always)]
    pub fn moves(&self, role: u8, square: Square) -> u8 {
        self.moves[usize::from(role)][square.index()]
    }

    /// The squares that need fewer than `moves`.
    #[inline(always)]
    pub fn nearer_than(&self, role: u8, moves: u8) -> Bitboard {
        self.below[usize::from(role)][usize::from(moves).min(LONGEST + 1)]
    }
}

/// Each route that a search has needed.
pub(super) struct Routes {
    all: Vec<Route>,
    ids: HashMap<(Goal, Color, u8), RouteId>,
}

impl Routes {
    pub fn new() -> Self {
        Self { all: vec![Route::to(&[Bitboard::ALL; 6], Color::White, 0)], ids: HashMap::new() }
    }

    /// None if there are too many.
    pub fn find(&mut self, goal: Goal, color: Color, captures: u8) -> Option<RouteId> {
        const MOST: usize = 1 << 14;
        if let Some(&id) = self.ids.get(&(goal, color, captures)) {
            return Some(id);
        }
        let id = (self.all.len() < MOST).then_some(self.all.len() as RouteId)?;
        self.all.push(Route::to(&goal, color, captures));
        self.ids.insert((goal, color, captures), id);
        Some(id)
    }

    #[inline(always)]
    pub fn get(&self, id: RouteId) -> &Route {
        &self.all[usize::from(id)]
    }
}
