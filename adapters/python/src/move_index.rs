//! A number for every move that can be legal. docs/python.md gives the order, which never changes.

use std::sync::LazyLock;

use checkmate_binding_kit::BuiltIn;
use checkmate_domain::{Bitboard, Role, Square, attacks};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::moves::Move;
use crate::pieces::type_of;

const STANDARD: usize = 1968;
const WITH_KING_PROMOTIONS: usize = 2012;
const WITH_DROPS: usize = 2332;

static MOVES: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let reach = |from| attacks::queen(from, Bitboard::EMPTY) | attacks::knight(from);
    let from_one = |from| reach(from).into_iter().map(move |to| Move { from, to, arriving: None });
    let plain = Vec::from_iter(Square::ALL.into_iter().flat_map(from_one));
    let promotes = |m: &&Move| {
        matches!((m.from.rank(), m.to.rank()), (1, 0) | (6, 7))
            && m.from.file().abs_diff(m.to.file()) < 2
    };
    let mut moves = plain.clone();
    for role in [Role::KNIGHT, Role::BISHOP, Role::ROOK, Role::QUEEN, Role::KING] {
        moves.extend(plain.iter().filter(promotes).map(|&m| Move { arriving: Some(role), ..m }));
    }
    for role in [Role::PAWN, Role::KNIGHT, Role::BISHOP, Role::ROOK, Role::QUEEN] {
        moves.extend(Square::ALL.map(|to| Move { from: to, to, arriving: Some(role) }));
    }
    moves
});

/// By [`key`].
static INDICES: LazyLock<Vec<Option<u16>>> = LazyLock::new(|| {
    let mut indices = vec![None; 7 << 12];
    MOVES.iter().zip(0..).for_each(|(m, index)| indices[key(m)] = Some(index));
    indices
});

fn key(m: &Move) -> usize {
    m.arriving.map_or(0, type_of) << 12 | m.from.index() << 6 | m.to.index()
}

/// How many of the numbers `V` needs.
pub fn width<V: BuiltIn>() -> usize {
    match V::default().pockets() {
        Some(_) => WITH_DROPS,
        None if V::PROMOTIONS.contains(&Role::KING) => WITH_KING_PROMOTIONS,
        None => STANDARD,
    }
}

#[inline]
pub fn of_legal(m: checkmate_domain::Move) -> u16 {
    INDICES[key(&Move::of(m))].expect("every legal move has a number")
}

/// A move's column in a mask of legal moves.
#[pyfunction]
pub fn index_of(r#move: &Move) -> PyResult<u16> {
    INDICES[key(r#move)].ok_or_else(|| value_error(format!("{} is never legal.", r#move.uci())))
}

/// The move of a column in a mask of legal moves.
#[pyfunction]
pub fn move_at(index: i64) -> PyResult<Move> {
    let found = usize::try_from(index).ok().and_then(|index| MOVES.get(index));
    let last = WITH_DROPS - 1;
    found.copied().ok_or_else(|| value_error(format!("An index is 0 to {last}, not {index}.")))
}
