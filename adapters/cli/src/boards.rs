//! The questions that `detect`, `solve`, `winnability` and `position -` read, each with where it came from.

use std::fmt::Display;
use std::io::{self, Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use checkmate_documents::problem::Problem;
use checkmate_readers::{Entry, Questions, Reading};
use checkmate_sources::{Reader, Sources};
use indicatif::ProgressBar;
use serde::{Serialize, Serializer};

use crate::output::{self, Failure, Palette};
use crate::sources;
use crate::terminal::printable;

/// A batch ends once this much has been read for it. A board keeps its tags, its id and its faults.
const BATCH_BYTES: usize = 2 << 20;

/// Where a board came from. It displays as `file:line`.
#[derive(Clone, Debug)]
pub struct Origin {
    name: Arc<str>,
    line: usize,
    /// Those of the game that it comes from.
    tags: Option<Vec<(String, String)>>,
}

impl Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}

impl Origin {
    /// `problem` with this as its source, unless it has one.
    pub fn blame(&self, mut problem: Problem) -> Problem {
        if problem.source.is_none() {
            problem.line.get_or_insert(self.line);
            problem.source = Some(self.to_string());
        }
        problem
    }

    /// `answer` with this as its source.
    pub fn cite<'a, T>(&'a self, answer: &'a T) -> Cited<'a, T> {
        Cited { answer, source: self, tags: self.tags.as_deref().map(Tags) }
    }
}

/// One of the API's answers, with where its position came from.
#[derive(Serialize)]
pub struct Cited<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    #[serde(serialize_with = "as_text")]
    source: &'a dyn Display,
    #[serde(skip_serializing_if = "Option::is_none")]
    tags: Option<Tags<'a>>,
}

impl<'a, T> Cited<'a, T> {
    pub fn new(source: &'a dyn Display, answer: &'a T) -> Self {
        Self { answer, source, tags: None }
    }
}

fn as_text<S: Serializer>(value: &dyn Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

struct Tags<'a>(&'a [(String, String)]);

impl Serialize for Tags<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Every board of a command's inputs, in order.
pub struct BoardInputs {
    sources: Option<(Sources, ProgressBar)>,
    current: Option<(Arc<str>, Questions<'static>)>,
    /// How much has been read, once unpacked, since the last batch began.
    batch_bytes: Arc<AtomicUsize>,
    reading: Reading,
}

impl BoardInputs {
    /// The board of `--fen`, if given, then those in `paths`; standard input if there is neither.
    pub fn new(paths: &[PathBuf], fen: Option<&str>, reading: Reading) -> Result<Self, Failure> {
        let sources = (fen.is_none() || !paths.is_empty())
            .then(|| sources::open(paths, checkmate_readers::EXTENSIONS))
            .transpose()?;
        // `--format` and `--encoding` are about the files.
        let any_format = Reading { format: None, encoding: None, ..reading };
        let boards = |fen: &str| Questions::new(Cursor::new(fen.to_owned()), any_format);
        Ok(Self {
            sources,
            current: fen.map(|fen| ("--fen".into(), boards(fen))),
            batch_bytes: Arc::default(),
            reading,
        })
    }

    /// A bar that moves as the inputs are read.
    pub fn progress(&self) -> ProgressBar {
        self.sources.as_ref().map_or_else(ProgressBar::hidden, |(_, bar)| bar.clone())
    }

    /// The files that are read.
    pub fn sources(&self) -> Option<&Sources> {
        self.sources.as_ref().map(|(sources, _)| sources)
    }

    /// Up to `most` boards, and fewer rather than wait for a pipe. `None` at the end.
    pub fn next_batch(&mut self, most: usize) -> Option<Vec<(Origin, Entry)>> {
        self.batch_bytes.store(0, Relaxed);
        let first = self.next()?;
        let mut batch = Vec::with_capacity(most);
        batch.push(first);
        while batch.len() < most
            && self.batch_bytes.load(Relaxed) < BATCH_BYTES
            && !self.current.as_ref().is_some_and(|(_, boards)| boards.may_wait())
        {
            let Some(board) = self.next() else { break };
            batch.push(board);
        }
        Some(batch)
    }
}

/// Adds up the bytes that are read.
struct Metered(Reader, Arc<AtomicUsize>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.fetch_add(length, Relaxed))
    }
}

impl Iterator for BoardInputs {
    type Item = (Origin, Entry);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((name, boards)) = &mut self.current
                && let Some(mut entry) = boards.next()
            {
                let origin =
                    Origin { name: name.clone(), line: entry.line, tags: entry.tags.take() };
                return Some((origin, entry));
            }
            let source = self.sources.as_mut()?.0.next()?;
            match source.reader {
                Ok(reader) => {
                    let reader = Metered(reader, self.batch_bytes.clone());
                    self.current = Some((source.name, Questions::new(reader, self.reading)))
                }
                Err(problem) => {
                    return Some((
                        Origin { name: source.name, line: 1, tags: None },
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
