//! The moves that the games of a PGN stream played from a position.

use std::sync::Arc;

use checkmate_application::explorer::ExplorerService;
use checkmate_documents::archive::ExplorerDocument;
use checkmate_documents::notes::WarningDocument;
use checkmate_documents::position::listed_moves;
use checkmate_domain::pgn::Cause;
use checkmate_openings::LichessOpenings;
use checkmate_ports::inbound::explorer::{ExploreError, MOST_MOVES, MoveExplorer};
use checkmate_ports::inbound::referee::Start;
use checkmate_ports::inbound::selection::Sifted;
use pyo3::prelude::*;

use super::VARIANTS;
use super::input::{Request, problem};
use super::selection::{Conditions, SiftedInput};
use crate::errors::value_error;

const MOST_WARNINGS: usize = 10;

/// The explorer's document as JSON. `start` is a variant, a FEN and the moves that follow it.
#[pyfunction]
pub fn explore(
    py: Python<'_>,
    request: Request<'_>,
    conditions: Conditions,
    start: (Option<String>, Option<String>, String),
    depth: i64,
) -> PyResult<String> {
    let ((variant, fen, after), language) = (start, request.2.parse().map_err(value_error)?);
    let start = Start { variant, fen, moves: listed_moves(&after), language };
    let service =
        ExplorerService { variants: VARIANTS.clone(), openings: Arc::new(LichessOpenings) };
    let refuse = |error: ExploreError| problem(error.into());
    let tree = service.begin(&start, depth.try_into().unwrap_or(0), MOST_MOVES).map_err(refuse)?;
    let (mut input, mut warnings) = (SiftedInput::open(request, conditions)?, Vec::new());
    while let Some(pieces) = input.next(py)? {
        let counted = py.detach(|| {
            let mut games =
                pieces.games.iter().flat_map(|(number, text)| input.selection.sift(*number, text));
            games.try_for_each(|game| match game {
                Ok(Sifted::Chosen(record, _)) => tree.add(&record),
                Err(error)
                    if *error.cause() != Cause::StrayText && warnings.len() < MOST_WARNINGS =>
                {
                    let message = format!("{}:{}: {}", pieces.name, error.line(), error.cause());
                    warnings.push(WarningDocument::new("invalid_game", message));
                    Ok(())
                }
                _ => Ok(()),
            })
        });
        counted.map_err(refuse)?;
        pieces.unreadable.map_or(Ok(()), |it| Err(problem(it)))?;
    }
    serde_json::to_string(&ExplorerDocument { warnings, ..tree.report().into() })
        .map_err(value_error)
}
