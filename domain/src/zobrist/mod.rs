//! Zobrist hashes: worked out afresh for a [`Position`], or kept up by a [`HashedPosition`].

mod keys;
mod polyglot;

use std::ops::Deref;

use crate::board::moves::Special;
use crate::variants::Standard;
use crate::{Bitboard, Color, Move, Placement, Position, Variant};

impl<V: Variant> Position<V> {
    /// Its Zobrist hash, worked out afresh. [`HashedPosition`] keeps one up from move to move.
    ///
    /// In standard chess it is the key of a Polyglot book, and will never change. So it leaves out
    /// the move counters, and counts an en passant right whenever a pawn stands ready to take, even
    /// a pinned one. Added pieces and a variant's state count too, with keys that may differ
    /// between releases and platforms.
    ///
    /// ```
    /// let start: checkmate_domain::Position = Default::default();
    /// assert_eq!(start.zobrist(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn zobrist(&self) -> u64 {
        keys::difference(self.placement(), &Placement::empty())
            ^ keys::turn(self.turn())
            ^ keys::castling(self, Bitboard::ALL)
            ^ keys::en_passant(self)
            ^ keys::state(self.variant())
    }
}

/// A [`Position`] with its [Zobrist hash](Position::zobrist), which each move updates. It has all
/// of a position's methods.
///
/// ```
/// use checkmate_domain::{HashedPosition, Position};
///
/// let start: HashedPosition = HashedPosition::new(Position::default());
/// let next = start.play(start.read_move("e4")?);
/// assert_eq!(next.zobrist(), 0x823c_9b50_fd11_4196);
/// # Ok::<(), checkmate_domain::IllegalMove>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HashedPosition<V: Variant = Standard> {
    position: Position<V>,
    zobrist: u64,
}

impl<V: Variant> HashedPosition<V> {
    /// Works the hash out, once.
    pub fn new(position: Position<V>) -> Self {
        Self { position, zobrist: position.zobrist() }
    }

    /// The position alone.
    #[inline(always)]
    pub fn position(&self) -> &Position<V> {
        &self.position
    }

    /// As [`Position::zobrist`], at no cost.
    #[inline(always)]
    pub fn zobrist(&self) -> u64 {
        self.zobrist
    }

    /// As [`Position::play`].
    #[cfg_attr(for_speed, inline(always))]
    #[must_use = "the position does not change: playing returns the next one"]
    pub fn play(&self, m: Move) -> Self {
        let next = self.position.play(m);
        let us = self.turn();
        // A variant may take more pieces off the board than the move names.
        let expected = (self.placement().occupied() ^ m.from()) | m.to();
        let is_plain = matches!(m.special, Special::None | Special::DoubleStep)
            && next.placement().occupied() == expected;
        let pieces = if is_plain {
            keys::piece(m.role().of(us), m.from())
                ^ keys::piece(m.promotion().unwrap_or(m.role()).of(us), m.to())
                ^ m.captured().map_or(0, |role| keys::piece(role.of(!us), m.to()))
        } else {
            keys::difference(self.placement(), next.placement())
        };
        self.followed_by(next, pieces)
    }

    /// As [`Position::play_null`].
    #[inline]
    pub fn play_null(&self) -> Option<Self> {
        Some(self.followed_by(self.position.play_null()?, 0))
    }

    /// `pieces` is the key of the pieces that have come and gone.
    #[inline(always)]
    fn followed_by(&self, next: Position<V>, pieces: u64) -> Self {
        let mut zobrist = self.zobrist
            ^ pieces
            ^ (keys::turn(Color::White) ^ keys::turn(Color::Black))
            ^ keys::castling(self, !next.castling_rooks())
            ^ (keys::en_passant(self) ^ keys::en_passant(&next));
        if next.variant() != self.variant() {
            zobrist ^= keys::state(self.variant()) ^ keys::state(next.variant());
        }
        Self { position: next, zobrist }
    }
}

impl<V: Variant> Deref for HashedPosition<V> {
    type Target = Position<V>;

    #[inline(always)]
    fn deref(&self) -> &Position<V> {
        &self.position
    }
}
