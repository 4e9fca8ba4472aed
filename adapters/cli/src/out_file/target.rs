//! The place that an output goes to, and what is there now.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use checkmate_sources::{FileId, Sources};

use super::kind::Kind;
use crate::output::Failure;
use crate::terminal::printable;

/// How much of a file is read to tell its kind.
const START_BYTES: u64 = 256 << 10;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// How a SQLite database begins, its write-ahead log in either byte order, and its journal.
const SQLITE_STARTS: [&[u8]; 4] = [
    b"SQLite format 3\0",
    b"\x37\x7f\x06\x82",
    b"\x37\x7f\x06\x83",
    b"\xd9\xd5\x05\xf9\x20\xa1\x63\xd7",
];
const SQLITE_SIDE_FILES: [&str; 3] = ["-wal", "-shm", "-journal"];

/// What a command reads, beside its standard input.
#[derive(Clone, Copy, Default)]
pub struct Inputs<'a> {
    pub sources: Option<&'a Sources>,
    pub settings: Option<&'a Path>,
}

impl Inputs<'_> {
    fn include(self, file: &FileId) -> bool {
        // The installation's settings count even for a command that has no use for them.
        let installed = std::env::var_os("CHECKMATE_CONFIG").map(PathBuf::from);
        let settings = [self.settings, installed.as_deref()].into_iter().flatten();
        self.sources.is_some_and(|sources| sources.include(file))
            || settings.filter_map(FileId::of).chain(FileId::of_stdin()).any(|it| it == *file)
    }
}

pub(super) struct Target {
    /// As the user wrote it.
    name: String,
    /// Where its links lead.
    pub path: PathBuf,
    pub kind: &'static Kind,
    is_stream: bool,
}

pub(super) enum Existing {
    /// No file, or an empty one.
    Nothing,
    /// A pipe or a device.
    Stream,
    File {
        start: Vec<u8>,
        is_same_kind: bool,
        is_read_only: bool,
    },
}

impl Target {
    /// It refuses an input.
    pub fn new(path: &Path, kind: &'static Kind, inputs: Inputs<'_>) -> Result<Self, Failure> {
        let name = printable(&path.to_string_lossy()).into_owned();
        let extension = path.extension().unwrap_or_default();
        let (refused, why) = kind.refused_extensions;
        if refused.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            return Err(Failure::usage(format!("{name} {why}")));
        }
        let file = path.metadata().ok();
        let is_stream = file.as_ref().is_some_and(|file| !file.is_file());
        if let Some(id) = FileId::of(path).filter(|_| !is_stream) {
            let refuse =
                |cause| Err(Failure::usage(format!("{name} {cause}: choose another name")));
            if inputs.include(&id) {
                return refuse("is among the inputs, which are never written to");
            }
            if file.is_some_and(|file| file.len() > 0) && Some(id) == FileId::of_stdout() {
                return refuse("is the file that standard output is added to");
            }
        }
        let path = if is_stream { path.into() } else { through_links(path) };
        Ok(Self { name, path, kind, is_stream })
    }

    /// What is there now. It refuses a store.
    pub fn inspect(&self) -> Result<Existing, Failure> {
        if self.is_stream {
            return Ok(Existing::Stream);
        }
        let start = match start_of(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            start => start.map_err(|error| self.cannot_write(&error))?,
        };
        if is_sqlite(&start) || self.is_beside_database() {
            let cause = format!("is no {}, but a part of a SQLite store", self.kind.name);
            return Err(self.kept(cause, false));
        }
        if start.is_empty() {
            return Ok(Existing::Nothing);
        }
        Ok(Existing::File {
            is_same_kind: (self.kind.recognises)(&self.path, &start),
            is_read_only: self.path.metadata().is_ok_and(|it| it.permissions().readonly()),
            start,
        })
    }

    /// A side file need not exist yet: SQLite would take whatever it found there for its own.
    fn is_beside_database(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let database = SQLITE_SIDE_FILES.iter().find_map(|ending| name.strip_suffix(ending));
        let database = database.map(|name| self.path.with_file_name(name));
        database.is_some_and(|it| it.is_file() && start_of(&it).is_ok_and(|it| is_sqlite(&it)))
    }

    pub fn kept(&self, cause: impl Display, yields_to_force: bool) -> Failure {
        let force = if yields_to_force { ", or add --force" } else { "" };
        Failure::error(format!(
            "{} {cause}. It is kept as it was: choose another name{force}",
            self.name
        ))
    }

    pub fn cannot_write(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
}

/// A link stays a link, even one to a file that is still to be written.
fn through_links(path: &Path) -> PathBuf {
    let followed = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.into()), followed)
        .take(MOST_LINKS + 1)
        .last()
        .unwrap_or_default()
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(START_BYTES).read_to_end(&mut start).map(|_| start)
}

fn is_sqlite(start: &[u8]) -> bool {
    SQLITE_STARTS.iter().any(|signature| start.starts_with(signature))
}
