use std::any::Any;
use std::fmt::Debug;

use super::search_line::Line;
use super::search_line::SearchLine;
use super::{Game, Snapshot};
use crate::pieces::PieceSet;
use crate::{
    Bitboard, Color, DrawReason, IllegalMove, Move, MoveKind, MoveNumber, Piece, PlacedPiece,
    Pockets, Role, Status, Variant,
};

/// A [`Game`] of a variant that is chosen at run time, through [`Variants`](crate::variants::Variants).
///
/// The variant is erased here, once, so the rules beneath stay compiled for it. Methods named as
/// those of [`Game`] and [`Position`](crate::Position) do the same.
pub trait AnyGame: Any + Debug + Send + Sync + Sealed {
    /// See [`Variant::NAME`].
    fn variant_name(&self) -> &'static str;
    /// See [`Variant::TITLE`].
    fn variant_title(&self) -> &'static str;
    /// The name of the variant that this is a [form](Variant::FORMS) of: `atomic` for `atomic960`.
    fn family_name(&self) -> &'static str;
    /// See [`Position::has_chess960_castling`](crate::Position::has_chess960_castling).
    fn is_shuffled(&self) -> bool;
    /// The name of one of the variant's pieces.
    fn role_name(&self, role: Role) -> &'static str;
    /// The FEN that it started from.
    fn start_fen(&self) -> String;
    /// The FEN now.
    fn fen(&self) -> String;
    /// The side to move.
    fn turn(&self) -> Color;
    /// The number of the move to be played, from 1.
    fn move_number(&self) -> u32;
    /// How many moves have been played, counting each side's.
    fn ply(&self) -> usize;
    /// The pieces on the board.
    fn pieces(&self) -> Vec<PlacedPiece>;
    /// The pieces in hand, in a variant with drops.
    fn pockets(&self) -> Option<Pockets>;
    /// See [`Variant::checks_left`].
    fn checks_left(&self) -> Option<[u8; 2]>;
    /// See [`Game::captured`].
    fn captured(&self) -> Vec<Piece>;
    /// The moves played.
    fn played(&self) -> Vec<Move>;
    /// The moves played from ply `first` on, each with its SAN.
    fn moves_from(&self, first: usize) -> Vec<(Move, String)>;
    /// Every legal move.
    fn legal_moves(&self) -> Vec<Move>;
    /// A legal move's SAN.
    fn san(&self, m: Move) -> String;
    /// The legal move that `text` names.
    fn read_move(&self, text: &str) -> Result<Move, IllegalMove>;
    /// Plays a move.
    fn play(&mut self, m: Move) -> Result<(), IllegalMove>;
    /// Reads a move and plays it.
    fn play_text(&mut self, text: &str) -> Result<Move, IllegalMove>;
    /// Takes the last move back.
    fn undo(&mut self) -> Option<Move>;
    /// Plays again the move that was last taken back.
    fn redo(&mut self) -> Option<Move>;
    /// How the game stands now.
    fn status(&self) -> Status;
    /// How the game would stand after a legal move.
    fn status_after(&self, m: Move) -> Status;
    /// The first automatic draw that play went on after, with its ply.
    fn first_automatic_draw(&self) -> Option<(usize, DrawReason)>;
    /// The draws that may be claimed as the position stands.
    fn claimable_draws(&self) -> Vec<DrawReason>;
    /// The draws that may be claimed by announcing `intended`.
    fn claimable_draws_with(&self, intended: Move) -> Vec<DrawReason>;
    /// As [`claimable_draws`](Self::claimable_draws), even if the game has ended already.
    fn grounds_for_claim(&self) -> Vec<DrawReason>;
    /// The earlier plies at which the present position stood, the latest first.
    fn earlier_occurrences(&self) -> Vec<usize>;
    /// See [`Game::find_ply`].
    fn find_ply(&self, is_wanted: &mut dyn FnMut(&Snapshot) -> bool) -> Option<usize>;
    /// The first ply at which the present position of `other` stood. There is none in another variant.
    fn ply_of(&self, other: &dyn AnyGame) -> Option<usize>;
    /// The number of plies since the last capture or pawn move.
    fn halfmove_clock(&self) -> u32;
    /// Whether `side` has the material to win.
    fn has_winning_material(&self, side: Color) -> bool;
    /// Counts the sequences of `depth` legal moves from the present position.
    fn perft(&self, depth: u32) -> u64;
    /// A game with no history that starts after `m`, or after a pass, if that is legal.
    fn restarted_after(&self, m: Option<Move>) -> Option<Box<dyn AnyGame>>;
    /// A line for an engine to search, from the present position.
    fn search_line(&self) -> Box<dyn SearchLine>;
    /// A copy.
    fn boxed_clone(&self) -> Box<dyn AnyGame>;
}

/// Other crates cannot name it, so methods can be added to [`AnyGame`].
pub trait Sealed {}

impl<V: Variant> Sealed for Game<V> {}

impl dyn AnyGame {
    /// The game itself, if its variant is `V`.
    pub fn downcast<V: Variant>(&self) -> Option<&Game<V>> {
        (self as &dyn Any).downcast_ref()
    }

    /// The number of the move that is played after `ply` others.
    pub fn number_at(&self, ply: usize) -> MoveNumber {
        let next = MoveNumber { number: self.move_number(), turn: self.turn() };
        next.after(ply as i64 - self.ply() as i64)
    }

    /// The legal moves, ordered by their UCI. The generator's own order may change when it is tuned.
    pub fn sorted_legal_moves(&self) -> Vec<Move> {
        let mut moves = self.legal_moves();
        moves.sort_unstable_by_key(|m| {
            // A drop begins with a capital, and so comes first.
            let dropped = (m.kind() == MoveKind::Drop).then(|| m.role());
            (
                dropped.is_none(),
                dropped,
                m.from().file(),
                m.from().rank(),
                m.to().file(),
                m.to().rank(),
                m.promotion(),
            )
        });
        moves
    }

    /// How many sequences of `depth` legal moves begin with each move, in the same order.
    pub fn perft_by_first_move(&self, depth: u32) -> Vec<(Move, u64)> {
        let count = |first| {
            let (mut game, rest) = (self.boxed_clone(), depth.checked_sub(1)?);
            game.play(first).ok().map(|()| (first, game.perft(rest)))
        };
        self.sorted_legal_moves().into_iter().filter_map(count).collect()
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl<V: Variant> AnyGame for Game<V> {
    fn variant_name(&self) -> &'static str {
        self.position.form().name
    }
    fn variant_title(&self) -> &'static str {
        self.position.form().title
    }
    fn family_name(&self) -> &'static str {
        V::NAME
    }
    fn is_shuffled(&self) -> bool {
        self.position.has_chess960_castling()
    }
    fn role_name(&self, role: Role) -> &'static str {
        V::Pieces::name_of(role)
    }
    fn start_fen(&self) -> String {
        self.start.to_string()
    }
    fn fen(&self) -> String {
        self.position.to_string()
    }
    fn turn(&self) -> Color {
        self.position.turn()
    }
    fn move_number(&self) -> u32 {
        self.position.move_number()
    }
    fn ply(&self) -> usize {
        self.ply
    }
    fn pieces(&self) -> Vec<PlacedPiece> {
        self.position.placement().pieces_on(Bitboard::ALL).collect()
    }
    fn pockets(&self) -> Option<Pockets> {
        self.position.pockets().copied()
    }
    fn checks_left(&self) -> Option<[u8; 2]> {
        self.position.variant().checks_left()
    }
    fn captured(&self) -> Vec<Piece> {
        Game::captured(self).collect()
    }
    fn played(&self) -> Vec<Move> {
        self.moves().collect()
    }
    fn moves_from(&self, first: usize) -> Vec<(Move, String)> {
        self.history(first).map(|(position, m)| (m, position.san(m))).collect()
    }
    fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves()
    }
    fn san(&self, m: Move) -> String {
        self.position.san(m)
    }
    fn read_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.position.read_move(text)
    }
    fn play(&mut self, m: Move) -> Result<(), IllegalMove> {
        Game::play(self, m)
    }
    fn play_text(&mut self, text: &str) -> Result<Move, IllegalMove> {
        Game::play_text(self, text)
    }
    fn undo(&mut self) -> Option<Move> {
        Game::undo(self)
    }
    fn redo(&mut self) -> Option<Move> {
        Game::redo(self)
    }
    fn status(&self) -> Status {
        Game::status(self)
    }
    fn status_after(&self, m: Move) -> Status {
        self.status_of(&self.position.play(m), self.ply + 1)
    }
    fn first_automatic_draw(&self) -> Option<(usize, DrawReason)> {
        Game::first_automatic_draw(self)
    }
    fn claimable_draws(&self) -> Vec<DrawReason> {
        Game::claimable_draws(self)
    }
    fn claimable_draws_with(&self, intended: Move) -> Vec<DrawReason> {
        Game::claimable_draws_with(self, intended)
    }
    fn grounds_for_claim(&self) -> Vec<DrawReason> {
        Game::grounds_for_claim(self)
    }
    fn earlier_occurrences(&self) -> Vec<usize> {
        Game::earlier_occurrences(self).collect()
    }
    fn find_ply(&self, is_wanted: &mut dyn FnMut(&Snapshot) -> bool) -> Option<usize> {
        Game::find_ply(self, is_wanted)
    }
    fn ply_of(&self, other: &dyn AnyGame) -> Option<usize> {
        Game::ply_of(self, other.downcast()?.position())
    }
    fn halfmove_clock(&self) -> u32 {
        self.position.halfmove_clock()
    }
    fn has_winning_material(&self, side: Color) -> bool {
        self.position.has_winning_material(side)
    }
    fn perft(&self, depth: u32) -> u64 {
        self.position.perft(depth)
    }
    fn restarted_after(&self, m: Option<Move>) -> Option<Box<dyn AnyGame>> {
        let next = match m {
            Some(m) => self.position.is_legal(m).then(|| self.position.play(m)),
            None => self.position.play_null(),
        };
        Some(Box::new(Self::new(next?)))
    }
    fn search_line(&self) -> Box<dyn SearchLine> {
        Box::new(Line::new(self))
    }
    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}
