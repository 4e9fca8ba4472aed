//! A game's repairs, for people.

use std::io::{self, Write};

use checkmate_documents::repair::RepairDocument;

use crate::output::Palette;
use crate::terminal::printable;

const SHOWN: usize = 5;

/// Writes the repair that has been made, or else the likeliest.
pub fn write(
    out: &mut impl Write,
    repairs: &[RepairDocument],
    palette: &Palette,
) -> io::Result<()> {
    let Palette { good, warning, .. } = palette;
    if let Some(made) = repairs.first().filter(|first| first.clear) {
        return writeln!(out, "  {good}mended:{good:#} {}", printable(&made.message));
    }
    let why = match repairs.len() {
        0 => "no repair was found".to_owned(),
        1 => "the one repair that was found is not sure".to_owned(),
        2..=SHOWN => "no repair stands clearly first".to_owned(),
        count => format!("no repair stands clearly first; --json lists {count}"),
    };
    writeln!(out, "  {warning}needs a person:{warning:#} {why}")?;
    let mut shown = repairs.iter().take(SHOWN);
    shown.try_for_each(|repair| writeln!(out, "  - {}", printable(&repair.message)))
}
