//! Looking through the positions of a game for one that is wanted.

use super::{Game, repetition};
use crate::pieces::PieceSet;
use crate::{Bitboard, Color, Piece, Placement, Position, Role, Variant};

/// Where the pieces stand at one moment of a game of any variant, and who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot {
    colors: [Bitboard; 2],
    /// In the order of [`Role::ORTHODOX`].
    roles: [Bitboard; 6],
    /// The side to move.
    pub turn: Color,
}

impl Snapshot {
    /// Of `placement`, with `turn` to move.
    #[inline]
    pub fn new<P: PieceSet>(placement: &Placement<P>, turn: Color) -> Self {
        let colors = Color::ALL.map(|color| placement.by_color(color));
        Self { colors, roles: Role::ORTHODOX.map(|role| placement.by_role(role)), turn }
    }

    /// The squares of one side's pieces, a variant's own too.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The squares of one side's pieces of an orthodox role.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.roles.get(piece.role.index()).copied().unwrap_or_default() & self.by_color(piece.color)
    }
}

impl<V: Variant> Game<V> {
    /// Shows `is_wanted` the start and each later position, and gives the ply of the first that is.
    pub fn find_ply(&self, mut is_wanted: impl FnMut(&Snapshot) -> bool) -> Option<usize> {
        let mut position = self.start;
        (0..=self.ply).find(|&ply| {
            self.replay(&mut position, ply.saturating_sub(1)..ply);
            is_wanted(&Snapshot::new(position.placement(), position.turn()))
        })
    }

    /// The first ply at which `position` stood, as a repetition would count it.
    pub fn ply_of(&self, position: &Position<V>) -> Option<usize> {
        let wanted = repetition::fingerprint(position);
        let mut alike = (0..self.ply).filter(|&ply| self.turns[ply].fingerprint == wanted);
        let earlier = alike.find(|&ply| self.replay_to(ply) == *position);
        earlier.or((self.position == *position).then_some(self.ply))
    }
}
