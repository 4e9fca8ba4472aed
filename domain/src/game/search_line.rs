use super::Game;
use crate::movegen::Filter;
use crate::pieces::{PieceKind, PieceSet};
use crate::{
    Bitboard, Color, HashedPosition, Move, MoveList, MoveText, Piece, Pockets, Selection, Square,
    Status, Variant,
};

/// A line of play that is being tried out, from a game's [`search_line`](super::AnyGame::search_line).
///
/// It is a [`HashedPosition`](crate::HashedPosition) for an engine that learns its variant at run
/// time. Methods named as those of [`Position`](crate::Position) do the same.
pub trait SearchLine: Sealed {
    /// Plays a legal move.
    fn push(&mut self, m: Move);
    /// Takes back the last move that was pushed.
    fn pop(&mut self);
    /// The side to move.
    fn turn(&self) -> Color;
    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;
    /// The side that has won by a rule of the variant's own.
    fn variant_winner(&self) -> Option<Color>;
    /// Whether the position has occurred before, or is a draw by material, fifty moves or the
    /// variant's own rule.
    fn leads_nowhere(&self) -> bool;
    /// The variant's pieces.
    fn kinds(&self) -> &'static [PieceKind];
    /// Where such pieces stand.
    fn squares(&self, piece: Piece) -> Bitboard;
    /// The Zobrist hash.
    fn zobrist(&self) -> u64;
    /// Passes, if that is [allowed](crate::Position::play_null). `pop` then takes the pass back.
    fn push_null(&mut self) -> bool;
    /// Adds the legal moves of one class to `moves`.
    fn append_moves(&self, selection: Selection, moves: &mut MoveList);
    /// The legal moves from one of `from` to one of `to`. A drop starts where it lands.
    fn moves_between(&self, from: Bitboard, to: Bitboard) -> Vec<Move>;
    /// What `text` says as a move of the variant's pieces, in any position.
    fn parse_move(&self, text: &str) -> Option<MoveText>;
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

/// Other crates cannot name it, so methods can be added to [`SearchLine`].
pub trait Sealed {}

/// The positions since the last capture or pawn move, then those tried.
pub(super) struct Line<V: Variant> {
    earlier: Vec<HashedPosition<V>>,
    position: HashedPosition<V>,
}

impl<V: Variant> Line<V> {
    pub(super) fn new(game: &Game<V>) -> Self {
        let first = game.ply.saturating_sub(game.position.reversible_plies());
        let earlier = game.history(first).map(|(it, _)| HashedPosition::new(it)).collect();
        Self { earlier, position: HashedPosition::new(game.position) }
    }
}

impl<V: Variant> Sealed for Line<V> {}

impl<V: Variant> SearchLine for Line<V> {
    fn push(&mut self, m: Move) {
        self.earlier.push(self.position);
        self.position = self.position.play(m);
    }
    fn pop(&mut self) {
        self.position = self.earlier.pop().unwrap_or(self.position);
    }
    fn turn(&self) -> Color {
        self.position.turn()
    }
    fn is_check(&self) -> bool {
        self.position.is_check()
    }
    fn variant_winner(&self) -> Option<Color> {
        self.position.variant_ending()?.winner()
    }
    fn leads_nowhere(&self) -> bool {
        let same_turn = self.earlier.iter().rev().take(self.position.reversible_plies()).skip(1);
        self.position.plies_without_progress() >= 2 * 50
            || V::is_drawn(&self.position)
            || self.position.is_insufficient_material()
            || same_turn.step_by(2).any(|earlier| earlier.position() == self.position.position())
    }
    fn kinds(&self) -> &'static [PieceKind] {
        V::Pieces::KINDS
    }
    fn squares(&self, piece: Piece) -> Bitboard {
        self.position.placement().by_piece(piece)
    }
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
    fn moves_between(&self, from: Bitboard, to: Bitboard) -> Vec<Move> {
        self.position.filtered_moves(Filter { from, to })
    }
    fn parse_move(&self, text: &str) -> Option<MoveText> {
        MoveText::parse::<V::Pieces>(text)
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
