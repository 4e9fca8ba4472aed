//! What the chosen games' final positions add up to.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::ops::AddAssign;

use checkmate_domain::patterns::Pattern;
use checkmate_domain::pgn::{Cause, PgnError};
use checkmate_domain::tally::{Counter, Tally};
use checkmate_domain::{PositionError, Status};
use checkmate_ports::inbound::referee::CheckedGame;

const SHOWN_PATTERNS: usize = 5;

#[derive(Default)]
pub(super) struct ArchiveTotals {
    tally: Tally,
    /// In the order of `Pattern::ALL`.
    patterns: [u64; Pattern::ALL.len()],
}

impl ArchiveTotals {
    pub fn add_game(&mut self, game: &CheckedGame<'_>) {
        self.tally[match game.status {
            Status::Checkmate { winner } => winner.choose(Counter::WhiteWins, Counter::BlackWins),
            _ => Counter::NoCheckmate,
        }] += 1;
        let Some(mate) = &game.mate else { return };
        let pieces = mate.attackers.iter().filter_map(|it| Counter::from_key(it.role.name()));
        pieces.for_each(|piece| self.tally[piece] += 1);
        for (count, pattern) in self.patterns.iter_mut().zip(Pattern::ALL) {
            *count += u64::from(mate.patterns.contains(pattern));
        }
    }

    pub fn add_error(&mut self, error: &PgnError) {
        if let Cause::Position(PositionError::Invalid(board)) = error.cause() {
            self.tally += board.tally();
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let tally = &self.tally;
        let pieces = tally.iter().filter(|(counter, _)| counter.metric() == "conquering_pieces");
        let patterns = Pattern::ALL.iter().map(|pattern| pattern.name()).zip(self.patterns);
        writeln!(
            out,
            "Checkmates:     {} by White, {} by Black, {} no checkmate",
            tally[Counter::WhiteWins],
            tally[Counter::BlackWins],
            tally[Counter::NoCheckmate]
        )?;
        writeln!(out, "Mating pieces:  {}", commonest(pieces.map(|(it, n)| (it.key(), n)), 6))?;
        writeln!(out, "Invalid boards: {}", tally[Counter::InvalidBoards])?;
        writeln!(out, "Patterns:       {}", commonest(patterns, SHOWN_PATTERNS))
    }
}

impl AddAssign for ArchiveTotals {
    fn add_assign(&mut self, other: Self) {
        self.tally += other.tally;
        self.patterns.iter_mut().zip(other.patterns).for_each(|(count, added)| *count += added);
    }
}

fn commonest<'a>(counts: impl Iterator<Item = (&'a str, u64)>, most: usize) -> String {
    let mut counts: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let shown: Vec<_> = counts.iter().take(most).map(|(name, n)| format!("{n} {name}")).collect();
    if shown.is_empty() { "none".to_owned() } else { shown.join(", ") }
}
