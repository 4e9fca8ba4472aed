//! Prints reports in order, and so can number the games.

use std::io::{self, Write};
use std::time::Duration;

use checkmate_documents::position::bad_game;
use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::Cause;

use super::{Interruption, Report};
use crate::output::{self, Palette, printable};

#[derive(Default)]
pub(super) struct Printer {
    json: bool,
    /// How many games the present input has had.
    games_in_input: usize,
    games: usize,
    warned: usize,
    bad_games: usize,
    bad_inputs: usize,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self { json, ..Self::default() }
    }

    pub fn print(&mut self, report: Report) -> io::Result<()> {
        let (mut out, mut printed) = (output::stdout(), 0);
        for Interruption { offset, games, error } in report.errors {
            out.write_all(&report.answers[printed..offset])?;
            printed = offset;
            let source = format!("{}:{}", report.name, error.line());
            if *error.cause() == Cause::StrayText {
                out.flush()?;
                let (source, style) = (printable(&source), Palette::for_stderr().warning);
                writeln!(io::stderr(), "{source}: {style}warning:{style:#} {}", error.cause())?;
            } else {
                let problem = bad_game(self.games_in_input + games + 1, &error).with_source(source);
                output::report_problem(&mut out, &problem, self.json)?;
                self.bad_games += 1;
            }
        }
        out.write_all(&report.answers[printed..])?;
        self.games_in_input += report.games;
        self.games += report.games;
        self.warned += report.warned;

        if report.ends_input {
            let is_empty = std::mem::take(&mut self.games_in_input) == 0;
            let empty =
                || Problem::malformed_request("It holds no game.").with_source(&*report.name);
            if let Some(problem) = report.unreadable.or_else(|| is_empty.then(empty)) {
                output::report_problem(&mut out, &problem, self.json)?;
                self.bad_inputs += 1;
            }
        }
        out.flush()
    }

    pub fn has_faults(&self) -> bool {
        self.bad_games + self.bad_inputs > 0
    }

    pub fn write_summary(&self, out: &mut impl Write, elapsed: Duration) -> io::Result<()> {
        let Self { games, warned, bad_games, bad_inputs, .. } = *self;
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(
            out,
            "{games} game{} in {:.2} s: {} clean, {warned} with warnings, {bad_games} invalid",
            plural(games),
            elapsed.as_secs_f64(),
            games - warned - bad_games
        )?;
        if bad_inputs > 0 {
            write!(out, "; {bad_inputs} unreadable input{}", plural(bad_inputs))?;
        }
        writeln!(out)
    }
}
