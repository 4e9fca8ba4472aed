//! Reads a puzzle: a board, with `max_moves` and `seconds` beside its pieces.

use std::fmt::Display;
use std::time::Duration;

use checkmate_domain::solver::{MAX_MOVES, Solver};
use checkmate_domain::variants::{Standard, goes_by};
use checkmate_domain::{Color, Position, Setup, Warning};
use checkmate_ports::inbound::analysis::Puzzle;

use crate::board;
use crate::problem::{Fault, Problem};
use crate::verdict::invalid_board;

/// A board, and how far to search it. It is read as tolerantly as the detector's.
#[cfg(feature = "openapi")]
#[derive(Debug, poem_openapi::Object)]
#[oai(rename = "Puzzle", example, skip_serializing_if_is_none)]
#[non_exhaustive]
pub struct PuzzleSchema {
    /// The board.
    #[oai(flatten)]
    pub board: board::BoardSchema,
    /// The longest mate to look for, in the attacker's moves.
    #[oai(validator(minimum(value = "1"), maximum(value = "20")))]
    pub max_moves: u32,
    /// How long to search. Unless the server is set otherwise, 10 by default and at most 60.
    #[oai(validator(minimum(value = "0", exclusive)))]
    pub seconds: Option<f64>,
}

const _: () = assert!(MAX_MOVES == 20, "the schema's maximum has to be a literal");

/// Reads the body of a request to the solver.
pub fn read_puzzle(bytes: &[u8]) -> Result<(Puzzle, Vec<Warning>), Problem> {
    let (setup, [max_moves, seconds]) = board::read_with(bytes, ["max_moves", "seconds"])?;
    if board::text_under(bytes, "variant").is_some_and(|name| !goes_by::<Standard>(&name)) {
        return Err(bad_field("variant", "the solver plays standard chess only"));
    }
    if board::text_under(bytes, "stipulation").is_some_and(|text| !text.starts_with('#')) {
        return Err(bad_field("stipulation", "the solver finds direct mates only"));
    }
    let whole = max_moves.filter(|moves| moves.fract() == 0.0);
    let solver = whole.and_then(|moves| Solver::new(moves as u32).ok()).ok_or_else(|| {
        bad_field(
            "max_moves",
            format!("give the longest mate to look for, a whole number from 1 to {MAX_MOVES}"),
        )
    })?;
    let time = seconds.map(search_time).transpose().map_err(|cause| bad_field("seconds", cause))?;
    let (position, warnings) = starting_position(setup)?;
    Ok((Puzzle::new(position, solver, time), warnings))
}

/// A number of seconds as a time to search for.
pub fn search_time(seconds: f64) -> Result<Duration, &'static str> {
    // The upper bound keeps a deadline from overflowing the clock.
    (seconds > 0.0)
        .then(|| Duration::from_secs_f64(seconds.min(1e9)))
        .ok_or("give a number of seconds above 0")
}

/// The position of a puzzle. With no turn given White moves, unless Black is in check and so must.
pub fn starting_position(setup: Setup) -> Result<(Position, Vec<Warning>), Problem> {
    let (position, mut warnings) = setup.into_position().map_err(|board| invalid_board(&board))?;
    warnings.retain(|&warning| warning != Warning::TurnAssumed(Color::White));
    Ok((position, warnings))
}

pub(super) fn bad_field(key: &str, cause: impl Display) -> Problem {
    let fault = Fault::new("malformed_request", cause.to_string(), format!("/{key}"));
    Problem::malformed_request(format!("`{key}`: {cause}")).with_errors([fault])
}
