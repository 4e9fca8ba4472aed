//! NumPy arrays with a row for each FEN.

pub mod cells;
pub mod cores;

use std::marker::PhantomData;

use checkmate_binding_kit::{BuiltIn, VariantTask, with_variant};
use checkmate_domain::variants::FormId;
use checkmate_domain::{Position, PositionError, Setup};
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use self::cells::{Cells, Counts, Masks, Mates, Planes, States};
use crate::errors::value_error;

/// The rows that a thread takes at a time.
const SHARE: usize = 512;

/// The shares that each core gets between two looks for a Ctrl-C.
const SHARES_A_ROUND: usize = 64;

/// Fills the cells of some FENs, or says which of them is bad.
type Fill<T> = fn(FormId, &[&str], &mut [T]) -> Result<(), (usize, PositionError)>;

struct Plan<C>(PhantomData<C>);

impl<C: Cells> VariantTask for Plan<C> {
    type Output = (Vec<usize>, FormId, Fill<C::Cell>);

    fn run<V: BuiltIn>(self, form: FormId) -> Self::Output {
        (C::shape::<V>(), form, |form, fens, cells| {
            let read = |fen: &str| -> Result<_, PositionError> {
                Ok(Setup::<V>::from_fen_in(form, fen)?.into_position()?.0)
            };
            let mut positions = Vec::<Position<V>>::with_capacity(fens.len());
            for (row, fen) in fens.iter().enumerate() {
                positions.push(read(fen).map_err(|error| (row, error))?);
            }
            C::fill(&positions, cells);
            Ok(())
        })
    }
}

type Array<'py, C> = PyResult<Bound<'py, PyArrayDyn<<C as Cells>::Cell>>>;

fn array<'py, C: Cells>(fens: &Bound<'py, PyTuple>, variant: &str) -> Array<'py, C> {
    let py = fens.py();
    let (shape, form, fill) = with_variant(variant, Plan::<C>(PhantomData)).map_err(value_error)?;
    let (width, round) = (shape.iter().product::<usize>(), SHARE * SHARES_A_ROUND * *cores::COUNT);
    // NumPy's own function raises MemoryError, where the crate's would panic.
    let arguments = ([&[fens.len()], &shape[..]].concat(), numpy::dtype::<C::Cell>(py));
    let array =
        py.import("numpy")?.call_method1("zeros", arguments)?.cast_into::<PyArrayDyn<_>>()?;
    let mut cells = array.readwrite();
    for (cells, first) in cells.as_slice_mut()?.chunks_mut(round * width).zip((0..).step_by(round))
    {
        let rows = first..fens.len().min(first + round);
        let items = rows.map(|row| fens.get_borrowed_item(row)).collect::<PyResult<Vec<_>>>()?;
        let texts = items.iter().zip(first..).map(|(item, row)| text(item, row));
        let texts = texts.collect::<PyResult<Vec<_>>>()?;
        let shares = Vec::from_iter(texts.chunks(SHARE).zip(cells.chunks_mut(SHARE * width)));
        let filled = py.detach(|| cores::map(shares, |(fens, cells)| fill(form, fens, cells)));
        for (filled, first) in filled.into_iter().zip((first..).step_by(SHARE)) {
            filled.map_err(|(row, error)| value_error(format!("Row {}: {error}", first + row)))?;
        }
        py.check_signals()?;
    }
    Ok(array)
}

fn text<'a>(item: &'a Bound<'_, PyAny>, row: usize) -> PyResult<&'a str> {
    let not_text = |_| PyTypeError::new_err(format!("Row {row}: a FEN is a str."));
    let text = item.cast::<PyString>().map_err(not_text)?;
    text.to_str().map_err(|error| value_error(format!("Row {row}: {error}")))
}

macro_rules! functions {
    ($($name:ident: $cells:ty),*) => {$(
        #[pyfunction]
        pub fn $name<'py>(fens: &Bound<'py, PyTuple>, variant: &str) -> Array<'py, $cells> {
            array::<$cells>(fens, variant)
        }
    )*};
}

functions!(is_checkmate: Mates, count_moves: Counts, legal_move_mask: Masks, planes: Planes, states: States);
