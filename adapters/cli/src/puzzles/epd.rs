//! A puzzle as a line of EPD.

use std::io::{self, Write};

use checkmate_documents::archive::PuzzleDocument;
use checkmate_domain::pgn::RecordedGame;
use checkmate_domain::puzzles::Puzzle;

pub(super) fn write(
    out: &mut impl Write,
    puzzle: &Puzzle,
    document: &PuzzleDocument,
    record: &RecordedGame<'_>,
    source: &str,
) -> io::Result<()> {
    let PuzzleDocument { fen, keys, mate_in, line, ply, .. } = document;
    let position = &puzzle.position;
    let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or("?").trim());
    write!(
        out,
        "{} bm {}; dm {mate_in}; pv {}; hmvc {}; fmvn {}; id {}; c0 {};",
        fen.rsplitn(3, ' ').last().unwrap_or(fen),
        Vec::from_iter(keys.iter().map(|m| &*m.san)).join(" "),
        Vec::from_iter(line.iter().map(|m| &*m.san)).join(" "),
        position.halfmove_clock(),
        position.move_number(),
        quoted(&format!("{source} ply {ply}")),
        quoted(&format!("{white} - {black}")),
    )?;
    if keys.len() > 1 {
        write!(out, " solutions {};", keys.len())?;
    }
    if let Some(played) = puzzle.played.filter(|_| puzzle.is_missed()) {
        write!(out, " c1 \"missed: {} was played\";", position.san(played))?;
    }
    writeln!(out)
}

/// EPD has no escapes that its readers agree on.
fn quoted(text: &str) -> String {
    let safe = |symbol: char| match symbol {
        '"' => '\'',
        '\\' => '/',
        _ if symbol.is_control() || symbol.is_whitespace() => ' ',
        _ => symbol,
    };
    format!("\"{}\"", String::from_iter(text.chars().map(safe)))
}
