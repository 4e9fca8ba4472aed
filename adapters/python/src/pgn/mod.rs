//! The games of a PGN stream, one at a time.

mod explorer;
pub mod input;
mod mending;
mod selection;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use checkmate_domain::pgn::{Batch, Cause, GameResult, Reader, RecordedGame};
use checkmate_domain::variants::Variants;
use checkmate_openings::LichessOpenings;
use checkmate_ports::inbound::selection::{Selection, Sifted};
use checkmate_ports::outbound::openings::OpeningNames;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

pub use self::explorer::explore;
use self::input::{Request, problem};
pub use self::mending::MendedGames;
use self::selection::{Conditions, SiftedInput};
use crate::errors::value_error;
use crate::moves::Move;

pub static VARIANTS: LazyLock<Variants> = LazyLock::new(Variants::built_in);

#[pyclass(module = "checkmate._native")]
pub struct Records {
    input: SiftedInput,
    ready: VecDeque<PyResult<Record>>,
}

#[pymethods]
impl Records {
    #[new]
    fn new(request: Request<'_>, conditions: Conditions) -> PyResult<Self> {
        Ok(Self { input: SiftedInput::open(request, conditions)?, ready: VecDeque::new() })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        while self.ready.is_empty() {
            let Some(part) = self.input.next(py)? else { break };
            let (name, games, selection) = (&part.name, part.games, &*self.input.selection);
            let chosen = |(number, text)| Record::of(name, number, text, selection);
            let records = py.detach(|| Vec::from_iter(games.into_iter().filter_map(chosen)));
            self.ready.extend(records.into_iter().map(Ok));
            self.ready.extend(part.unreadable.map(|it| Err(problem(it))));
        }
        self.ready.pop_front().transpose()
    }
}

/// One game, whose moves have been checked. Its tags and variations are read again when asked for.
#[pyclass(frozen, module = "checkmate._native")]
pub struct Record {
    text: Batch,
    name: Arc<str>,
    line: usize,
    #[pyo3(get)]
    variant: &'static str,
    moves: Vec<Move>,
    #[pyo3(get)]
    error: Option<String>,
    /// The position at that fault, and the place of the move that was due.
    #[pyo3(get)]
    fault: (Option<String>, Option<usize>),
    #[pyo3(get)]
    matched_ply: Option<usize>,
}

/// Its parent's place in the list, its move, SAN and NAGs, and the comments before and after it.
type Node = (Option<usize>, Move, String, Vec<usize>, Vec<String>, Vec<String>);

impl Record {
    fn of(name: &Arc<str>, number: u32, text: Batch, selection: &dyn Selection) -> Option<Self> {
        let (mut fault, mut matched_ply) = ((None, None), None);
        let (line, variant, moves, error) = match selection.sift(number, &text).next()? {
            Ok(Sifted::Chosen(record, choice)) => {
                matched_ply = choice.found.ply;
                let moves = record.game().played().into_iter().map(Move::of).collect();
                (record.line(), record.game().variant_name(), moves, None)
            }
            Ok(_) => return None,
            Err(stray) if *stray.cause() == Cause::StrayText => return None,
            Err(error) => {
                let message = format!("{name}:{}: {}", error.line(), error.cause());
                fault = (error.fen().map(str::to_owned), error.ply());
                (text.first_header().0, "standard", Vec::new(), Some(message))
            }
        };
        Some(Self { text, name: name.clone(), line, variant, moves, error, fault, matched_ply })
    }

    fn read(&self) -> PyResult<RecordedGame<'_>> {
        let record = Reader::of_batch(&self.text, &VARIANTS).flatten().next();
        record.ok_or_else(|| value_error(self.error.as_deref().unwrap_or_default()))
    }
}

#[pymethods]
impl Record {
    #[getter]
    fn source(&self) -> String {
        format!("{}:{}", self.name, self.line)
    }

    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let headers = PyDict::new(py);
        for tag in self.text.first_header().1 {
            headers.set_item(&*tag.name, &*tag.value)?;
        }
        Ok(headers)
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Move::list(py, self.moves.iter().copied())
    }

    /// Its code and its name.
    fn opening(&self) -> Option<(&'static str, &'static str)> {
        LichessOpenings.of(self.read().ok()?.game()).map(|it| (it.eco, it.name))
    }

    fn start_fen(&self) -> PyResult<String> {
        Ok(self.read()?.game().start_fen())
    }

    /// The start, and then each move after its parent and its elder siblings.
    fn nodes(&self) -> PyResult<Vec<Node>> {
        let tree = self.read()?.tree();
        let mut ids = Vec::from_iter(tree.nodes());
        ids.sort_by_key(|id| id.index());
        let describe = |id| {
            let node: &checkmate_domain::pgn::Node = &tree[id];
            let (parent, nags) = (node.parent().map(|it| it.index()), node.nags.iter());
            let (before, after) = (node.comments_before.clone(), node.comments.clone());
            let nags = nags.map(|&nag| nag.into()).collect();
            (parent, Move::of(node.played()), node.san().to_owned(), nags, before, after)
        };
        Ok(ids.into_iter().map(describe).collect())
    }

    /// The game as PGN, with `headers` for its tags.
    fn write(&self, headers: Vec<(String, String)>) -> PyResult<String> {
        let mut tree = self.read()?.tree();
        let names = Vec::from_iter(tree.tags().map(|(name, _)| name.to_owned()));
        let gone = names.iter().filter(|&name| headers.iter().all(|(kept, _)| kept != name));
        gone.for_each(|name| tree.remove_tag(name));
        for (name, value) in headers {
            match GameResult::from_text(&value).filter(|_| name == "Result") {
                Some(result) => tree.set_result(result),
                None => tree.set_tag(&name, value),
            }
        }
        Ok(tree.to_string())
    }
}
