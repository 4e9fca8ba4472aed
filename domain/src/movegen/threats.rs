use crate::board::geometry::{between, ray};
use crate::pieces::PieceSet;
use crate::{Bitboard, Color, Placement, Square};

/// The checks and pins against one king.
pub(super) struct Threats {
    pub checkers: Bitboard,
    /// The checkers that no piece can block. One that both leaps and slides to the king is here.
    leapers: Bitboard,
    /// For each pin, the squares from the king (left out) up to the pinner (included).
    pub pin_segments: Bitboard,
}

impl Threats {
    pub const NONE: Self =
        Self { checkers: Bitboard::EMPTY, leapers: Bitboard::EMPTY, pin_segments: Bitboard::EMPTY };

    #[cfg_attr(for_speed, inline(always))]
    pub fn to<P: PieceSet>(placement: &Placement<P>, us: Color, king: Square) -> Self {
        let leapers = placement.leapers_onto(king, !us);
        let mut threats = Self { checkers: leapers, leapers, pin_segments: Bitboard::EMPTY };
        for slider in placement.sliders(!us).aimed_at(king) {
            let path = between(king, slider);
            let blockers = path & placement.occupied();
            if blockers.many() {
                continue;
            }
            if blockers.is_empty() {
                threats.checkers |= slider;
            } else if (blockers & placement.by_color(us)).any() {
                threats.pin_segments |= path | slider;
            }
        }
        threats
    }

    /// Where a piece other than the king must land to end a single check.
    #[inline(always)]
    pub fn answers_to_check(&self, king: Square) -> Bitboard {
        self.checkers | between(king, self.checkers.only()).when(self.leapers.is_empty())
    }

    /// Where a pinned piece may stand. Any wider set would let a leaper jump over its pinner, or
    /// from one pin to another.
    #[inline(always)]
    pub fn pin_segment(&self, king: Square, pinned: Square) -> Bitboard {
        self.pin_segments & ray(king, pinned)
    }
}
