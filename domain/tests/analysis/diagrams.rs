//! Reads each rule's definition and its two diagrams from its doc comment.

use checkmate_domain::patterns::Pattern;

const SOURCES: [&str; 5] = [
    include_str!("../../src/patterns/bishops.rs"),
    include_str!("../../src/patterns/knights.rs"),
    include_str!("../../src/patterns/problems.rs"),
    include_str!("../../src/patterns/queens.rs"),
    include_str!("../../src/patterns/rooks.rs"),
];

/// A board's letters, from a8 to h1, with a dot for an empty square.
pub type Grid = [[char; 8]; 8];

pub fn comment(pattern: Pattern) -> Vec<&'static str> {
    let heading = format!("pub(super) fn {pattern}(");
    let (above, _) = SOURCES.iter().find_map(|source| source.split_once(&heading)).expect(&heading);
    let mut lines: Vec<_> = above
        .lines()
        .rev()
        .map_while(|line| line.strip_prefix("///"))
        .map(|line| line.strip_prefix(' ').unwrap_or(line))
        .collect();
    lines.reverse();
    lines
}

/// The mate that fits, and the near miss.
pub fn grids(pattern: Pattern) -> [Grid; 2] {
    let rows: Vec<Vec<char>> = comment(pattern)
        .iter()
        .skip_while(|line| **line != "```text")
        .skip(1)
        .map(|row| row.chars().filter(|c| *c == '.' || c.is_alphabetic()).collect())
        .collect();
    [0, 8].map(|left| std::array::from_fn(|row| std::array::from_fn(|file| rows[row][left + file])))
}

pub fn fen(grid: &Grid) -> String {
    let mut fen = grid.map(String::from_iter).join("/");
    for run in (1..=8).rev() {
        fen = fen.replace(&".".repeat(run), &run.to_string());
    }
    fen
}
