//! Prints reports in order, and so can number the games.

use std::fmt;
use std::io::{self, Write};
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use checkmate_documents::position::bad_game;
use checkmate_documents::problem::Problem;
use checkmate_documents::repair::RepairDocument;
use checkmate_domain::pgn::{Cause, PgnError};

use crate::output::{self, Palette};
use crate::reading::ADVICE;
use crate::repairs;
use crate::terminal::printable;
use checkmate_sources::Part;

/// About what an error takes, with its texts.
const ERROR_BYTES: usize = 256;

/// A part of an input, ready to print.
pub struct PartOutput {
    pub answers: Vec<u8>,
    /// Lines for standard error that are no faults.
    remarks: Vec<u8>,
    name: Arc<str>,
    ends_input: bool,
    /// How many games it holds, good or bad.
    games: usize,
    /// Left unwritten, since only the printer knows how many games came before this part.
    errors: Vec<Interruption>,
    /// About how much memory their repairs take.
    repair_bytes: usize,
    unreadable: Option<Problem>,
}

struct Interruption {
    /// How many bytes of the answers come before it.
    offset: usize,
    /// How many of the part's games come before it.
    games: usize,
    error: PgnError,
    repairs: Option<Vec<RepairDocument>>,
}

impl PartOutput {
    /// With none of the part's games yet.
    pub fn new(part: &Part) -> Self {
        let (name, unreadable) = (part.name.clone(), part.unreadable.clone());
        let (answers, errors) = (Vec::new(), Vec::new());
        Self {
            answers,
            remarks: Vec::new(),
            name,
            ends_input: part.is_last,
            games: 0,
            errors,
            repair_bytes: 0,
            unreadable,
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.answers.len()
            + self.remarks.len()
            + self.errors.len() * ERROR_BYTES
            + self.repair_bytes
    }

    /// Takes what it has so far, to be printed before the rest of the part.
    pub fn take_piece(&mut self) -> Self {
        Self {
            answers: take(&mut self.answers),
            remarks: take(&mut self.remarks),
            name: self.name.clone(),
            ends_input: false,
            games: take(&mut self.games),
            errors: take(&mut self.errors),
            repair_bytes: take(&mut self.repair_bytes),
            unreadable: None,
        }
    }

    /// Counts the next game. A good one is given back, for its answer to be written.
    pub fn add<T>(&mut self, game: Result<T, PgnError>) -> Option<T> {
        let (offset, games) = (self.answers.len(), self.games);
        self.games += usize::from(!matches!(&game, Err(it) if *it.cause() == Cause::StrayText));
        game.map_err(|error| self.errors.push(Interruption { offset, games, error, repairs: None }))
            .ok()
    }

    /// Says something about the game at `line`.
    pub fn remark(&mut self, line: usize, text: fmt::Arguments<'_>) -> io::Result<()> {
        writeln!(self.remarks, "{}:{line}: {text}", printable(&self.name))
    }

    /// Gives the bad game that was added last its repairs.
    pub fn add_repairs(&mut self, repairs: Option<Vec<RepairDocument>>) {
        let edits = repairs.iter().flatten().map(|repair| 1 + repair.edits.len());
        self.repair_bytes += ERROR_BYTES * edits.sum::<usize>();
        if let Some(last) = self.errors.last_mut() {
            last.repairs = repairs;
        }
    }
}

#[derive(Default)]
pub struct Printer {
    json: bool,
    /// How many games the present input has had.
    games_in_input: usize,
    pub games: usize,
    pub bad_games: usize,
    pub bad_inputs: usize,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self { json, ..Self::default() }
    }

    /// The report is counted even if it cannot be printed.
    pub fn print(&mut self, mut report: PartOutput) -> io::Result<()> {
        let games_before = self.games_in_input;
        let is_bad_game = |it: &&Interruption| *it.error.cause() != Cause::StrayText;
        self.bad_games += report.errors.iter().filter(is_bad_game).count();
        self.games_in_input += report.games;
        self.games += report.games;
        let mut bad_input = None;
        if report.ends_input {
            let is_empty = take(&mut self.games_in_input) == 0;
            let empty =
                || Problem::malformed_request("It holds no game.").with_source(&*report.name);
            bad_input =
                report.unreadable.take().map(|it| ADVICE.on(it)).or_else(|| is_empty.then(empty));
            self.bad_inputs += usize::from(bad_input.is_some());
        }

        let (mut out, mut printed) = (output::stdout(), 0);
        for Interruption { offset, games, error, repairs } in report.errors {
            out.write_all(&report.answers[printed..offset])?;
            printed = offset;
            let source = format!("{}:{}", report.name, error.line());
            if *error.cause() == Cause::StrayText {
                out.flush()?;
                let (source, style) = (printable(&source), Palette::for_stderr().warning);
                writeln!(io::stderr(), "{source}: {style}warning:{style:#} {}", error.cause())?;
            } else {
                let mut problem = bad_game(games_before + games + 1, &error).with_source(source);
                problem.repairs = repairs;
                output::report_problem(&mut out, &problem, self.json)?;
                if let Some(found) = problem.repairs.as_ref().filter(|_| !self.json) {
                    repairs::write(&mut io::stderr().lock(), found, &Palette::for_stderr())?;
                }
            }
        }
        out.write_all(&report.answers[printed..])?;
        if let Some(problem) = bad_input {
            output::report_problem(&mut out, &problem, self.json)?;
        }
        out.flush()?;
        io::stderr().write_all(&report.remarks)
    }

    pub fn has_faults(&self) -> bool {
        self.bad_games + self.bad_inputs > 0
    }

    /// One line, with the command's own `counts` in it.
    pub fn write_summary(
        &self,
        out: &mut impl Write,
        took: Duration,
        counts: &str,
    ) -> io::Result<()> {
        write!(out, "{} in {:.2} s: {counts}", counted(self.games, "game"), took.as_secs_f64())?;
        if self.bad_inputs > 0 {
            write!(out, "; {}", counted(self.bad_inputs, "unreadable input"))?;
        }
        writeln!(out)
    }
}

/// As in `1 game` and `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
