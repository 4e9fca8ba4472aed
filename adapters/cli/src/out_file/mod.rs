//! Every file that a command writes. It appears whole or not at all, and costs no other file.

mod append;
mod draft;
mod kind;
mod target;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub use self::append::GamesFile;
use self::draft::Draft;
pub use self::kind::{Kind, MAN_PAGE, PGN, SVG, WORKSHEET};
pub use self::target::Inputs;
use self::target::{Existing, Target};
use crate::output::Failure;
use crate::terminal::Escaping;

/// A file that is being written. Nothing of it is left unless it is finished.
pub struct OutFile {
    target: Target,
    force: bool,
    sink: Sink,
    old_start: Option<Vec<u8>>,
    is_empty: bool,
}

enum Sink {
    Draft(Draft),
    /// A pipe or a device, which must stay what it is.
    Stream(Escaping<File>),
}

/// What has been written. Without `--force`, only what is whole replaces a file. The others say why
/// they are not.
#[derive(Clone, Copy)]
pub enum Contents {
    Whole,
    /// It holds nothing, though nothing went wrong.
    Empty(&'static str),
    /// It lacks what could not be read.
    Faulty(&'static str),
}

impl OutFile {
    /// Begins the file at `path`, unless what is there must be kept: one of `inputs`, a store, or
    /// without `force` a file that is of another `kind` or read-only.
    pub fn create(
        path: &Path,
        kind: &'static Kind,
        inputs: Inputs<'_>,
        force: bool,
    ) -> Result<Self, Failure> {
        let target = Target::new(path, kind, inputs)?;
        let existing = replaceable(&target, force)?;
        let sink = match existing {
            Existing::Stream => File::create(path).map(|it| Sink::Stream(Escaping::new(it))),
            _ => Draft::new(&target.path, kind.is_private).map(Sink::Draft),
        };
        let sink = sink.map_err(|error| target.cannot_write(&error))?;
        let old_start =
            if let Existing::File { start, .. } = existing { Some(start) } else { None };
        Ok(Self { target, force, sink, old_start, is_empty: true })
    }

    /// How the file that it would replace begins, if there is one.
    pub fn old_start(&self) -> Option<&[u8]> {
        self.old_start.as_deref()
    }

    /// Puts it in its place.
    pub fn finish(self, contents: Contents) -> Result<(), Failure> {
        let (Sink::Draft(draft), target) = (self.sink, self.target) else { return Ok(()) };
        // It looks again, since a long run may have been overtaken.
        let replaces = matches!(replaceable(&target, self.force)?, Existing::File { .. });
        match contents {
            Contents::Empty(cause) | Contents::Faulty(cause) if replaces && !self.force => {
                Err(target.kept(format_args!("would be replaced, but {cause}"), true))
            }
            Contents::Faulty(_) if self.is_empty && !replaces => Ok(()),
            _ => {
                // Otherwise a power cut could leave neither the old contents nor the new.
                let must_last = replaces || target.kind.is_private;
                Ok(draft.publish(must_last).map_err(|error| target.cannot_write(&error))?)
            }
        }
    }
}

/// Refuses a `path` that is one of further `inputs`.
pub fn spare(path: &Path, kind: &'static Kind, inputs: Inputs<'_>) -> Result<(), Failure> {
    Target::new(path, kind, inputs).map(drop)
}

fn replaceable(target: &Target, force: bool) -> Result<Existing, Failure> {
    match target.inspect()? {
        Existing::File { is_same_kind: false, .. } if !force => {
            Err(target.kept(format_args!("is no {}", target.kind.name), true))
        }
        Existing::File { is_read_only: true, .. } if !force => {
            Err(target.kept("is read-only", true))
        }
        existing => Ok(existing),
    }
}

impl Write for OutFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_empty &= bytes.is_empty();
        let written = match &mut self.sink {
            Sink::Draft(draft) => draft.file().write(bytes),
            Sink::Stream(stream) => stream.write(bytes),
        };
        written.map_err(|error| self.target.cannot_write(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
