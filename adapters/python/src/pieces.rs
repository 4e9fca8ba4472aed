//! Piece types are the numbers 1 to 6, from pawn to king, and White is `True`.

use checkmate_domain::{self as domain, Color, Role};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::value_error;

const TYPES: [Role; 6] =
    [Role::PAWN, Role::KNIGHT, Role::BISHOP, Role::ROOK, Role::QUEEN, Role::KING];

pub fn to_role(number: i64) -> PyResult<Role> {
    let role = usize::try_from(number).ok().and_then(|it| TYPES.get(it.checked_sub(1)?));
    role.copied().ok_or_else(|| value_error(format!("A piece type is 1 to 6, not {number}.")))
}

pub fn type_of(role: Role) -> usize {
    1 + TYPES.iter().position(|&it| it == role).expect("every variant has the orthodox pieces")
}

pub fn to_color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

/// White's pawn to king, then Black's.
pub fn all() -> impl Iterator<Item = domain::Piece> {
    Color::ALL.into_iter().flat_map(|color| TYPES.map(|role| role.of(color)))
}

/// A piece type and a colour. It cannot be changed.
#[pyclass(frozen, eq, hash, module = "checkmate")]
#[derive(PartialEq, Hash)]
pub struct Piece(pub domain::Piece);

impl Piece {
    /// Each is made once.
    pub fn shared(py: Python<'_>, piece: domain::Piece) -> PyResult<&Py<Self>> {
        static ALL: PyOnceLock<Vec<Py<Piece>>> = PyOnceLock::new();
        let made = ALL.get_or_try_init(py, || all().map(|it| Py::new(py, Self(it))).collect())?;
        Ok(&made[6 * piece.color.index() + type_of(piece.role) - 1])
    }
}

#[pymethods]
impl Piece {
    #[new]
    fn new(piece_type: i64, color: bool) -> PyResult<Self> {
        Ok(Self(to_role(piece_type)?.of(to_color(color))))
    }

    #[staticmethod]
    fn from_symbol(symbol: char) -> PyResult<Self> {
        let found = all().find(|piece| piece.letter() == symbol);
        found.map(Self).ok_or_else(|| value_error(format!("{symbol:?} is no piece's letter.")))
    }

    #[getter]
    fn piece_type(&self) -> usize {
        type_of(self.0.role)
    }

    #[getter]
    fn color(&self) -> bool {
        self.0.color == Color::White
    }

    fn symbol(&self) -> char {
        self.0.letter()
    }

    pub fn unicode_symbol(&self) -> char {
        let figurines =
            self.0.color.choose(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']);
        figurines[self.piece_type() - 1]
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.symbol())
    }

    fn __getnewargs__(&self) -> (usize, bool) {
        (self.piece_type(), self.color())
    }
}
