//! What one table is of.

use std::fmt;

use super::men::Men;
use crate::{Color, Piece, Position, Role, Square, Variant};

pub(super) const PROMOTIONS: [Role; 4] = [Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT];

/// Some men, and the side to move. White is the stronger side. It displays as `KQvKR-w`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    /// The men beside the kings, in the order of [`Men`].
    pub(super) others: [Option<Piece>; 2],
    pub(super) turn: Color,
}

impl Ending {
    /// How many [numbers](Self::number) there are.
    pub(super) const COUNT: usize = 2 * 11 * 11;

    /// The one whose table has `position`, if any does.
    pub fn of<V: Variant>(position: &Position<V>) -> Option<Self> {
        Men::of(position).map(|men| men.ending())
    }

    /// The same men with the other side to move. The two tables are built together.
    #[must_use]
    pub fn twin(self) -> Self {
        Self { turn: !self.turn, ..self }
    }

    /// The endings to which a capture or a promotion leads, from this one or its twin.
    pub fn smaller(self) -> Vec<Self> {
        let (men, mut found) = (self.men(), Vec::new());
        for (mover, piece) in men.pieces().enumerate() {
            let is_victim = |it: Piece| it.color != piece.color && it.role != Role::KING;
            let victims = (0..men.len()).filter(|&at| is_victim(men.piece(at)));
            for victim in victims.map(Some).chain([None]) {
                // No pawn stands on the rank where another promotes.
                let may_promote = piece.role == Role::PAWN
                    && victim.is_none_or(|at| men.piece(at).role != Role::PAWN);
                let promotions = PROMOTIONS.into_iter().filter(|_| may_promote);
                for role in promotions.chain(victim.map(|_| piece.role)) {
                    let ending = men.after(mover, role, Square::A1, victim).ending();
                    if !found.contains(&ending) {
                        found.push(ending);
                    }
                }
            }
        }
        found
    }

    /// Its men, all on one square.
    pub(super) fn men(self) -> Men {
        let kings = Color::ALL.map(|color| Role::KING.of(color));
        let pieces = self.others.into_iter().flatten().chain(kings);
        Men::new(pieces.map(|piece| (piece, Square::A1)), self.turn)
    }

    pub(super) fn pawns(self) -> usize {
        self.others.iter().flatten().filter(|piece| piece.role == Role::PAWN).count()
    }

    pub(super) fn number(self) -> usize {
        let code = |it: Option<Piece>| it.map_or(10, |it| 5 * it.color.index() + it.role.index());
        2 * (11 * code(self.others[0]) + code(self.others[1])) + self.turn.index()
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in Color::ALL {
            f.write_str(color.choose("K", "vK"))?;
            for role in Role::ORTHODOX.into_iter().rev() {
                for _ in self.others.iter().filter(|&&it| it == Some(role.of(color))) {
                    write!(f, "{}", role.of(Color::White).letter())?;
                }
            }
        }
        f.write_str(self.turn.choose("-w", "-b"))
    }
}
