//! The boards that `detect` and `solve` read, each with where it came from.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::sync::Arc;

use checkmate_documents::board::{Boards, Entry};
use checkmate_documents::problem::Problem;
use checkmate_domain::Language;
use indicatif::ProgressBar;

use crate::output::{self, Failure, Palette, printable};
use crate::reading::ReadingArgs;
use crate::sources::Sources;

const EXTENSIONS: &[&str] = &["json", "jsonl", "ndjson", "jsonc", "fen", "epd", "txt"];

/// Where a board came from. It displays as `file:line`.
#[derive(Clone, Debug)]
pub struct Origin {
    name: Arc<str>,
    line: usize,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}

impl Origin {
    /// `problem` with this as its source, unless it has one.
    pub fn blame(&self, problem: Problem) -> Problem {
        if problem.source.is_some() { problem } else { problem.with_source(self.to_string()) }
    }
}

/// Every board of a command's inputs, in order.
pub struct BoardInputs {
    sources: Option<Sources>,
    current: Option<(Arc<str>, Boards<'static>)>,
    language: Language,
}

impl BoardInputs {
    /// The board of `--fen`, if given, then those in `paths`; standard input if there is neither.
    pub fn new(
        paths: &[PathBuf],
        fen: Option<&str>,
        reading: ReadingArgs,
    ) -> Result<Self, Failure> {
        let sources = (fen.is_none() || !paths.is_empty())
            .then(|| Sources::new(paths, EXTENSIONS, reading.encoding))
            .transpose()?;
        let language = reading.moves.language;
        let boards = |fen: &str| Boards::new(Cursor::new(fen.to_owned())).with_language(language);
        Ok(Self { sources, current: fen.map(|fen| ("--fen".into(), boards(fen))), language })
    }

    /// A bar that moves as the inputs are read.
    pub fn progress(&self) -> ProgressBar {
        self.sources.as_ref().map_or_else(ProgressBar::hidden, Sources::progress)
    }

    /// Up to `most` boards, and fewer rather than wait for a pipe. `None` at the end.
    pub fn next_batch(&mut self, most: usize) -> Option<Vec<(Origin, Entry)>> {
        let mut batch = vec![self.next()?];
        while batch.len() < most
            && !self.current.as_ref().is_some_and(|(_, boards)| boards.may_wait())
        {
            let Some(board) = self.next() else { break };
            batch.push(board);
        }
        Some(batch)
    }
}

impl Iterator for BoardInputs {
    type Item = (Origin, Entry);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((name, boards)) = &mut self.current
                && let Some(entry) = boards.next()
            {
                return Some((Origin { name: name.clone(), line: entry.line }, entry));
            }
            let source = self.sources.as_mut()?.next()?;
            match source.reader {
                Ok(reader) => {
                    self.current =
                        Some((source.name, Boards::new(reader).with_language(self.language)))
                }
                Err(problem) => {
                    return Some((
                        Origin { name: source.name, line: 1 },
                        Entry::unreadable(problem),
                    ));
                }
            }
        }
    }
}

/// Writes a problem for people, with the line at fault and a mark under the column.
pub fn write_problem(
    out: &mut impl Write,
    problem: &Problem,
    excerpt: Option<&(String, usize)>,
    palette: &Palette,
) -> io::Result<()> {
    output::write_problem(out, problem, palette)?;
    let (Some((text, before)), Some(line)) = (excerpt, problem.line) else { return Ok(()) };
    let text = text.replace('\t', " ");
    let indent = printable(&text.chars().take(*before).collect::<String>()).chars().count();
    let Palette { dim, bad, .. } = palette;
    writeln!(out, "{dim}{line:>6} |{dim:#} {}", printable(text.trim_end()))?;
    writeln!(out, "{dim}{:>6} |{dim:#} {:indent$}{bad}^{bad:#}", "", "")
}
