//! `checkmate.Board`: python-chess's names for the calls of a editable_board.

mod legal_moves;
mod outcome;
mod reading;

use checkmate_binding_kit::{BoardSnapshot, Edit, EditableBoard, open};
use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{Bitboard, CastlingSide, Color, DrawReason, Role, Square, Status, Variant};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

pub use self::legal_moves::LegalMoves;
use crate::errors::{move_error, value_error};
use crate::moves::Move;
use crate::pieces::{Piece, to_color, to_role, type_of};
use crate::squares::{SquareSet, to_square};

/// Stands for each variant's own start, since `None` asks for an empty board.
const START: &str = "startpos";

/// A position and the moves that led to it.
#[pyclass(module = "checkmate")]
pub struct Board {
    board: Box<dyn EditableBoard>,
    /// A call that takes 40 ns in all would feel the way through `board`.
    now: BoardSnapshot,
}

impl Board {
    fn of(board: Box<dyn EditableBoard>) -> Self {
        Self { now: board.snapshot(), board }
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut dyn EditableBoard) -> T) -> T {
        let outcome = change(&mut *self.board);
        self.now = self.board.snapshot();
        outcome
    }

    fn edit(&mut self, edit: Edit) {
        self.change(|board| board.edit(edit));
    }

    fn open(variant: &str, fen: Option<&str>) -> PyResult<Self> {
        let board = Self::of(open(variant, fen).map_err(value_error)?);
        board.game()?;
        Ok(board)
    }

    fn rows(&self, symbol: impl Fn(Option<checkmate_domain::Piece>) -> char) -> String {
        let cell = |square| symbol(self.now.placement.piece_at(square)).to_string();
        let row = |rank: &[Square]| Vec::from_iter(rank.iter().copied().map(cell)).join(" ");
        Vec::from_iter(Square::ALL.chunks(8).rev().map(row)).join("\n")
    }

    fn may_castle(&self, is_white: bool, side: CastlingSide) -> bool {
        let color = to_color(is_white);
        let mut rooks = (self.board.castling_rooks() & Bitboard::rank(color.rank(0))).into_iter();
        rooks.any(|rook| CastlingSide::of(self.now.placement.king(color), rook) == side)
    }

    fn has_been_quiet_for(&self, plies: u16) -> PyResult<bool> {
        Ok(self.now.halfmove_clock >= plies
            && self.game()?.pockets().is_none()
            && self.board.count_moves() > 0)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = Some(START), variant = Standard::NAME, *, chess960 = false))]
    fn new(fen: Option<&str>, variant: &str, chess960: bool) -> PyResult<Self> {
        let variant = match variant {
            _ if !chess960 => variant,
            Standard::NAME | Chess960::NAME => Chess960::NAME,
            _ => return Err(value_error("`chess960` goes with no other variant.")),
        };
        let mut board = Self::open(variant, fen.filter(|&fen| fen != START))?;
        if fen.is_none() {
            board.clear();
        }
        Ok(board)
    }

    #[staticmethod]
    #[pyo3(signature = (*, variant = Standard::NAME, chess960 = false))]
    fn empty(variant: &str, chess960: bool) -> PyResult<Self> {
        Self::new(None, variant, chess960)
    }

    #[staticmethod]
    fn from_chess960_pos(number: u32) -> PyResult<Self> {
        let start = Chess960::start(number).ok_or_else(|| value_error("A start is 0 to 959."))?;
        Self::open(Chess960::NAME, Some(&start.to_string()))
    }

    // The position.

    #[getter]
    fn variant(&self) -> &'static str {
        self.board.variant_name()
    }

    #[getter]
    fn chess960(&self) -> bool {
        self.variant() == Chess960::NAME
    }

    #[getter]
    fn turn(&self) -> bool {
        self.now.turn == Color::White
    }

    #[getter]
    fn halfmove_clock(&self) -> u16 {
        self.now.halfmove_clock
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.board.counters().1
    }

    #[getter]
    fn castling_rights(&self) -> u64 {
        self.board.castling_rooks().0
    }

    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.now.en_passant.map(Square::index)
    }

    #[getter]
    fn occupied(&self) -> u64 {
        self.now.placement.occupied().0
    }

    /// Black's squares, then White's, so that a colour is an index.
    #[getter]
    fn occupied_co(&self) -> (u64, u64) {
        [Color::Black, Color::White].map(|color| self.now.placement.by_color(color).0).into()
    }

    /// In Three-check, how many more Black and White must give.
    #[getter]
    fn remaining_checks(&self) -> PyResult<Option<(u8, u8)>> {
        Ok(self.game()?.checks_left().map(|[white, black]| (black, white)))
    }

    /// In Crazyhouse, how many of a piece type a side has in hand.
    fn pocket_count(&self, piece_type: i64, color: bool) -> PyResult<u8> {
        let piece = to_role(piece_type)?.of(to_color(color));
        Ok(self.game()?.pockets().map_or(0, |pockets| pockets.count(piece)))
    }

    fn ply(&self) -> usize {
        2 * (self.fullmove_number() as usize - 1) + self.now.turn.index()
    }

    fn fen(&self) -> String {
        self.board.fen()
    }

    fn epd(&self) -> String {
        self.fen().rsplitn(3, ' ').last().unwrap_or_default().to_owned()
    }

    fn board_fen(&self) -> String {
        self.fen().split([' ', '[']).next().unwrap_or_default().to_owned()
    }

    /// The key of a Polyglot book.
    fn zobrist_hash(&self) -> PyResult<u64> {
        Ok(self.valid()?.zobrist())
    }

    fn piece_at<'py>(&self, py: Python<'py>, square: i64) -> PyResult<Option<&'py Py<Piece>>> {
        let piece = self.now.placement.piece_at(to_square(square)?);
        piece.map(|piece| Piece::shared(py, piece)).transpose()
    }

    fn piece_type_at(&self, square: i64) -> PyResult<Option<usize>> {
        Ok(self.now.placement.role_at(to_square(square)?).map(type_of))
    }

    fn color_at(&self, square: i64) -> PyResult<Option<bool>> {
        let (placement, square) = (&self.now.placement, to_square(square)?);
        let is_white = placement.by_color(Color::White).contains(square);
        Ok(placement.occupied().contains(square).then_some(is_white))
    }

    fn king(&self, color: bool) -> Option<usize> {
        self.now.placement.by_piece(Role::KING.of(to_color(color))).last().map(Square::index)
    }

    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        for it in self.now.placement.pieces_on(Bitboard::ALL) {
            map.set_item(it.square.index(), Piece::shared(py, it.role.of(it.color))?)?;
        }
        Ok(map)
    }

    fn pieces(&self, piece_type: i64, color: bool) -> PyResult<SquareSet> {
        self.pieces_mask(piece_type, color).map(|mask| SquareSet(Bitboard(mask)))
    }

    fn pieces_mask(&self, piece_type: i64, color: bool) -> PyResult<u64> {
        Ok(self.now.placement.by_piece(to_role(piece_type)?.of(to_color(color))).0)
    }

    fn attacks(&self, square: i64) -> PyResult<SquareSet> {
        Ok(SquareSet(self.now.placement.attacks_from(to_square(square)?)))
    }

    fn attackers(&self, color: bool, square: i64) -> PyResult<SquareSet> {
        let it = &self.now.placement;
        Ok(SquareSet(it.attackers(to_square(square)?, to_color(color), it.occupied())))
    }

    fn is_attacked_by(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.attackers(color, square)?.0.any())
    }

    fn checkers(&self) -> PyResult<SquareSet> {
        Ok(SquareSet(self.valid()?.checkers()))
    }

    fn is_pinned(&self, color: bool, square: i64) -> PyResult<bool> {
        Ok(self.valid()?.pinned(to_color(color)).contains(to_square(square)?))
    }

    fn has_castling_rights(&self, color: bool) -> bool {
        (self.board.castling_rooks() & Bitboard::rank(to_color(color).rank(0))).any()
    }

    fn has_kingside_castling_rights(&self, color: bool) -> bool {
        self.may_castle(color, CastlingSide::Kingside)
    }

    fn has_queenside_castling_rights(&self, color: bool) -> bool {
        self.may_castle(color, CastlingSide::Queenside)
    }

    // Edits. Each clears the move stack.

    #[setter]
    fn set_turn(&mut self, turn: bool) {
        self.edit(Edit::Turn(to_color(turn)));
    }

    #[setter]
    fn set_halfmove_clock(&mut self, plies: u16) {
        self.edit(Edit::Counters(plies, self.fullmove_number()));
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: u32) {
        self.edit(Edit::Counters(self.halfmove_clock(), number));
    }

    #[setter]
    fn set_castling_rights(&mut self, rooks: u64) {
        self.edit(Edit::CastlingRooks(Bitboard(rooks)));
    }

    fn set_piece_at(&mut self, square: i64, piece: Option<&Piece>) -> PyResult<()> {
        self.edit(Edit::Put(piece.map(|piece| piece.0), to_square(square)?));
        Ok(())
    }

    fn remove_piece_at<'py>(
        &mut self,
        py: Python<'py>,
        square: i64,
    ) -> PyResult<Option<&'py Py<Piece>>> {
        let piece = self.piece_at(py, square)?;
        self.set_piece_at(square, None).map(|()| piece)
    }

    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Self::open(self.variant(), Some(fen)).map(|board| *self = board)
    }

    fn reset(&mut self) -> PyResult<()> {
        Self::open(self.variant(), None).map(|board| *self = board)
    }

    fn clear(&mut self) {
        self.edit(Edit::Clear);
    }

    fn clear_stack(&mut self) {
        *self = self.copy(false);
    }

    fn is_valid(&self) -> bool {
        self.now.is_valid
    }

    // Moves.

    #[getter]
    fn legal_moves(this: Py<Self>) -> LegalMoves {
        LegalMoves(this)
    }

    fn generate_legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        Move::list(py, self.game()?.legal_moves().into_iter().map(Move::of))?.try_iter()
    }

    fn generate_legal_captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let captures = self.game()?.legal_moves().into_iter().filter(|m| m.captured().is_some());
        Move::list(py, captures.map(Move::of))?.try_iter()
    }

    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = Move::list(py, self.board.moves_back().map(Move::of))?;
        moves.reverse().map(|()| moves)
    }

    fn push(&mut self, r#move: &Move) -> PyResult<()> {
        let m = self.legal(r#move)?;
        self.change(|board| board.push(m)).map_err(move_error)
    }

    fn push_san(&mut self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        self.play(py, self.read(san)?)
    }

    fn push_uci(&mut self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        self.play(py, self.legal(&Move::parse(uci)?)?)
    }

    fn pop(&mut self, py: Python<'_>) -> PyResult<Py<Move>> {
        Move::of(self.change(|board| board.pop()).ok_or_else(no_move)?).shared(py)
    }

    fn peek(&self, py: Python<'_>) -> PyResult<Py<Move>> {
        Move::of(self.board.moves_back().next().ok_or_else(no_move)?).shared(py)
    }

    fn parse_san(&self, py: Python<'_>, san: &str) -> PyResult<Py<Move>> {
        Move::of(self.read(san)?).shared(py)
    }

    fn parse_uci(&self, py: Python<'_>, uci: &str) -> PyResult<Py<Move>> {
        Move::of(self.legal(&Move::parse(uci)?)?).shared(py)
    }

    /// The legal move between two squares. A promotion is to a queen unless another is named.
    #[pyo3(signature = (from_square, to_square, promotion = None))]
    fn find_move(
        &self,
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
    ) -> PyResult<Move> {
        let (from, to) = (self::to_square(from_square)?, self::to_square(to_square)?);
        self.read(&Move { from, to, arriving: promotion.map(to_role).transpose()? }.uci())
            .map(Move::of)
    }

    fn san(&self, r#move: &Move) -> PyResult<String> {
        let game = self.game()?;
        Ok(self.legal(r#move)?.map_or_else(|| "--".into(), |m| game.san(m)))
    }

    fn uci(&self, r#move: &Move) -> String {
        r#move.uci()
    }

    fn variation_san(&self, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        let (mut board, mut words) = (self.copy(false), Vec::new());
        for m in variation.try_iter()? {
            let m = *m?.cast::<Move>()?.get();
            let (number, san) = (board.fullmove_number(), board.san(&m)?);
            words.push(match board.turn() {
                true => format!("{number}. {san}"),
                false if words.is_empty() => format!("{number}... {san}"),
                false => san,
            });
            board.push(&m)?;
        }
        Ok(words.join(" "))
    }

    fn is_legal(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.find(r#move).is_some() || self.valid().map(|_| false)?)
    }

    fn is_capture(&self, r#move: &Move) -> bool {
        self.now.placement.by_color(!self.now.turn).contains(r#move.to) & (r#move.from != r#move.to)
            || self.is_en_passant(r#move)
    }

    fn is_zeroing(&self, r#move: &Move) -> bool {
        self.moves(Role::PAWN, r#move) | self.is_capture(r#move)
    }

    fn is_en_passant(&self, r#move: &Move) -> bool {
        self.now.en_passant == Some(r#move.to) && self.moves(Role::PAWN, r#move)
    }

    fn is_castling(&self, r#move: &Move) -> bool {
        let own_rooks = self.now.placement.by_piece(Role::ROOK.of(self.now.turn));
        let is_far = r#move.from.file().abs_diff(r#move.to.file()) > 1;
        self.moves(Role::KING, r#move) & (is_far | own_rooks.contains(r#move.to))
    }

    fn is_kingside_castling(&self, r#move: &Move) -> bool {
        self.is_castling(r#move) && r#move.to.file() > r#move.from.file()
    }

    fn is_queenside_castling(&self, r#move: &Move) -> bool {
        self.is_castling(r#move) && r#move.to.file() < r#move.from.file()
    }

    fn gives_check(&self, r#move: &Move) -> bool {
        self.find(r#move).is_some_and(|m| self.board.gives_check(m))
    }

    // Endings.

    fn is_check(&self) -> PyResult<bool> {
        self.valid().map(|_| self.now.is_check)
    }

    fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.is_check()? && self.board.is_checkmate())
    }

    fn is_stalemate(&self) -> PyResult<bool> {
        Ok(self.valid()?.is_stalemate())
    }

    fn is_variant_end(&self) -> PyResult<bool> {
        let status = self.game()?.status();
        Ok(matches!(status, Status::VariantEnd { .. } | Status::Draw(DrawReason::VariantEnd)))
    }

    fn is_insufficient_material(&self) -> PyResult<bool> {
        self.valid().map(|_| self.now.is_insufficient_material)
    }

    fn has_insufficient_material(&self, color: bool) -> PyResult<bool> {
        Ok(!self.game()?.has_winning_material(to_color(color)))
    }

    fn is_fifty_moves(&self) -> PyResult<bool> {
        self.has_been_quiet_for(100)
    }

    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        self.has_been_quiet_for(150)
    }

    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.board.occurrences() >= count
    }

    fn is_fivefold_repetition(&self) -> bool {
        self.is_repetition(5)
    }

    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        Ok(self.is_fifty_moves()? || outcome::can_claim(self.game()?, DrawReason::FiftyMoves))
    }

    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        let reason = DrawReason::ThreefoldRepetition;
        Ok(self.is_repetition(3) || outcome::can_claim(self.game()?, reason))
    }

    fn can_claim_draw(&self) -> PyResult<bool> {
        Ok(self.can_claim_fifty_moves()? || self.can_claim_threefold_repetition()?)
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(outcome::status(self.game()?, claim_draw).is_over())
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(outcome::status(self.game()?, claim_draw).result())
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        outcome::outcome(py, self.game()?, claim_draw)
    }

    // Copies and pictures.

    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        Self { board: self.board.copy(stack), now: self.now }
    }

    fn root(&self) -> Self {
        Self::of(self.board.root())
    }

    fn __copy__(&self) -> Self {
        self.copy(true)
    }

    /// Text alone, so that a pickle outlasts a release.
    fn __getstate__(&self) -> (&'static str, String, Vec<String>) {
        let mut moves = Vec::from_iter(self.board.moves_back().map(|m| Move::of(m).uci()));
        moves.reverse();
        (self.variant(), self.board.root().fen(), moves)
    }

    fn __setstate__(&mut self, state: (String, String, Vec<String>)) -> PyResult<()> {
        let (variant, fen, moves) = state;
        *self = Self::of(open(&variant, Some(&fen)).map_err(value_error)?);
        moves.iter().try_for_each(|uci| self.push(&Move::parse(uci)?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.variant() == other.variant() && self.fen() == other.fen()
    }

    fn __repr__(&self) -> String {
        match self.variant() {
            Standard::NAME => format!("Board('{}')", self.fen()),
            variant => format!("Board('{}', variant='{variant}')", self.fen()),
        }
    }

    fn __str__(&self) -> String {
        self.rows(|piece| piece.map_or('.', |piece| piece.letter()))
    }

    fn unicode(&self) -> String {
        self.rows(|piece| piece.map_or('·', |piece| Piece(piece).unicode_symbol()))
    }

    /// A notebook shows the text where there is no picture.
    fn _repr_svg_(&self) -> Option<String> {
        self.board.game().ok().map(|game| checkmate_diagrams::of_game(game, Color::White))
    }
}

fn no_move() -> PyErr {
    PyIndexError::new_err("The move stack is empty.")
}
