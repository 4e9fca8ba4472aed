//! Whether the pieces alone rule a mate out. Each rule is sound: it never denies a possible mate.

use crate::{Bitboard, Color, Position, Role, Variant};

impl<V: Variant> Position<V> {
    /// Whether `side` has the material to win, with the opponent's help (article 6.9).
    #[inline]
    pub fn has_winning_material(&self, side: Color) -> bool {
        V::has_winning_material(self, side)
    }

    /// Whether neither side has the material to win (article 5.2.2).
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        !self.has_winning_material(Color::White) && !self.has_winning_material(Color::Black)
    }

    /// Whether `side` has the material to give mate. An added piece is taken to suffice.
    #[inline]
    pub fn has_mating_material(&self, side: Color) -> bool {
        let role = |role| self.placement.by_role(role);
        let army = |color| self.placement.by_color(color) & !role(Role::KING);
        let (ours, theirs, bishops) = (army(side), army(!side), role(Role::BISHOP));

        if (ours & role(Role::PAWN)).any() {
            true
        } else if ours.is_empty() {
            false
        } else if !ours.many() && (ours & role(Role::KNIGHT)).any() {
            // A lone knight needs a blocker that cannot take it, and a queen always can.
            (theirs & !role(Role::QUEEN)).any()
        } else if (ours & !bishops).is_empty() {
            // Bishops of one colour need a blocker on the other, and a rook or queen there can interpose.
            let on_both_colours =
                (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
            on_both_colours || (theirs & !(bishops | role(Role::ROOK) | role(Role::QUEEN))).any()
        } else {
            true
        }
    }
}
