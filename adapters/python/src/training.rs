//! A PGN stream as arrays, with a row for each move of each main line.

use std::collections::VecDeque;

use checkmate_binding_kit::{BuiltIn, VariantTask, with_variant};
use checkmate_domain::Position;
use checkmate_domain::pgn::{Cause, GameResult, Reader};
use checkmate_domain::variants::FormId;
use checkmate_sources::Part;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::cells::{Cells, Planes, States};
use crate::arrays::cores;
use crate::errors::value_error;
use crate::move_index;
use crate::pgn::VARIANTS;
use crate::pgn::input::{Input, Request, problem};

/// The rows of one part. Its games are numbered from 0.
#[derive(Default)]
struct Rows {
    planes: Vec<u8>,
    states: Vec<i32>,
    moves: Vec<i16>,
    results: Vec<f32>,
    games: Vec<i64>,
    game_count: i64,
    /// What ended them early.
    error: Option<PyErr>,
}

struct Choose;

impl VariantTask for Choose {
    type Output = (FormId, fn(FormId, Part, bool) -> Rows);

    fn run<V: BuiltIn>(self, form: FormId) -> Self::Output {
        (form, rows::<V>)
    }
}

fn rows<V: BuiltIn>(form: FormId, part: Part, skip_errors: bool) -> Rows {
    let (mut rows, mut positions) = (Rows::default(), Vec::new());
    rows.error = part.unreadable.map(problem);
    for read in part.games.iter().flat_map(|batch| Reader::of_batch(batch, &VARIANTS)) {
        match read {
            Ok(record) => {
                let result = match record.result() {
                    GameResult::Win(winner) => winner.choose(1.0, -1.0),
                    GameResult::Draw => 0.0,
                    _ => f32::NAN,
                };
                let game = record.game().downcast::<V>();
                let game = game.filter(|game| game.start().form() == form.of::<V>());
                for (position, m) in game.iter().flat_map(|game| game.history(0)) {
                    positions.push(position);
                    rows.moves.push(move_index::of_legal(m) as i16);
                }
                rows.results.resize(positions.len(), result);
                rows.games.resize(positions.len(), rows.game_count);
            }
            Err(stray) if *stray.cause() == Cause::StrayText => continue,
            Err(_) if skip_errors => {}
            Err(error) => {
                let (name, line) = (&part.name, error.line());
                rows.error = Some(value_error(format!("{name}:{line}: {}", error.cause())));
                break;
            }
        }
        rows.game_count += 1;
    }
    rows.planes = cells::<Planes, V>(&positions);
    rows.states = cells::<States, V>(&positions);
    rows
}

fn cells<C: Cells<Cell: Default + Clone>, V: BuiltIn>(positions: &[Position<V>]) -> Vec<C::Cell> {
    let width: usize = C::shape::<V>().into_iter().product();
    let mut cells = vec![Default::default(); width * positions.len()];
    C::fill(positions, &mut cells);
    cells
}

/// Gives flat arrays, by name, for a few hundred games at a time.
#[pyclass(module = "checkmate._native")]
pub struct TrainingRows {
    input: Input,
    form: FormId,
    rows: fn(FormId, Part, bool) -> Rows,
    skip_errors: bool,
    ready: VecDeque<Rows>,
    games: i64,
}

#[pymethods]
impl TrainingRows {
    #[new]
    fn new(request: Request<'_>, variant: &str, skip_errors: bool) -> PyResult<Self> {
        let (form, rows) = with_variant(variant, Choose).map_err(value_error)?;
        Ok(Self {
            input: Input::open(request)?,
            form,
            rows,
            skip_errors,
            ready: VecDeque::new(),
            games: 0,
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        if self.ready.is_empty() {
            let (parts, rows, skip) =
                (self.input.take(py, 2 * *cores::COUNT)?, self.rows, self.skip_errors);
            let form = self.form;
            self.ready = py.detach(|| cores::map(parts, |part| rows(form, part, skip))).into();
        }
        let Some(mut rows) = self.ready.pop_front() else { return Ok(None) };
        rows.error.map_or(Ok(()), Err)?;
        rows.games.iter_mut().for_each(|game| *game += self.games);
        self.games += rows.game_count;
        let arrays = PyDict::new(py);
        arrays.set_item("planes", rows.planes.into_pyarray(py))?;
        arrays.set_item("states", rows.states.into_pyarray(py))?;
        arrays.set_item("move", rows.moves.into_pyarray(py))?;
        arrays.set_item("result", rows.results.into_pyarray(py))?;
        arrays.set_item("game", rows.games.into_pyarray(py))?;
        Ok(Some(arrays))
    }
}
