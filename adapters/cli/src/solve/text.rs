//! Solutions for people.

use std::io::{self, Write};
use std::time::Duration;

use checkmate_documents::analysis::{KeyDocument, SolutionResult};

use super::Answer;
use crate::boards::Origin;
use crate::each_board::{numbered, write_warnings};
use crate::output::{Palette, printable};

pub(super) fn write_answer(
    out: &mut impl Write,
    origin: &Origin,
    answer: &Answer,
    palette: &Palette,
) -> io::Result<()> {
    let (Palette { strong, good, warning, bad, .. }, solution) = (palette, &answer.solution);
    write!(out, "{}", printable(&origin.to_string()))?;
    if let Some(id) = &answer.id {
        write!(out, " ({})", printable(id))?;
    }
    let (side, ruled_out) = (answer.start.turn().choose("White", "Black"), solution.no_mate_within);
    match solution.mate_in {
        Some(length) => {
            writeln!(out, ": {good}{side} mates in {length}{good:#}")?;
            let key = |key: &KeyDocument| match key.mate_in == length {
                true => key.first_move.san.clone(),
                false => format!("{} (in {})", key.first_move.san, key.mate_in),
            };
            let keys = solution.keys.iter().map(key).collect::<Vec<_>>().join(", ");
            let label = if solution.keys.len() == 1 { "key: " } else { "keys:" };
            let more =
                if solution.keys_complete { "" } else { "; time ran out, so there may be more" };
            writeln!(out, "  {label} {keys}{more}")?;
            writeln!(out, "  line: {}", numbered(&answer.start, &solution.line))?;
        }
        None if solution.result == SolutionResult::NoMate => {
            writeln!(out, ": {strong}{side} has no mate in {ruled_out}{strong:#}")?;
        }
        None => writeln!(
            out,
            ": {warning}undecided{warning:#}; time ran out, and {side} has no mate in {ruled_out}"
        )?,
    }
    for flaw in answer.flaws.iter().flatten() {
        writeln!(out, "  {bad}flaw:{bad:#} {}", flaw.message)?;
    }
    write_warnings(out, &solution.warnings, palette)
}

/// How a run went.
#[derive(Default)]
pub(super) struct Summary {
    mates: usize,
    without_mate: usize,
    undecided: usize,
    pub flawed: usize,
    pub refused: usize,
}

impl Summary {
    pub fn add(&mut self, answer: &Answer) {
        *match answer.solution.result {
            SolutionResult::Mate => &mut self.mates,
            SolutionResult::NoMate => &mut self.without_mate,
            SolutionResult::Undecided => &mut self.undecided,
        } += 1;
        self.flawed += usize::from(answer.flaws.as_ref().is_some_and(|flaws| !flaws.is_empty()));
    }

    /// Writes nothing for a lone puzzle, whose answer says it all.
    pub fn write(&self, out: &mut impl Write, time: Duration) -> io::Result<()> {
        let puzzles = self.mates + self.without_mate + self.undecided + self.refused;
        if puzzles < 2 {
            return Ok(());
        }
        write!(
            out,
            "{puzzles} puzzles in {:.2} s: {} with a mate",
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
