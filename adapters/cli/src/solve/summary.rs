//! How a run went.

use std::io::{self, Write};
use std::time::Duration;

use checkmate_analysis::flaws::Soundness;
use checkmate_documents::solver::SolutionResult;

use super::SolvedProblem;
use crate::boards::Origin;
use crate::terminal::printable;

/// So many problems of each kind but the sound are named in the table.
const NAMED: usize = 5;

#[derive(Default)]
pub(super) struct Summary {
    mates: usize,
    without_mate: usize,
    undecided: usize,
    pub flawed: usize,
    pub refused: usize,
    /// By their soundness: how many there are, and the names of the first.
    kinds: [(usize, Vec<String>); 5],
}

impl Summary {
    pub fn add(&mut self, origin: &Origin, answer: &SolvedProblem) {
        *match answer.solution.result {
            SolutionResult::Mate | SolutionResult::Mated => &mut self.mates,
            SolutionResult::NoMate => &mut self.without_mate,
            SolutionResult::Undecided => &mut self.undecided,
        } += 1;
        self.flawed += usize::from(answer.is_flawed());
        let (count, names) = &mut self.kinds[answer.soundness as usize];
        *count += 1;
        if answer.soundness != Soundness::Sound && names.len() < NAMED {
            let twin =
                answer.solution.twin.as_ref().map(|it| format!(" {it})")).unwrap_or_default();
            names.push(format!("{}{twin}", printable(&origin.to_string())));
        }
    }

    fn puzzles(&self) -> usize {
        self.mates + self.without_mate + self.undecided + self.refused
    }

    /// The end of a check of several problems.
    pub fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        use Soundness::{Cooked, Illegal, Sound, Undecided, Unsolved};
        if self.puzzles() < 2 {
            return Ok(());
        }
        let width = self.puzzles().to_string().len();
        for (label, kind) in [
            ("sound", Sound),
            ("cooked", Cooked),
            ("unsolved", Unsolved),
            ("undecided", Undecided),
            ("illegal", Illegal),
        ] {
            let (count, names) = &self.kinds[kind as usize];
            if kind == Illegal && *count == 0 {
                continue;
            }
            let more = if !names.is_empty() && *count > names.len() { ", and more" } else { "" };
            let row = format!("{label:9}  {count:width$}  {}{more}", names.join(", "));
            writeln!(out, "{}", row.trim_end())?;
        }
        if self.refused > 0 {
            writeln!(out, "refused    {:width$}", self.refused)?;
        }
        Ok(())
    }

    /// Writes nothing for a lone puzzle, whose answer says it all unless it is left out.
    pub fn write(&self, out: &mut impl Write, time: Duration, is_quiet: bool) -> io::Result<()> {
        let puzzles = self.puzzles();
        if puzzles < 2 && !is_quiet {
            return Ok(());
        }
        write!(
            out,
            "{puzzles} puzzle{} in {:.2} s: {} with a mate",
            if puzzles == 1 { "" } else { "s" },
            time.as_secs_f64(),
            self.mates
        )?;
        let others = [
            (self.without_mate, "with none"),
            (self.undecided, "undecided"),
            (self.refused, "refused"),
            (self.flawed, "flawed"),
        ];
        for (count, what) in others.into_iter().filter(|&(count, _)| count > 0) {
            write!(out, ", {count} {what}")?;
        }
        writeln!(out)
    }
}
