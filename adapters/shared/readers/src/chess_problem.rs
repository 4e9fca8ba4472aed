//! Reads a chess problem: a board, with what is asked of it beside its pieces.

use std::time::Duration;

use checkmate_analysis::flaws::Intention;
use checkmate_domain::solver::{Goal, MAX_MOVES, Question, Stipulation};
use checkmate_domain::variants::{Standard, goes_by};
use checkmate_domain::{Color, Position, Setup, Warning};
use checkmate_ports::inbound::solver::ChessProblem;

use crate::board;
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::invalid_board;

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

    let stated = stipulation.map(|text| text.parse::<Stipulation>()).transpose();
    let stated = stated.map_err(|cause| Problem::bad_field("stipulation", cause))?;
    let stipulation = asked(stated, max_moves.as_deref())?;
    let ask = if flag("any", any)? { Question::any } else { Question::exact };
    let length_key = if max_moves.is_some() { "max_moves" } else { "stipulation" };
    let question = ask(stipulation).map_err(|limit| Problem::bad_field(length_key, limit))?;
    let question = question.with_tree(flag("tree", tree)?);
    let time = seconds.map(|text| search_time(text.parse().unwrap_or(f64::NAN))).transpose();
    let time = time.map_err(|cause| Problem::bad_field("seconds", cause))?;

    let (fen, warnings) =
        own_fen.map_or_else(|| pose(setup, question), |fen| Ok((fen, Vec::new())))?;
    let intention = stated.map(|it| Intention { length: Some(it.moves), ..Intention::default() });
    Ok((ChessProblem { variant, fen, question, intention, time }, warnings))
}

/// `max_moves` says how far to search, whatever length a stipulation states.
fn asked(stated: Option<Stipulation>, max_moves: Option<&str>) -> Result<Stipulation, Problem> {
    let moves = match max_moves {
        None => stated.map(|stated| stated.moves),
        Some(text) => text.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as u32),
    };
    let goal = stated.map_or(Goal::Mate, |stated| stated.goal);
    moves.map(|moves| Stipulation::new(goal, moves)).ok_or_else(bad_length)
}

fn bad_length() -> Problem {
    let cause = format!("give the longest mate to look for, a whole number from 1 to {MAX_MOVES}");
    Problem::bad_field("max_moves", cause)
}

fn flag(key: &str, text: Option<String>) -> Result<bool, Problem> {
    text.map_or(Ok(false), |text| {
        text.parse().map_err(|_| Problem::bad_field(key, "give true or false"))
    })
}

/// The FEN of a board that `question` is asked about. With no turn given, Black begins a problem in which it is mated.
pub fn pose(setup: Setup, question: Question) -> Result<(String, Vec<Warning>), Problem> {
    let black_begins = matches!(question.stipulation().goal, Goal::Helpmate | Goal::Mated);
    let with_black = (black_begins && setup.turn().is_none()).then(|| {
        let mut setup = setup.clone();
        setup.set_turn(Color::Black);
        starting_position(setup).ok()
    });
    let (position, warnings) = with_black.flatten().map_or_else(|| starting_position(setup), Ok)?;
    Ok((position.to_string(), warnings))
}

/// A number of seconds as a time to search for.
pub fn search_time(seconds: f64) -> Result<Duration, &'static str> {
    // The upper bound keeps a deadline from overflowing the clock.
    (seconds > 0.0)
        .then(|| Duration::from_secs_f64(seconds.min(1e9)))
        .ok_or("give a number of seconds above 0")
}

/// The position of a problem. With no turn given White moves, unless Black is in check and so must.
fn starting_position(setup: Setup) -> Result<(Position, Vec<Warning>), Problem> {
    let (position, mut warnings) = setup.into_position().map_err(|board| invalid_board(&board))?;
    warnings.retain(|&warning| warning != Warning::TurnAssumed(Color::White));
    Ok((position, warnings))
}
