//! Verdicts for people.

use std::io::{self, Write};
use std::time::Duration;

use checkmate_documents::notes::Notes;
use checkmate_domain::detector::Board;
use checkmate_domain::patterns::Pattern;
use checkmate_domain::tally::{Counter, Tally};
use checkmate_domain::{Bitboard, Color, Status};

use crate::board_drawing;
use crate::boards::Origin;
use crate::each_board::write_warnings;
use crate::output::Palette;
use crate::terminal::printable;

/// One board in full.
pub(super) fn write_drawn(
    out: &mut impl Write,
    board: &Board,
    notes: &Notes,
    explain: bool,
    palette: &Palette,
) -> io::Result<()> {
    let pieces: Vec<_> = board.placement().pieces_on(Bitboard::ALL).collect();
    let attackers = board.attackers().map(|piece| piece.square).collect();
    writeln!(out, "{}", board_drawing::draw(&pieces, attackers, Color::White))?;
    write_verdict(out, board, notes, explain, palette)
}

/// One board among many.
pub(super) fn write_line(
    out: &mut impl Write,
    origin: &Origin,
    board: &Board,
    notes: &Notes,
    explain: bool,
    palette: &Palette,
) -> io::Result<()> {
    let dim = palette.dim;
    write!(out, "{dim}{}:{dim:#} ", printable(&origin.to_string()))?;
    write_verdict(out, board, notes, explain, palette)
}

fn write_verdict(
    out: &mut impl Write,
    board: &Board,
    notes: &Notes,
    explain: bool,
    palette: &Palette,
) -> io::Result<()> {
    let Palette { strong, warning, .. } = palette;
    let explanation = board.explain();
    let headline = if board.status().winner().is_some() { "Checkmate." } else { "No checkmate." };
    writeln!(out, "{strong}{headline}{strong:#} {}", explanation.summary())?;
    if explain && board.status() != Status::Active {
        explanation.sentences()[1..]
            .iter()
            .try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
        let patterns: Vec<_> = Pattern::of(board).into_iter().map(Pattern::name).collect();
        if !patterns.is_empty() {
            writeln!(out, "  Pattern: {}.", patterns.join(", "))?;
        }
    }
    write_warnings(out, &notes.warnings, palette)?;
    board.warnings().try_for_each(|oddity| writeln!(out, "  {warning}warning:{warning:#} {oddity}"))
}

pub(super) fn write_summary(
    out: &mut impl Write,
    totals: &Tally,
    unreadable: u64,
    took: Duration,
) -> io::Result<()> {
    writeln!(
        out,
        "{} boards in {:.2} s: {} won by White, {} won by Black, {} no checkmate, {} invalid, {unreadable} unreadable",
        totals.boards() + unreadable,
        took.as_secs_f64(),
        totals[Counter::WhiteWins],
        totals[Counter::BlackWins],
        totals[Counter::NoCheckmate],
        totals[Counter::InvalidBoards],
    )
}
