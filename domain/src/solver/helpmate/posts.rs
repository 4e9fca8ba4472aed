//! What each of the winner's men can do to a king on one square, and where it must stand for that.
//!
//! Lines are taken to be open, so a man is credited with at least what it really does. A pinned piece
//! beside the king thereby counts as a guarded flight.

use super::army::Army;
use super::routes::{Goal, NEVER};
use crate::pieces::Pawn;
use crate::{Bitboard, Color, Role, Square, attacks};

/// For each flight in order, a bit for each role that may stand on it.
pub(super) type Blockers = [u8; 8];

/// Every role but the king.
pub(super) const ANY_BLOCKERS: Blockers = [0b1_1111; 8];

/// The squares on which a man does one and the same thing.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub man: usize,
    pub effect: Effect,
    pub goal: Goal,
    pub moves: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Effect {
    pub guards: Bitboard,
    /// The flight that it stands on, which another man must guard.
    pub stands_on: Bitboard,
    pub check: Option<Check>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Check {
    /// Those that could not parry it.
    pub blockers: Blockers,
    /// Whether it can be discovered, as one of a double check must be.
    pub is_from_afar: bool,
}

/// The fewest moves in which a man gets to each square, in each role.
pub(super) type Reach = [[u8; 64]; 6];

pub(super) fn reach(army: &Army, man: usize, color: Color, most_moves: u8) -> Reach {
    let (mut reach, mut edge) = ([[NEVER; 64]; 6], [Bitboard::EMPTY; 6]);
    let (mut seen, last_rank) = (edge, Bitboard::rank(color.rank(7)));
    edge[usize::from(army.roles[man])] = army.squares[man].into();
    for moves in 0..=most_moves {
        let promoted = edge[0] & last_rank;
        edge[1..5].iter_mut().for_each(|squares| *squares |= promoted);
        edge[0] ^= promoted;
        for (index, role) in Role::ORTHODOX.into_iter().enumerate() {
            let new = std::mem::take(&mut edge[index]) & !seen[index];
            seen[index] |= new;
            for square in new {
                reach[index][square.index()] = moves;
                edge[index] |= attacks::of(role.of(color), square, Bitboard::EMPTY);
            }
            if role == Role::PAWN {
                let (step, at_home) = (Pawn::step(color), new & Bitboard::rank(color.rank(1)));
                edge[index] |= new.shifted(step) | at_home.shifted(2 * step);
            }
        }
    }
    reach
}

/// Adds the posts of one man of `winner`.
pub(super) fn add_posts(
    man: usize,
    reach: &Reach,
    winner: Color,
    king: Square,
    posts: &mut Vec<Post>,
) {
    let (flights, first) = (attacks::king(king), posts.len());
    for (index, role) in Role::ORTHODOX.into_iter().enumerate() {
        let squares = Square::ALL.into_iter().filter(|it| reach[index][it.index()] != NEVER);
        for square in
            squares.filter(|&it| it != king && !(role == Role::KING && flights.contains(it)))
        {
            let mut add = |effect| {
                let at = posts[first..].iter().position(|it: &Post| it.effect == effect);
                let at = at.map_or(posts.len(), |at| first + at);
                if at == posts.len() {
                    posts.push(Post { man, effect, goal: Goal::default(), moves: NEVER });
                }
                posts[at].goal[index] |= square;
                posts[at].moves = posts[at].moves.min(reach[index][square.index()]);
            };
            let (piece, stands_on) = (role.of(winner), flights & square);
            let (attacked, line) =
                (attacks::of(piece, square, Bitboard::EMPTY), attacks::between(square, king));
            if attacked.contains(king) {
                let check =
                    Check { blockers: blockers(king, square, !winner), is_from_afar: line.any() };
                add(Effect { guards: attacked & flights, stands_on, check: Some(check) });
            }
            // A line to the king may be closed, and so give no check.
            let guards = attacks::of(piece, square, king.into()) & flights;
            if guards.any() && (line.any() || !attacked.contains(king)) {
                add(Effect { guards, stands_on, check: None });
            }
        }
    }
}

/// The roles that cannot take the checker or step between, by a move that nothing could be in the way of.
fn blockers(king: Square, checker: Square, loser: Color) -> Blockers {
    let (line, mut blockers) = (attacks::between(checker, king), ANY_BLOCKERS);
    for (roles, flight) in blockers.iter_mut().zip(attacks::king(king)) {
        for (index, role) in Role::ORTHODOX.into_iter().enumerate().take(5) {
            let steps = attacks::of(role.of(loser), flight, Bitboard::ALL);
            let parries = match role {
                Role::PAWN => {
                    (steps & checker) | (Bitboard::of(flight).shifted(Pawn::step(loser)) & line)
                }
                _ => steps & (line | checker),
            };
            *roles &= !(u8::from(parries.any()) << index);
        }
    }
    blockers
}
