//! `checkmate.Board`: python-chess's names for the calls of an [`EditableBoard`]. Each module adds one
//! group of methods.

mod edits;
mod endings;
mod legal_moves;
mod moves;
mod outcome;
mod position;
mod reading;

use checkmate_binding_kit::{BoardSnapshot, EditableBoard, open};
use checkmate_domain::variants::{Chess960, Standard, Variants};
use checkmate_domain::{Color, Square, Variant};
use pyo3::prelude::*;

pub use self::legal_moves::LegalMoves;
use crate::errors::value_error;
use crate::moves::Move;
use crate::pieces::Piece;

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
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = Some(START), variant = Standard::NAME, *, chess960 = false))]
    fn new(fen: Option<&str>, variant: &str, chess960: bool) -> PyResult<Self> {
        let variant = match variant {
            _ if !chess960 => variant,
            _ => {
                let variants = Variants::built_in();
                let shuffled = variants.shuffled(variants.find(variant).map_err(value_error)?);
                shuffled.ok_or_else(|| value_error("That variant has no shuffled start."))?.name()
            }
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
