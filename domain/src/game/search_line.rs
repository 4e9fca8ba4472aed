use super::lookahead::{Line, Lookahead};
use crate::{Bitboard, Color, Move, MoveList, Pockets, Selection, Square, Status, Variant};

/// A [`Lookahead`] with what a hashing search needs, from a game's `search_line`.
///
/// It is a [`HashedPosition`](crate::HashedPosition) for an engine that learns its variant at run
/// time. Methods named as those of [`Position`](crate::Position) do the same.
pub trait SearchLine: Lookahead {
    /// The Zobrist hash.
    fn zobrist(&self) -> u64;
    /// Passes, if that is [allowed](crate::Position::play_null). `pop` then takes the pass back.
    fn push_null(&mut self) -> bool;
    /// Adds the legal moves of one class to `moves`.
    fn append_moves(&self, selection: Selection, moves: &mut MoveList);
    /// A legal move in 16 bits.
    fn pack_move(&self, m: Move) -> u16;
    /// The legal move that packs to `packed`.
    fn unpack_move(&self, packed: u16) -> Option<Move>;
    /// Whether a legal move gives check.
    fn gives_check(&self, m: Move) -> bool;
    /// How things stand, repetitions aside.
    fn status(&self) -> Status;
    /// The pieces in hand, in a variant with drops.
    fn pockets(&self) -> Option<&Pockets>;
    /// See [`Variant::checks_left`].
    fn checks_left(&self) -> Option<[u8; 2]>;
    /// The squares of one side's pieces.
    fn by_color(&self, color: Color) -> Bitboard;
    /// See [`Placement::attackers`](crate::Placement::attackers).
    fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard;
}

impl<V: Variant> SearchLine for Line<V> {
    fn zobrist(&self) -> u64 {
        self.position.zobrist()
    }
    fn push_null(&mut self) -> bool {
        let Some(next) = self.position.play_null() else { return false };
        self.earlier.push(std::mem::replace(&mut self.position, next));
        true
    }
    fn append_moves(&self, selection: Selection, moves: &mut MoveList) {
        self.position.append_moves(selection, moves);
    }
    fn pack_move(&self, m: Move) -> u16 {
        self.position.pack_move(m)
    }
    fn unpack_move(&self, packed: u16) -> Option<Move> {
        self.position.unpack_move(packed)
    }
    fn gives_check(&self, m: Move) -> bool {
        self.position.gives_check(m)
    }
    fn status(&self) -> Status {
        self.position.status()
    }
    fn pockets(&self) -> Option<&Pockets> {
        self.position.pockets()
    }
    fn checks_left(&self) -> Option<[u8; 2]> {
        self.position.variant().checks_left()
    }
    fn by_color(&self, color: Color) -> Bitboard {
        self.position.placement().by_color(color)
    }
    fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        self.position.placement().attackers(square, side, occupied)
    }
}
