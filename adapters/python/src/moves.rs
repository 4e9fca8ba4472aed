//! Moves as Python sees them: what UCI says, and no more.

use checkmate_domain::{self as domain, Role, Square};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;

use crate::errors::{InvalidMoveError, value_error};
use crate::pieces::{to_role, type_of};
use crate::squares::to_square;

/// A move from one square to another, legal or not. It cannot be changed.
#[pyclass(frozen, eq, hash, module = "checkmate")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    /// What it promotes to or, if the squares are the same, drops.
    pub arriving: Option<Role>,
}

impl Move {
    pub const NULL: Self = Self { from: Square::A1, to: Square::A1, arriving: None };

    /// A legal move, or with `None` a pass.
    pub fn of(m: impl Into<Option<domain::Move>>) -> Self {
        m.into().map_or(Self::NULL, |m| Self { from: m.from(), to: m.to(), arriving: m.arriving() })
    }

    /// Making an object takes longer than finding the move, so each plain one is made once.
    pub fn shared(self, py: Python<'_>) -> PyResult<Py<Self>> {
        static PLAIN: [PyOnceLock<Py<Move>>; 64 * 64] = [const { PyOnceLock::new() }; 64 * 64];
        let make = || Py::new(py, self);
        match self.arriving {
            Some(_) => make(),
            None => {
                let cell = &PLAIN[64 * self.from.index() + self.to.index()];
                Ok(cell.get_or_try_init(py, make)?.clone_ref(py))
            }
        }
    }

    pub fn list(py: Python<'_>, moves: impl Iterator<Item = Self>) -> PyResult<Bound<'_, PyList>> {
        let mut objects = Vec::with_capacity(moves.size_hint().0);
        for m in moves {
            objects.push(m.shared(py)?);
        }
        PyList::new(py, objects)
    }

    pub fn parse(uci: &str) -> PyResult<Self> {
        let role = |letter: u8| {
            Role::from_letter(letter.into()).filter(|role| Role::ORTHODOX.contains(role))
        };
        let square = |at: usize| Square::from_name(uci.get(at..at + 2)?);
        let read = || match *uci.as_bytes() {
            [b'0', b'0', b'0', b'0'] => Some(Self::NULL),
            [letter, b'@', _, _] => {
                Some(Self { from: square(2)?, to: square(2)?, arriving: Some(role(letter)?) })
            }
            [_, _, _, _, ref rest @ ..] if rest.len() < 2 => {
                let arriving = if let [letter] = *rest { Some(role(letter)?) } else { None };
                Some(Self { from: square(0)?, to: square(2)?, arriving }).filter(|m| m.from != m.to)
            }
            _ => None,
        };
        read().ok_or_else(|| {
            let start = String::from_iter(uci.chars().take(40));
            let message = format!("{start:?} is no move in UCI, such as e2e4, e7e8q or N@f3.");
            InvalidMoveError::new_err((message, "unreadable"))
        })
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion = None, drop = None))]
    fn new(
        from_square: i64,
        to_square: i64,
        promotion: Option<i64>,
        drop: Option<i64>,
    ) -> PyResult<Self> {
        let (from, to) = (self::to_square(from_square)?, self::to_square(to_square)?);
        if if from == to { promotion } else { drop }.is_some() {
            return Err(value_error("A drop has one square twice, and a promotion has two."));
        }
        Ok(Self { from, to, arriving: promotion.or(drop).map(to_role).transpose()? })
    }

    #[staticmethod]
    fn from_uci(py: Python<'_>, uci: &str) -> PyResult<Py<Self>> {
        Self::parse(uci)?.shared(py)
    }

    #[staticmethod]
    fn null() -> Self {
        Self::NULL
    }

    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.from.index()
    }

    #[getter(to_square)]
    fn target(&self) -> usize {
        self.to.index()
    }

    #[getter]
    fn promotion(&self) -> Option<usize> {
        self.arriving.filter(|_| self.from != self.to).map(type_of)
    }

    #[getter(drop)]
    fn dropped(&self) -> Option<usize> {
        self.arriving.filter(|_| self.from == self.to).map(type_of)
    }

    pub fn uci(&self) -> String {
        let Self { from, to, arriving } = *self;
        let mut uci = String::with_capacity(5);
        match arriving {
            _ if *self == Self::NULL => return "0000".into(),
            Some(role) if from == to => uci.extend([role.letter().to_ascii_uppercase(), '@']),
            _ => uci.extend([from.file_char(), from.rank_char()]),
        }
        uci.extend([to.file_char(), to.rank_char()]);
        uci.extend(arriving.filter(|_| from != to).map(Role::letter));
        uci
    }

    fn __bool__(&self) -> bool {
        *self != Self::NULL
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    fn __getnewargs__(&self) -> (usize, usize, Option<usize>, Option<usize>) {
        (self.origin(), self.target(), self.promotion(), self.dropped())
    }
}
