//! The files, folders and standard input that a command reads, with a progress bar over them all.

mod archive;
mod compression;
mod folder;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_documents::text::Encoding;
use indicatif::ProgressBar;

use self::archive::{Archive, Member};
use self::compression::Layer;
use crate::output::{self, Failure};

/// Smaller inputs are done before a bar could be seen.
const PROGRESS_FROM_BYTES: u64 = 1 << 20;

/// How many times a file may have been packed. An archive can be made to hold itself.
const MAX_LAYERS: usize = 3;

type Reader = Box<dyn Read + Send>;

/// One input, opened when its turn comes.
pub struct Source {
    /// Its path as the user wrote it, or `stdin`. A file of an archive follows the archive's path.
    pub name: Arc<str>,
    /// Its bytes, unpacked and in UTF-8 if an encoding was named, or why there are none.
    pub reader: Result<Reader, Problem>,
}

/// A command's inputs, in order.
pub struct Sources {
    pending: VecDeque<Pending>,
    extensions: &'static [&'static str],
    encoding: Option<Encoding>,
    progress: ProgressBar,
}

enum Pending {
    StandardInput,
    File(PathBuf),
    /// With its whole name, and how many layers lie round it.
    Member(Member, String, usize),
    Unreadable(PathBuf, Problem),
}

impl Sources {
    /// Expands `paths`: `-` or none at all is standard input, and a folder or an archive is its files
    /// at any depth that have one of `extensions` or none. Hidden files are passed over.
    pub fn new(
        paths: &[PathBuf],
        extensions: &'static [&'static str],
        encoding: Option<Encoding>,
    ) -> Result<Self, Failure> {
        if paths.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::usage(
                "name a file or a folder, or pipe the input in; see --help",
            ));
        }
        let mut pending = VecDeque::from_iter(paths.is_empty().then_some(Pending::StandardInput));
        for path in paths {
            match path {
                _ if path.as_os_str() == "-" => pending.push_back(Pending::StandardInput),
                _ if path.is_dir() => pending.extend(folder::files_in(path, extensions)),
                _ => pending.push_back(Pending::File(path.clone())),
            }
        }
        let total: Option<u64> = pending.iter().map(Pending::size).sum();
        let is_small = total.is_some_and(|bytes| bytes < PROGRESS_FROM_BYTES);
        let progress = if is_small { ProgressBar::hidden() } else { output::progress_bar(total) };
        Ok(Self { pending, extensions, encoding, progress })
    }

    /// The bar, which moves as the sources are read.
    pub fn progress(&self) -> ProgressBar {
        self.progress.clone()
    }

    /// The input's contents, or `None` for an archive, whose files then come next.
    fn open(&mut self, input: Pending, name: &str) -> Result<Option<Reader>, Problem> {
        let count = |reader| Box::new(self.progress.wrap_read(reader)) as Reader;
        let (mut reader, mut path, outer_layers) = match input {
            Pending::StandardInput => (count(Box::new(io::stdin()) as Reader), None, 0),
            Pending::File(path) => {
                let file = File::open(&path).map_err(cannot_open)?;
                (count(Box::new(file)), Some(path).filter(|path| path.is_file()), 0)
            }
            Pending::Member(member, _, layers) => (member.open(count)?, None, layers),
            Pending::Unreadable(_, problem) => return Err(problem),
        };
        for layers in outer_layers.. {
            let archive = match compression::unpack(reader).map_err(cannot_read)? {
                Layer::Plain(contents) => return Ok(Some(contents)),
                _ if layers == MAX_LAYERS => break,
                Layer::Unpacked(contents) => {
                    (reader, path) = (contents, None);
                    continue;
                }
                Layer::Zip(all) => {
                    path.map_or_else(|| Archive::hold(all), |it| Ok(Archive::File(it)))?
                }
                Layer::Unsupported(format) => {
                    return Err(Problem::malformed_request(format!(
                        "It is packed as {format}. Unpack it first: only gz, bz2, zst and zip are read."
                    )));
                }
            };
            return self.enter(&archive, name, layers + 1).map(|()| None);
        }
        Err(Problem::too_large(format!("A file may be packed at most {MAX_LAYERS} times over.")))
    }

    fn enter(&mut self, archive: &Archive, name: &str, layers: usize) -> Result<(), Problem> {
        let members = archive.members(|name| folder::is_wanted_member(name, self.extensions))?;
        if members.is_empty() {
            return Err(holds_nothing("archive", self.extensions));
        }
        for member in members.into_iter().rev() {
            let name = format!("{name}/{}", member.name);
            self.pending.push_front(Pending::Member(member, name, layers));
        }
        Ok(())
    }
}

impl Iterator for Sources {
    type Item = Source;

    fn next(&mut self) -> Option<Source> {
        loop {
            let input = self.pending.pop_front()?;
            let name = input.name();
            let reader = match (self.open(input, &name), self.encoding) {
                (Ok(None), _) => continue,
                (Ok(Some(reader)), None) => Ok(reader),
                (Ok(Some(reader)), Some(encoding)) => Ok(Box::new(encoding.decode(reader)) as _),
                (Err(problem), _) => Err(problem.with_source(&*name)),
            };
            return Some(Source { name, reader });
        }
    }
}

impl Pending {
    fn name(&self) -> Arc<str> {
        match self {
            Self::StandardInput => "stdin".into(),
            Self::File(path) | Self::Unreadable(path, _) => path.to_string_lossy().into(),
            Self::Member(_, name, _) => name.as_str().into(),
        }
    }

    fn size(&self) -> Option<u64> {
        match self {
            Self::StandardInput => None,
            Self::File(path) => {
                path.metadata().map_or(Some(0), |file| file.is_file().then_some(file.len()))
            }
            Self::Member(..) | Self::Unreadable(..) => Some(0),
        }
    }
}

fn holds_nothing(what: &str, extensions: &[&str]) -> Problem {
    Problem::not_found(format!("This {what} holds no .{} file.", extensions.join(", .")))
}

fn cannot_open(error: io::Error) -> Problem {
    Problem::not_found(format!("It cannot be opened: {error}."))
}

pub fn cannot_read(error: io::Error) -> Problem {
    Problem::malformed_request(format!("It cannot be read to its end: {error}."))
}
