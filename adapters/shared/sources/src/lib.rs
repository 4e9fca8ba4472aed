//! Files, folders, archives and standard input, each unpacked as it is read.

mod compression;
mod file_id;
mod folder;
mod parts;
mod zip_file;

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use checkmate_documents::problem::Problem;

use self::compression::Layer;
pub use self::file_id::FileId;
pub use self::parts::{Part, Parts};
use self::zip_file::{Member, ZipFile};

/// How many times a file may have been packed. An archive can be made to hold itself.
const MAX_LAYERS: usize = 3;

/// The bytes of an input.
pub type Reader = Box<dyn Read + Send>;

/// One input, opened when its turn comes.
pub struct Source {
    /// Its path as the user wrote it, or `stdin`. A file of an archive follows the archive's path.
    pub name: Arc<str>,
    /// Its bytes, unpacked, or why there are none.
    pub reader: Result<Reader, Problem>,
}

/// Inputs, in order.
pub struct Sources {
    pending: VecDeque<Pending>,
    files: HashSet<FileId>,
    repeats: Vec<Arc<str>>,
    extensions: &'static [&'static str],
    meter: Box<dyn Fn(Reader) -> Reader + Send>,
}

enum Pending {
    Stream(Reader, Arc<str>),
    File(PathBuf),
    /// With its archive's name, and how many layers lie round it.
    Member(Member, Arc<str>, usize),
    Unreadable(PathBuf, Problem),
}

impl Sources {
    /// Expands `paths`: `-` is standard input, and a folder or an archive is its files at any depth
    /// that have one of `extensions` or none. Hidden files are passed over. A file that comes
    /// again, under any name, is read only the first time.
    pub fn new(paths: &[PathBuf], extensions: &'static [&'static str]) -> Self {
        let inputs = |path: &PathBuf| match path {
            _ if path.as_os_str() == "-" => {
                vec![Pending::Stream(Box::new(io::stdin()), "stdin".into())]
            }
            _ if path.is_dir() => folder::files_in(path, extensions),
            _ => vec![Pending::File(path.clone())],
        };
        let (mut files, mut repeats) = (HashSet::new(), Vec::new());
        let is_first = |input: &Pending| {
            let id = match input {
                Pending::File(path) => FileId::of(path),
                Pending::Stream(..) => FileId::of_stdin(),
                Pending::Member(..) | Pending::Unreadable(..) => None,
            };
            let is_first = id.is_none_or(|id| files.insert(id));
            repeats.extend((!is_first).then(|| input.name()));
            is_first
        };
        let pending = paths.iter().flat_map(inputs).filter(is_first).collect();
        Self { pending, files, repeats, extensions, meter: Box::new(|reader| reader) }
    }

    /// Whether this file is one of them.
    pub fn include(&self, file: &FileId) -> bool {
        self.files.contains(file)
    }

    /// The names under which a file came again, and was passed over.
    pub fn repeats(&self) -> &[Arc<str>] {
        &self.repeats
    }

    /// Adds an input that is already open.
    #[must_use]
    pub fn and_stream(mut self, name: &str, reader: Reader) -> Self {
        self.pending.push_back(Pending::Stream(reader, name.into()));
        self
    }

    /// The size of the inputs that are left, unless one is a stream.
    pub fn bytes(&self) -> Option<u64> {
        self.pending.iter().map(Pending::size).sum()
    }

    /// Passes each input through `meter`, before it is unpacked.
    #[must_use]
    pub fn metered(self, meter: impl Fn(Reader) -> Reader + Send + 'static) -> Self {
        Self { meter: Box::new(meter), ..self }
    }

    /// The input's contents, or `None` for an archive, whose files then come next.
    fn open(&mut self, input: Pending, name: &Arc<str>) -> Result<Option<Reader>, Problem> {
        let count = &self.meter;
        let (mut reader, mut path, outer_layers) = match input {
            Pending::Stream(reader, _) => (count(reader), None, 0),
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
                    path.map_or_else(|| ZipFile::hold(all), |it| Ok(ZipFile::File(it)))?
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

    fn enter(&mut self, archive: &ZipFile, name: &Arc<str>, layers: usize) -> Result<(), Problem> {
        let members = archive.members(|name| folder::is_wanted_member(name, self.extensions))?;
        if members.is_empty() {
            return Err(holds_nothing("archive", self.extensions));
        }
        for member in members.into_iter().rev() {
            self.pending.push_front(Pending::Member(member, name.clone(), layers));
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
            if let Some(opened) = self.open(input, &name).transpose() {
                let reader = opened.map_err(|problem| problem.with_source(&*name));
                return Some(Source { name, reader });
            }
        }
    }
}

impl Pending {
    fn name(&self) -> Arc<str> {
        match self {
            Self::Stream(_, name) => name.clone(),
            Self::File(path) | Self::Unreadable(path, _) => path.to_string_lossy().into(),
            Self::Member(member, archive, _) => format!("{archive}/{}", member.name).into(),
        }
    }

    fn size(&self) -> Option<u64> {
        match self {
            Self::Stream(..) => None,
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

fn cannot_read(error: io::Error) -> Problem {
    Problem::malformed_request(format!("It cannot be read to its end: {error}."))
}
