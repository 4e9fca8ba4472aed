//! Crosstables for a spreadsheet.

use std::io::{self, Write};

use checkmate_analysis::crosstable::Crosstable;
use checkmate_analysis::standings::Tiebreak;

use super::grid::{Grid, Signs, heading, or_blank, value};

/// A spreadsheet would take `+` and `-` for the start of a formula.
const SIGNS: Signs = Signs { played: ["0", "0.5", "1"], forfeited: ["0F", "1F"] };
const COLUMNS: [&str; 9] =
    ["event", "number", "rank", "name", "rating", "federation", "fide_id", "points", "games"];

/// One header for all events, with as many columns of results as the widest has.
pub(super) fn write(out: &mut impl Write, tables: &[Crosstable]) -> io::Result<()> {
    let grids = Vec::from_iter(tables.iter().map(Grid::new));
    let widest = grids.iter().map(|grid| grid.columns).max().unwrap_or(0);
    let header = COLUMNS.into_iter().chain(Tiebreak::ALL.map(Tiebreak::name)).map(str::to_owned);
    write_row(out, header.chain((1..=widest).map(|column| column.to_string())))?;
    for (table, grid) in tables.iter().zip(grids) {
        let event = as_text(&heading(table));
        for (line, number) in table.standings.iter().zip(1usize..) {
            let player = &table.players[line.player];
            let own: [_; COLUMNS.len()] = [
                event.clone(),
                number.to_string(),
                line.rank.to_string(),
                as_text(&player.name),
                or_blank(player.rating),
                or_blank(player.federation.as_ref()),
                or_blank(player.fide_id),
                line.points.to_string(),
                line.games.to_string(),
            ];
            let mut results = grid.results(line, &SIGNS);
            results.resize(widest, String::new());
            write_row(
                out,
                own.into_iter().chain(Tiebreak::ALL.map(|it| value(line, it))).chain(results),
            )?;
        }
    }
    Ok(())
}

/// A row is written at once, since a terminal's escaping needs whole characters.
fn write_row(out: &mut impl Write, cells: impl Iterator<Item = String>) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
}

/// The apostrophe keeps a spreadsheet from running a name as a formula.
fn as_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{text}")
}
