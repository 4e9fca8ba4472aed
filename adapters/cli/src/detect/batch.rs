//! A batch of boards that is ready to be counted and printed.

use std::io::{self, Write};

use checkmate_domain::tally::Tally;

/// One batch, or a piece of one. The first piece has the counts of the whole.
#[derive(Default)]
pub(super) struct JudgedBatch {
    pub tally: Tally,
    pub unreadable: u64,
    /// Whether it has as many boards as a batch may, so that more are likely to follow at once.
    pub is_full: bool,
    pub answers: Vec<u8>,
    /// What goes to standard error.
    pub complaints: Vec<u8>,
    /// For each complaint, how many bytes of `answers` come before it, and where it ends.
    pub breaks: Vec<(usize, usize)>,
}

impl JudgedBatch {
    pub fn end_complaint(&mut self) {
        self.breaks.push((self.answers.len(), self.complaints.len()));
    }

    pub fn bytes(&self) -> usize {
        self.answers.len() + self.complaints.len()
    }

    pub fn print(&self) -> io::Result<()> {
        let (mut out, mut printed) = (io::stdout().lock(), (0, 0));
        for &(answers, complaints) in &self.breaks {
            out.write_all(&self.answers[printed.0..answers])?;
            io::stderr().write_all(&self.complaints[printed.1..complaints])?;
            printed = (answers, complaints);
        }
        out.write_all(&self.answers[printed.0..])?;
        out.flush()
    }
}
