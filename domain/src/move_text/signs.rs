//! The signs of capture, check and mate, which a move may be written without (appendix C.13).

use super::glyphs;
use crate::{DrawReason, Move, Status};

/// What the signs of a written move assert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signs {
    /// `x`, `:` or `×`.
    pub capture: bool,
    /// `+`, or `++`, which some write for a double check and others for mate.
    pub check: bool,
    /// `#`.
    pub mate: bool,
}

impl Signs {
    /// Those of `word`. An opinion such as `+-` or `+=` is no check.
    pub fn of(word: &str) -> Self {
        // A capital that comes first is a piece. The last of these is Cyrillic.
        let is_cross = |(at, c)| matches!(c, 'x' | ':' | '×' | 'х') || (c == 'X' && at > 0);
        let mut signs = Self { capture: word.char_indices().any(is_cross), ..Self::default() };
        for sign in glyphs::spelling_after_move(word) {
            signs.check |= matches!(sign, "+" | "†" | "‡");
            signs.mate |= sign == "#";
        }
        signs
    }

    /// The first of `x`, `#` and `+` that is untrue of `played`, which leads to `status`. A move that
    /// ends the game by a variant's own rule may have either of the last two.
    pub fn first_false(
        self,
        played: Move,
        is_check: bool,
        status: impl FnOnce() -> Status,
    ) -> Option<char> {
        // In Chess960 the king is said to take its rook.
        if self.capture && played.captured().is_none() && played.castling_side().is_none() {
            return Some('x');
        }
        let doubted = if self.mate { Some('#') } else { (self.check && !is_check).then_some('+') };
        doubted.filter(|_| {
            let status = status();
            status.winner().is_none() && status != Status::Draw(DrawReason::VariantEnd)
        })
    }
}
