//! How a game has ended, in the names of `checkmate/_outcome.py`.

use checkmate_domain::{AnyGame, Color, DrawReason, Status};
use pyo3::prelude::*;

/// Whether the side to move may claim a draw for `reason`, now or with its next move.
pub(super) fn can_claim(game: &dyn AnyGame, reason: DrawReason) -> bool {
    let with = |m| game.claimable_draws_with(m).contains(&reason);
    game.claimable_draws().contains(&reason) || game.legal_moves().into_iter().any(with)
}

pub(super) fn status(game: &dyn AnyGame, claim_draw: bool) -> Status {
    let claims = [DrawReason::FiftyMoves, DrawReason::ThreefoldRepetition];
    match game.status() {
        status if status.is_over() || !claim_draw => status,
        status => claims.into_iter().find(|&it| can_claim(game, it)).map_or(status, Status::Draw),
    }
}

pub(super) fn outcome<'py>(
    py: Python<'py>,
    game: &dyn AnyGame,
    claim_draw: bool,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let status = status(game, claim_draw);
    let can_win = |side| game.has_winning_material(side);
    let termination = match status {
        _ if !status.is_over() => return Ok(None),
        Status::Checkmate { .. } => "CHECKMATE",
        Status::VariantEnd { winner } if winner == game.turn() => "VARIANT_WIN",
        Status::VariantEnd { .. } => "VARIANT_LOSS",
        Status::Stalemate if Color::ALL.into_iter().any(can_win) => "STALEMATE",
        Status::Stalemate | Status::Draw(DrawReason::InsufficientMaterial) => {
            "INSUFFICIENT_MATERIAL"
        }
        Status::Draw(DrawReason::SeventyFiveMoves) => "SEVENTYFIVE_MOVES",
        Status::Draw(DrawReason::FivefoldRepetition) => "FIVEFOLD_REPETITION",
        Status::Draw(DrawReason::FiftyMoves) => "FIFTY_MOVES",
        Status::Draw(DrawReason::ThreefoldRepetition) => "THREEFOLD_REPETITION",
        _ => "VARIANT_DRAW",
    };
    let module = py.import("checkmate._outcome")?;
    let termination = module.getattr("Termination")?.getattr(termination)?;
    let winner = status.winner().map(|winner| winner == Color::White);
    module.getattr("Outcome")?.call1((termination, winner)).map(Some)
}
