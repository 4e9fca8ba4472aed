//! The board that a script works on.

use checkmate_domain::{
    AnyGame, Bitboard, Color, InvalidBoard, Move, Piece, Placement, Role, Square,
};

/// A game that may hold passes, or a board that is being set up and has no moves until it is valid.
///
/// A move of `None` is a pass. Methods named as those of a `Position` do the same, and on an
/// invalid board those that need the rules say no.
#[expect(missing_docs, reason = "see the namesakes")]
pub trait EditableBoard: Send + Sync {
    /// The game since the last pass or edit, or why the board has none.
    fn game(&self) -> Result<&dyn AnyGame, &InvalidBoard>;
    fn variant_name(&self) -> &'static str;
    fn placement(&self) -> &Placement;
    fn turn(&self) -> Color;
    fn castling_rooks(&self) -> Bitboard;
    /// The halfmove clock and the move number.
    fn counters(&self) -> (u16, u32);
    fn fen(&self) -> String;
    fn en_passant(&self) -> Option<Square>;
    fn checkers(&self) -> Bitboard;
    fn pinned(&self, color: Color) -> Bitboard;
    fn count_moves(&self) -> usize;
    fn is_checkmate(&self) -> bool;
    fn is_stalemate(&self) -> bool;
    fn is_insufficient_material(&self) -> bool;
    fn gives_check(&self, m: Move) -> bool;
    fn zobrist(&self) -> u64;
    /// How often the position has stood since the last pass or edit.
    fn occurrences(&self) -> usize;
    /// The legal move between two squares, with the piece that it promotes to or drops.
    fn find(&self, from: Square, to: Square, arriving: Option<Role>) -> Option<Move>;
    /// Plays a move, or passes.
    fn push(&mut self, m: Option<Move>) -> Result<(), Unplayable>;
    /// Takes the last move back, if there is one.
    fn pop(&mut self) -> Option<Option<Move>>;
    /// The moves since the last edit, the latest first.
    fn moves_back(&self) -> Box<dyn Iterator<Item = Option<Move>> + '_>;
    /// Changes the position, and forgets the moves that led to it.
    fn edit(&mut self, edit: Edit);
    /// A copy, with or without its moves.
    fn copy(&self, with_moves: bool) -> Box<dyn EditableBoard>;
    /// A copy from before the first move.
    fn root(&self) -> Box<dyn EditableBoard>;

    /// What is asked most, in one call.
    fn snapshot(&self) -> BoardSnapshot {
        BoardSnapshot {
            placement: *self.placement(),
            turn: self.turn(),
            halfmove_clock: self.counters().0,
            en_passant: self.en_passant(),
            is_valid: self.game().is_ok(),
            is_check: self.checkers().any(),
            is_insufficient_material: self.is_insufficient_material(),
        }
    }
}

/// Answers of a [`EditableBoard`], for a caller that keeps them until the next change.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "see the namesakes")]
pub struct BoardSnapshot {
    pub placement: Placement,
    pub turn: Color,
    pub halfmove_clock: u16,
    pub en_passant: Option<Square>,
    pub is_valid: bool,
    pub is_check: bool,
    pub is_insufficient_material: bool,
}

/// A change that is no move.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Empties every square, and resets the rest.
    Clear,
    /// Puts a piece or none on a square.
    Put(Option<Piece>, Square),
    /// Gives the side to move.
    Turn(Color),
    /// Lets just these rooks castle, as far as the board allows.
    CastlingRooks(Bitboard),
    /// Gives the halfmove clock and the move number.
    Counters(u16, u32),
}

/// Why a move was not played.
#[derive(Clone, Debug)]
pub struct Unplayable {
    /// One of the API's reasons, such as `pinned`.
    pub reason: &'static str,
    /// The reason, in words.
    pub message: String,
}

impl From<checkmate_domain::IllegalMove> for Unplayable {
    fn from(cause: checkmate_domain::IllegalMove) -> Self {
        Self { reason: cause.code(), message: cause.to_string() }
    }
}

impl From<&InvalidBoard> for Unplayable {
    fn from(cause: &InvalidBoard) -> Self {
        Self { reason: "invalid_board", message: cause.to_string() }
    }
}
