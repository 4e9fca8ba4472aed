use super::Game;
use crate::cpu::Portable;
use crate::pieces::{PieceKind, PieceSet};
use crate::{Bitboard, Color, HashedPosition, Move, Piece, Variant};

/// A line of play that is being tried out from a game, for an engine that knows no variant by name.
pub trait Lookahead: Sealed {
    /// Plays one of the [`moves`](Self::moves).
    fn push(&mut self, m: Move);
    /// Takes back the last move that was pushed.
    fn pop(&mut self);
    /// Adds each legal move to `moves`.
    fn moves(&self, moves: &mut Vec<Move>);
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
}

/// Other crates cannot name it, so methods can be added to [`Lookahead`].
pub trait Sealed {}

/// The positions since the last capture or pawn move, then those tried.
pub(super) struct Line<V: Variant> {
    pub(super) earlier: Vec<HashedPosition<V>>,
    pub(super) position: HashedPosition<V>,
}

impl<V: Variant> Line<V> {
    pub(super) fn new(game: &Game<V>) -> Self {
        let first = game.ply.saturating_sub(game.position.reversible_plies());
        let earlier = game.history(first).map(|(it, _)| HashedPosition::new(it)).collect();
        Self { earlier, position: HashedPosition::new(game.position) }
    }
}

impl<V: Variant> Sealed for Line<V> {}

impl<V: Variant> Lookahead for Line<V> {
    fn push(&mut self, m: Move) {
        self.earlier.push(self.position);
        self.position = self.position.play(m);
    }
    fn pop(&mut self) {
        self.position = self.earlier.pop().unwrap_or(self.position);
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        self.position.for_each_move_with(Portable, |m| moves.push(m));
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
}
