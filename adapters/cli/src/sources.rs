//! The files, folders and standard input that a command reads, with a progress bar over them all.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use checkmate_documents::problem::Problem;
use indicatif::ProgressBar;
use walkdir::WalkDir;

use crate::output::{self, Failure};

/// Smaller inputs are done before a bar could be seen.
const PROGRESS_FROM_BYTES: u64 = 1 << 20;

/// One input, opened when its turn comes.
pub struct Source {
    /// Its path as the user wrote it, or `stdin`.
    pub name: Arc<str>,
    /// Its bytes as they are stored, or why there are none.
    pub reader: Result<Box<dyn Read + Send>, Problem>,
}

/// A command's inputs, in order.
pub struct Sources {
    pending: std::vec::IntoIter<Pending>,
    progress: ProgressBar,
}

enum Pending {
    StandardInput,
    File(PathBuf),
    Unreadable(PathBuf, String),
}

impl Sources {
    /// Expands `paths`: `-` or none at all is standard input, and a folder is its files at any depth,
    /// by name, that have one of `extensions` or none. Hidden files are passed over.
    pub fn new(paths: &[PathBuf], extensions: &[&str]) -> Result<Self, Failure> {
        if paths.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::usage(
                "name a file or a folder, or pipe the input in; see --help",
            ));
        }
        let mut pending = Vec::from_iter(paths.is_empty().then_some(Pending::StandardInput));
        for path in paths {
            match path {
                _ if path.as_os_str() == "-" => pending.push(Pending::StandardInput),
                _ if path.is_dir() => pending.extend(files_in(path, extensions)),
                _ => pending.push(Pending::File(path.clone())),
            }
        }
        let total: Option<u64> = pending.iter().map(Pending::size).sum();
        let is_small = total.is_some_and(|bytes| bytes < PROGRESS_FROM_BYTES);
        let progress = if is_small { ProgressBar::hidden() } else { output::progress_bar(total) };
        Ok(Self { pending: pending.into_iter(), progress })
    }

    /// The bar, which moves as the sources are read.
    pub fn progress(&self) -> ProgressBar {
        self.progress.clone()
    }
}

impl Iterator for Sources {
    type Item = Source;

    fn next(&mut self) -> Option<Source> {
        let name = |path: &Path| Arc::from(path.to_string_lossy());
        let (name, opened): (_, Result<Box<dyn Read + Send>, _>) = match self.pending.next()? {
            Pending::StandardInput => ("stdin".into(), Ok(Box::new(io::stdin()))),
            Pending::File(path) => (
                name(&path),
                File::open(&path)
                    .map(|file| Box::new(file) as _)
                    .map_err(|error| cannot_open(&error)),
            ),
            Pending::Unreadable(path, cause) => (name(&path), Err(cause)),
        };
        let reader = match opened {
            Ok(reader) => Ok(Box::new(self.progress.wrap_read(reader)) as _),
            Err(cause) => Err(Problem::not_found(cause).with_source(&*name)),
        };
        Some(Source { name, reader })
    }
}

impl Pending {
    fn size(&self) -> Option<u64> {
        match self {
            Self::StandardInput => None,
            Self::File(path) => {
                path.metadata().map_or(Some(0), |file| file.is_file().then_some(file.len()))
            }
            Self::Unreadable(..) => Some(0),
        }
    }
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<Pending> {
    let is_wanted = |path: &Path| {
        path.extension()
            .is_none_or(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
    };
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files: Vec<Pending> = (WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_visible))
    .filter_map(|entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path()))
            .then(|| Pending::File(entry.into_path())),
        Err(error) => Some(Pending::Unreadable(
            error.path().unwrap_or(folder).into(),
            cannot_open(&error.into()),
        )),
    })
    .collect();
    if files.is_empty() {
        files.push(Pending::Unreadable(
            folder.into(),
            format!("This folder holds no .{} file.", extensions.join(", .")),
        ));
    }
    files
}

fn cannot_open(error: &io::Error) -> String {
    format!("It cannot be opened: {error}.")
}
