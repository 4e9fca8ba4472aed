//! Reads a puzzle: a board, with what is asked of it beside its pieces.

use std::fmt::Display;
use std::time::Duration;

use checkmate_domain::solver::{Goal, MAX_MOVES, MAX_PROOF_MOVES, Question, Solver, Stipulation};
use checkmate_domain::variants::{Standard, goes_by};
use checkmate_domain::{Color, Position, Setup, Warning};
use checkmate_ports::inbound::analysis::{ChessProblem, Puzzle};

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
    /// The longest mate to look for, in the attacker's moves: up to 20, or 100 with `any`. It may be
    /// left out if there is a `stipulation`.
    #[oai(default, validator(minimum(value = "1"), maximum(value = "100")))]
    pub max_moves: u32,
    /// How long to search. Unless the server is set otherwise, 10 by default and at most 60.
    #[oai(validator(minimum(value = "0", exclusive)))]
    pub seconds: Option<f64>,
    /// `#3`, a direct mate; `#-3`, the side to move is mated; `h#2` or `h#2.5`, a helpmate; or
    /// `s#2`, a selfmate.
    pub stipulation: Option<String>,
    /// Prove one solution and stop, whether or not it is the shortest.
    pub any: Option<bool>,
    /// Give the whole solution, or with `any` the proof.
    pub tree: Option<bool>,
    /// `standard` (the default) or `chess960`. Variants that are not won by mate alone are refused.
    pub variant: Option<String>,
}

const _: () = assert!(MAX_PROOF_MOVES == 100, "the schema's maximum has to be a literal");

/// Reads the body of a request to the solver.
pub fn read_problem(bytes: &[u8]) -> Result<(ChessProblem, Vec<Warning>), Problem> {
    let keys = ["max_moves", "seconds", "stipulation", "any", "tree", "variant", "fen"];
    // What is wrong with the board itself is the better message.
    let scalars =
        board::scalars_under(bytes, keys).or_else(|fault| board::read(bytes).and(Err(fault)));
    let [max_moves, seconds, stipulation, any, tree, variant, fen] = scalars?;
    let variant = variant.filter(|name| !goes_by::<Standard>(name));
    // Only the variant itself can read its castling rights and its pieces.
    let own_fen = fen.filter(|_| variant.is_some());

    let setup = if own_fen.is_some() { Setup::default() } else { board::read(bytes)? };

    let stipulation = read_stipulation(stipulation, max_moves.as_deref())?;
    let ask = if flag("any", any)? { Question::any } else { Question::exact };
    let length_key = if max_moves.is_some() { "max_moves" } else { "stipulation" };
    let question = ask(stipulation).map_err(|limit| bad_field(length_key, limit))?;
    let question = question.with_tree(flag("tree", tree)?);
    let time = seconds.map(|text| search_time(text.parse().unwrap_or(f64::NAN))).transpose();
    let time = time.map_err(|cause| bad_field("seconds", cause))?;

    let (mut problem, warnings) = match own_fen {
        Some(fen) => (ChessProblem::new(fen, question), Vec::new()),
        None => pose(setup, question)?,
    };
    (problem.variant, problem.time) = (variant, time);
    Ok((problem, warnings))
}

/// `max_moves` says how far to search, whatever length a stipulation states.
fn read_stipulation(text: Option<String>, max_moves: Option<&str>) -> Result<Stipulation, Problem> {
    let stated = text.map(|text| text.parse::<Stipulation>()).transpose();
    let stated = stated.map_err(|cause| bad_field("stipulation", cause))?;
    let moves = match max_moves {
        None => stated.map(|stated| stated.moves),
        Some(text) => text.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as u32),
    };
    let goal = stated.map_or(Goal::Mate, |stated| stated.goal);
    moves.map(|moves| Stipulation::new(goal, moves)).ok_or_else(bad_length)
}

fn bad_length() -> Problem {
    let cause = format!("give the longest mate to look for, a whole number from 1 to {MAX_MOVES}");
    bad_field("max_moves", cause)
}

fn flag(key: &str, text: Option<String>) -> Result<bool, Problem> {
    text.map_or(Ok(false), |text| text.parse().map_err(|_| bad_field(key, "give true or false")))
}

/// `question` about a board. With no turn given, Black begins a problem in which it is mated.
pub fn pose(setup: Setup, question: Question) -> Result<(ChessProblem, Vec<Warning>), Problem> {
    let black_begins = matches!(question.stipulation().goal, Goal::Helpmate | Goal::Mated);
    let with_black = (black_begins && setup.turn().is_none()).then(|| {
        let mut setup = setup.clone();
        setup.set_turn(Color::Black);
        starting_position(setup).ok()
    });
    let (position, warnings) = with_black.flatten().map_or_else(|| starting_position(setup), Ok)?;
    Ok((ChessProblem::new(position.to_string(), question), warnings))
}

/// Reads a request for the shortest direct mate in standard chess, and refuses any other.
pub fn read_puzzle(bytes: &[u8]) -> Result<(Puzzle, Vec<Warning>), Problem> {
    let (setup, [max_moves, seconds]) = board::read_with(bytes, ["max_moves", "seconds"])?;
    if board::text_under(bytes, "variant").is_some_and(|name| !goes_by::<Standard>(&name)) {
        return Err(bad_field("variant", "the solver plays standard chess only"));
    }
    if board::text_under(bytes, "stipulation").is_some_and(|text| !text.starts_with('#')) {
        return Err(bad_field("stipulation", "the solver finds direct mates only"));
    }
    let whole = max_moves.filter(|moves| moves.fract() == 0.0);
    let solver = whole.and_then(|moves| Solver::new(moves as u32).ok()).ok_or_else(bad_length)?;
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
