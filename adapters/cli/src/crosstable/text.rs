//! Crosstables for a terminal.

use std::io::{self, Write};

use checkmate_analysis::crosstable::Crosstable;
use unicode_width::UnicodeWidthStr;

use super::grid::{Column, Grid, Kind, heading};
use crate::output::Palette;
use crate::terminal::printable;

/// A longer name pushes its own line aside, and not every line.
const WIDEST_COLUMN: usize = 40;

pub(super) fn write(
    out: &mut impl Write,
    tables: &[Crosstable],
    palette: &Palette,
) -> io::Result<()> {
    let strong = palette.strong;
    for (table, place) in tables.iter().zip(0..) {
        let (grid, gap) = (Grid::new(table), if place == 0 { "" } else { "\n" });
        writeln!(out, "{gap}{strong}{}{strong:#}\n", printable(&heading(table)))?;
        let columns = Vec::from_iter(grid.for_people().into_iter().map(|it| (width(&it), it)));
        writeln!(out, "{strong}{}{strong:#}", row(&columns, |it| &it.heading))?;
        for line in 0..table.standings.len() {
            writeln!(out, "{}", row(&columns, |it| &it.cells[line]))?;
        }
        let legend = grid.legend();
        if !legend.is_empty() {
            writeln!(out, "\n{}", legend.join("\n"))?;
        }
    }
    Ok(())
}

fn width(column: &Column) -> usize {
    let widths = column.cells.iter().chain([&column.heading]).map(|cell| printable(cell).width());
    widths.max().unwrap_or(0).min(WIDEST_COLUMN)
}

fn row(columns: &[(usize, Column)], cell: impl Fn(&Column) -> &String) -> String {
    let padded = columns.iter().map(|(width, column)| {
        let text = printable(cell(column));
        let padding = " ".repeat(width.saturating_sub(text.width()));
        if column.kind == Kind::Name {
            format!("{text}{padding}")
        } else {
            format!("{padding}{text}")
        }
    });
    Vec::from_iter(padded).join("  ").trim_end().to_owned()
}
