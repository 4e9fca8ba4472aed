//! Squares are the numbers 0 to 63, from a1 along each rank.

use checkmate_domain::{Bitboard, Square};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::errors::value_error;

pub fn to_square(number: i64) -> PyResult<Square> {
    let square = usize::try_from(number).ok().and_then(|index| Square::ALL.get(index));
    square.copied().ok_or_else(|| value_error(format!("A square is 0 to 63, not {number}.")))
}

/// A set of squares, which cannot be changed.
#[pyclass(frozen, eq, hash, module = "checkmate")]
#[derive(PartialEq, Hash)]
pub struct SquareSet(pub Bitboard);

/// Another set, or a mask with a bit for each square.
#[derive(FromPyObject)]
enum Mask<'py> {
    Set(PyRef<'py, SquareSet>),
    Bits(u64),
}

impl Mask<'_> {
    fn squares(&self) -> Bitboard {
        match self {
            Self::Set(set) => set.0,
            Self::Bits(bits) => Bitboard(*bits),
        }
    }
}

#[pymethods]
impl SquareSet {
    #[new]
    #[pyo3(signature = (mask = 0))]
    fn new(mask: u64) -> Self {
        Self(Bitboard(mask))
    }

    #[getter]
    fn mask(&self) -> u64 {
        self.0.0
    }

    fn __int__(&self) -> u64 {
        self.0.0
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __contains__(&self, square: i64) -> bool {
        to_square(square).is_ok_and(|square| self.0.contains(square))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, Vec::from_iter(self.0.into_iter().map(Square::index)))?.try_iter()
    }

    fn __and__(&self, other: Mask<'_>) -> Self {
        Self(self.0 & other.squares())
    }

    fn __or__(&self, other: Mask<'_>) -> Self {
        Self(self.0 | other.squares())
    }

    fn __sub__(&self, other: Mask<'_>) -> Self {
        Self(self.0 & !other.squares())
    }

    fn __repr__(&self) -> String {
        format!("SquareSet({:#018x})", self.0.0)
    }

    fn __getnewargs__(&self) -> (u64,) {
        (self.0.0,)
    }
}
