//! Crosstables as one page, which needs no other file, font or script.

use std::io::{self, Write};

use checkmate_analysis::crosstable::Crosstable;
use html_escape::encode_text;

use super::grid::{Column, Grid, Kind, heading};

pub(super) fn write(out: &mut impl Write, tables: &[Crosstable]) -> io::Result<()> {
    let title = if let [table] = tables { heading(table) } else { "Crosstables".to_owned() };
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
    writeln!(out, "<title>{}</title>", encode_text(&title))?;
    writeln!(out, "<style>\n{}</style>", include_str!("page.css"))?;
    tables.iter().try_for_each(|table| write_table(out, table))?;
    writeln!(out, "</html>")
}

fn write_table(out: &mut impl Write, table: &Crosstable) -> io::Result<()> {
    let grid = Grid::new(table);
    let columns = grid.for_people();
    writeln!(out, "<section><h1>{}</h1>", encode_text(&heading(table)))?;
    write!(out, r#"<div class="scroller" tabindex="0"><table><thead><tr>"#)?;
    for Column { kind, heading, .. } in &columns {
        write!(out, r#"<th scope="col" class="{}">{heading}</th>"#, class(*kind))?;
    }
    writeln!(out, "</tr></thead><tbody>")?;
    for line in 0..table.standings.len() {
        write!(out, "<tr>")?;
        for Column { kind, cells, .. } in &columns {
            match (kind, encode_text(&cells[line])) {
                // A name may run from right to left, and must not carry its neighbours with it.
                (Kind::Name, name) => {
                    write!(out, r#"<th scope="row" class="name"><bdi>{name}</bdi></th>"#)?
                }
                (Kind::Result, cell) if cell == "x" => write!(out, r#"<td class="own"></td>"#)?,
                (_, cell) => write!(out, r#"<td class="{}">{cell}</td>"#, class(*kind))?,
            }
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</tbody></table></div><p>{}</p></section>", grid.legend().join(" "))
}

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "number",
        Kind::Name => "name",
        Kind::Result => "result",
        Kind::Points => "points",
    }
}
