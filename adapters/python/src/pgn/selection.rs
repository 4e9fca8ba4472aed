//! A stream of PGN, cut into single games that are ready for a filter to sift.

use std::sync::Arc;

use checkmate_analysis::filter::{Condition, Filter};
use checkmate_application::selection::SelectionService;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::Batch;
use checkmate_openings::LichessOpenings;
use checkmate_ports::inbound::selection::{GameSelector, Selection};
use checkmate_sources::Part;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::VARIANTS;
use super::input::{Input, Request};
use crate::errors::value_error;

/// Each filter's name with its text, or with whether it is on.
pub type Conditions = Vec<(String, Given)>;

#[derive(FromPyObject)]
pub enum Given {
    Flag(bool),
    Text(String),
}

pub struct SiftedInput {
    input: Input,
    pub selection: Box<dyn Selection>,
    /// The same files again, until they have been surveyed for duplicates.
    ahead: Option<Input>,
    /// Each piece counts as an input of its own, so that its place is its alone.
    pieces_cut: u32,
}

/// Some games of one input, each with its number.
pub struct Pieces {
    pub name: Arc<str>,
    pub games: Vec<(u32, Batch)>,
    pub unreadable: Option<Problem>,
}

impl SiftedInput {
    pub fn open(request: Request<'_>, conditions: Conditions) -> PyResult<Self> {
        let (filter, input) = (filter(conditions)?, Input::open(request.clone())?);
        let ahead =
            (filter.is_unique() && input.is_on_disk).then(|| Input::open(request)).transpose()?;
        let service =
            SelectionService { variants: VARIANTS.clone(), openings: Arc::new(LichessOpenings) };
        Ok(Self { input, selection: service.begin(filter, false), ahead, pieces_cut: 0 })
    }

    pub fn next(&mut self, py: Python<'_>) -> PyResult<Option<Pieces>> {
        if let Some(ahead) = self.ahead.take() {
            while let Some(pieces) = self.cut(py, ahead.take(py, 1)?.pop())? {
                self.survey(py, &pieces, true);
            }
            self.pieces_cut = 0;
        }
        let is_first = self.pieces_cut == 0;
        let pieces = self.cut(py, self.input.take(py, 1)?.pop())?;
        if self.selection.filter().is_unique() && !self.input.is_on_disk {
            pieces.iter().for_each(|pieces| self.survey(py, pieces, is_first));
        }
        Ok(pieces)
    }

    fn cut(&mut self, py: Python<'_>, part: Option<Part>) -> PyResult<Option<Pieces>> {
        py.check_signals()?;
        let Some(Part { name, games, unreadable, .. }) = part else { return Ok(None) };
        let numbered = |piece| {
            self.pieces_cut = self.pieces_cut.wrapping_add(1);
            (self.pieces_cut, piece)
        };
        let games =
            py.detach(|| games.iter().flat_map(|batch| batch.pieces(0)).map(numbered).collect());
        Ok(Some(Pieces { name, games, unreadable }))
    }

    fn survey(&self, py: Python<'_>, pieces: &Pieces, is_before_sifting: bool) {
        let selection = &self.selection;
        py.detach(|| {
            for (number, text) in &pieces.games {
                selection.remember(selection.survey(*number, text), is_before_sifting);
            }
        });
    }
}

fn filter(conditions: Conditions) -> PyResult<Filter> {
    // Only the command and the route look for puzzles.
    let names = || Condition::NAMES.into_iter().filter(|&name| name != "missed_by");
    let read = |(name, given): (String, Given)| match (Condition::flag(&name), given) {
        (Some(flag), Given::Flag(is_on)) => Ok(is_on.then_some(flag)),
        (Some(_), Given::Text(_)) => Err(PyTypeError::new_err(format!("{name} is True or False"))),
        (None, _) if names().all(|known| known != name) => {
            let known = Vec::from_iter(names().chain(Condition::FLAGS)).join(", ");
            Err(PyTypeError::new_err(format!("{name:?} is no filter: choose from {known}")))
        }
        (None, Given::Text(text)) => Condition::read(&name, &text)
            .map(Some)
            .map_err(|cause| value_error(format!("{name}: {cause}"))),
        (None, Given::Flag(_)) => Err(PyTypeError::new_err(format!("{name} takes a text"))),
    };
    let conditions: Vec<_> = conditions.into_iter().map(read).collect::<PyResult<_>>()?;
    Filter::new(conditions.into_iter().flatten()).map_err(value_error)
}
