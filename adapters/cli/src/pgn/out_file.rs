//! The file of `--out`, which appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::output::Failure;

pub(super) struct OutFile {
    path: PathBuf,
    file: File,
    /// Where it is written until it is whole. A device or a pipe is written directly.
    draft: Option<TempPath>,
    is_empty: bool,
}

impl OutFile {
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let extension = path.extension().unwrap_or_default();
        if ["gz", "bz2", "zst", "zip"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            return Err(Failure::usage("--out writes plain text: to pack it, pipe `--out -` on"));
        }
        let failed = |error| cannot_write(path, &error);
        if path.exists() && !path.is_file() {
            let file = File::create(path).map_err(failed)?;
            return Ok(Self { path: path.into(), file, draft: None, is_empty: true });
        }
        let existing = path.canonicalize().ok();
        let is_read = |input: &PathBuf| {
            let both = input.canonicalize().ok().zip(existing.as_ref());
            both.is_some_and(|(input, out)| out.starts_with(input))
        };
        if inputs.iter().any(is_read) {
            return Err(Failure::usage(format!(
                "{} is among the inputs, and would lose the games that are not chosen; \
                 give --out another place",
                path.display()
            )));
        }
        let path = existing.map_or_else(|| std::path::absolute(path), Ok).map_err(failed)?;
        // A temporary file of the usual kind could be read by its owner alone.
        let draft = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft));
        let (file, draft) = draft.map_err(failed)?.into_parts();
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions()).map_err(failed)?;
        }
        Ok(Self { path, file, draft: Some(draft), is_empty: true })
    }

    pub fn write(&mut self, games: &[u8]) -> io::Result<()> {
        self.is_empty &= games.is_empty();
        self.file.write_all(games).map_err(|error| cannot_write(&self.path, &error))
    }

    /// Puts it in its place, unless it is empty for want of input: a mistyped name erases nothing.
    pub fn finish(self, lacked_input: bool) -> io::Result<()> {
        let draft = self.draft.filter(|_| !(lacked_input && self.is_empty));
        let kept = draft.map_or(Ok(()), |draft| draft.persist(&self.path));
        kept.map_err(|failure| cannot_write(&self.path, &failure.error))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
