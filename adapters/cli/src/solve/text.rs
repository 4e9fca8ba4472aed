//! Solutions for people.

use std::io::{self, Write};

use checkmate_documents::solver::{KeyDocument, SolutionResult};
use checkmate_domain::solver::{Bounds, Goal};

use super::{SolvedProblem, notation};
use crate::boards::Origin;
use crate::each_board::{numbered, numbered_from, write_warnings};
use crate::output::Palette;
use crate::terminal::printable;

pub(super) fn write_answer(
    out: &mut impl Write,
    origin: &Origin,
    answer: &SolvedProblem,
    is_quiet: bool,
    palette: &Palette,
) -> io::Result<()> {
    let (Palette { strong, good, warning, bad, .. }, solution) = (palette, &answer.solution);
    write!(out, "{}", printable(&origin.to_string()))?;
    if let Some(id) = &solution.id {
        write!(out, " ({})", printable(id))?;
    }
    if let Some(twin) = &solution.twin {
        write!(out, " {twin})")?;
    }
    let colour = match solution.result {
        SolutionResult::Mate | SolutionResult::Mated => good,
        SolutionResult::NoMate => strong,
        SolutionResult::Undecided => warning,
    };
    let (headline, detail) = verdict(answer);
    writeln!(out, ": {colour}{headline}{colour:#}{detail}")?;
    if !is_quiet {
        write_play(out, answer)?;
    }
    for flaw in solution.flaws.iter().flatten() {
        writeln!(out, "  {bad}flaw:{bad:#} {}", printable(&flaw.message))?;
    }
    write_warnings(out, &solution.warnings, palette)
}

fn verdict(SolvedProblem { solution, start, question, .. }: &SolvedProblem) -> (String, String) {
    let (side, stipulation) = (start.turn().choose("White", "Black"), question.stipulation());
    let aim = stipulation.aim.name();
    let none = |moves| match stipulation.goal {
        Goal::Mate => format!("{side} has no {aim} in {moves}"),
        Goal::Mated => format!("{side} is not mated in {moves}"),
        _ => format!("there is no {}", stipulation.within(moves)),
    };
    let ruled_out = solution.no_mate_within;
    let Some(length) = solution.mate_in else {
        let bound = solution.mate_within.map(|length| format!("; {length} will do"));
        let detail =
            format!("; time ran out, and {}{}", none(ruled_out), bound.unwrap_or_default());
        return match solution.result {
            SolutionResult::NoMate => (none(ruled_out), String::new()),
            _ => ("undecided".to_owned(), detail),
        };
    };
    let headline = match stipulation.goal {
        Goal::Mate => format!("{side} {aim}s in {length}"),
        Goal::Mated if length == 0 => format!("{side} is mated already"),
        Goal::Mated => format!("{side} is mated in {length}"),
        Goal::Selfmate => format!("{side} forces a self{aim} in {length}"),
        _ => format!("there is a help{aim}, {}", stipulation.within(length)),
    };
    (headline, if solution.shortest == Some(false) { " or fewer" } else { "" }.to_owned())
}

fn write_play(out: &mut impl Write, answer: &SolvedProblem) -> io::Result<()> {
    let SolvedProblem { solution, start, question, .. } = answer;
    let is_whole = solution.keys_complete || question.takes_any();
    if let Some(solutions) = &solution.solutions {
        let first_ply = 2 + u64::from(question.stipulation().goal == Goal::HalfHelpmate);
        for line in solutions {
            writeln!(out, "  {}", numbered_from(first_ply, line))?;
        }
        if !is_whole && !solutions.is_empty() {
            writeln!(out, "  there may be more")?;
        }
        return notation::write_help_set_play(out, solution, first_ply + 1);
    }
    if !solution.keys.is_empty() {
        let key = |key: &KeyDocument| match Some(key.mate_in) == solution.mate_in {
            true => key.first_move.san.clone(),
            false => format!("{} (in {})", key.first_move.san, key.mate_in),
        };
        let keys = solution.keys.iter().map(key).collect::<Vec<_>>().join(", ");
        let label = if solution.keys.len() == 1 { "key: " } else { "keys:" };
        let more = if is_whole { "" } else { "; time ran out, so there may be more" };
        writeln!(out, "  {label} {keys}{more}")?;
    }
    if !solution.line.is_empty() {
        writeln!(out, "  line: {}", numbered(&**start, &solution.line))?;
    }
    notation::write_tree(out, solution, *question)
}

/// How far a search has got, for the progress bar.
pub(super) fn progress(bounds: Bounds) -> String {
    let proven = bounds.mate_within.map(|length| format!(", a mate in {length} is proven"));
    format!("no mate in {}{}", bounds.no_mate_within, proven.unwrap_or_default())
}
