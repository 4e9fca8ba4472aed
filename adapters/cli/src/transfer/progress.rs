//! How far a transfer has got.

use std::cell::Cell;
use std::io::{self, Write};

use checkmate_ports::inbound::transfer::Records;
use indicatif::{ProgressBar, ProgressStyle};

use crate::output;
use crate::terminal::printable;

pub(super) struct Progress {
    bar: ProgressBar,
    boards: Cell<u64>,
}

impl Progress {
    pub(super) fn new(games: Option<u64>) -> Self {
        let template = match games {
            Some(_) => "{wide_bar} {human_pos}/{human_len} games {eta}",
            None => "{spinner} {human_pos} games",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        Self { bar: output::progress_bar(games).with_style(style), boards: Cell::new(0) }
    }

    pub(super) fn add(&self, records: &Records) {
        let boards = records.writers.iter().map(|writer| writer.totals.boards());
        self.boards.set(boards.fold(self.boards.get(), u64::saturating_add));
        self.bar.inc(records.games.len() as u64);
    }

    pub(super) fn is_empty(&self) -> bool {
        (self.bar.position(), self.boards.get()) == (0, 0)
    }

    /// Writes a line to standard error, above the bar.
    pub(super) fn tell(&self, line: &str) -> io::Result<()> {
        self.bar.suspend(|| writeln!(io::stderr(), "{}", printable(line)))
    }

    /// Clears the bar, and says what has gone by.
    pub(super) fn finish(&self) -> String {
        let (games, boards) = (self.bar.position(), self.boards.get());
        self.bar.set_length(games);
        self.bar.finish_and_clear();
        let s = |count| if count == 1 { "" } else { "s" };
        format!("{games} game{}, and the counts of {boards} board{}", s(games), s(boards))
    }
}
