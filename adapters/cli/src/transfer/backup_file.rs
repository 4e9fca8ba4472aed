//! Backups on disk, which are used whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::backup::BackupReader;
use checkmate_ports::inbound::transfer::Records;
use indicatif::ProgressBar;
use tempfile::NamedTempFile;

use super::ImportArgs;
use crate::output::{Failure, printable};
use crate::sources;

/// A backup that has been read to its end once, and found whole.
pub struct CheckedBackup {
    name: String,
    path: PathBuf,
    games: u64,
    /// What came through a pipe, which cannot be read twice.
    _copy: Option<NamedTempFile>,
}

impl CheckedBackup {
    /// Checks the file that `args` name.
    pub fn new(args: &ImportArgs) -> Result<Self, Failure> {
        let path = args.file.as_deref().filter(|path| path.as_os_str() != "-");
        if args.file.is_none() && io::stdin().is_terminal() {
            return Err(Failure::usage("name the backup, or pipe it in"));
        }
        let name = path.map_or("stdin".into(), |path| path.to_string_lossy().into_owned());
        let failed = |error: io::Error| refusal(&name, format!("it cannot be read: {error}"));
        let copy = match path {
            Some(path) if path.is_file() => None,
            Some(path) => Some(File::open(path).and_then(copy_of).map_err(failed)?),
            None => Some(copy_of(io::stdin()).map_err(failed)?),
        };
        let path = copy.as_ref().map(NamedTempFile::path).or(path).expect("one of the two").into();
        let mut backup = Self { name, path, games: 0, _copy: copy };
        let (mut reader, bar) = backup.open()?;
        bar.set_message("checking");
        while let Some(records) =
            reader.next_chunk().map_err(|cause| refusal(&backup.name, cause))?
        {
            backup.games += records.games.len() as u64;
        }
        bar.finish_and_clear();
        Ok(backup)
    }

    pub(super) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn chunks(&self) -> Result<impl Iterator<Item = Result<Records, Failure>>, Failure> {
        let (mut reader, bar) = self.open()?;
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        let changed = |_| {
            Failure::error(format!("{} has changed since it was checked", printable(&self.name)))
        };
        Ok(std::iter::from_fn(move || reader.next_chunk().map_err(changed).transpose()))
    }

    fn open(&self) -> Result<(BackupReader, ProgressBar), Failure> {
        let (mut sources, progress) =
            sources::open(std::slice::from_ref(&self.path), &["jsonl", "json"], None)?;
        let (Some(source), None) = (sources.next(), sources.next()) else {
            return Err(refusal(&self.name, "it holds several files: import each by itself"));
        };
        let contents = source
            .reader
            .map_err(|problem| refusal(&self.name, problem.detail.trim_end_matches('.')))?;
        let reader = BackupReader::new(contents).map_err(|cause| refusal(&self.name, cause))?;
        Ok((reader, progress))
    }
}

fn copy_of(mut pipe: impl io::Read) -> io::Result<NamedTempFile> {
    let mut copy = NamedTempFile::new()?;
    io::copy(&mut pipe, &mut copy).map(|_| copy)
}

fn refusal(name: &str, cause: impl AsRef<str>) -> Failure {
    Failure::error(printable(&format!("{name}: {}. Nothing was imported", cause.as_ref())))
}

/// Has `write` fill a file beside `path`, and then puts it there, so that a failure costs no earlier
/// backup. Only its owner may read it, since it holds the ids of private games.
pub(super) async fn replace(
    path: &Path,
    write: impl AsyncFnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let name = path.to_string_lossy();
    let failed = |error: io::Error| {
        Failure::error(format!("cannot write {}: {}", printable(&name), error.kind()))
    };
    if path.exists() && !path.is_file() {
        // A pipe or a device, which must stay what it is.
        return write(&mut BufWriter::new(File::create(path).map_err(failed)?)).await;
    }
    // A slip of the hand must not put the backup in the place of the database.
    let is_other_file = path.metadata().is_ok_and(|file| file.len() > 0)
        && BackupReader::new(File::open(path).map_err(failed)?).is_err();
    if is_other_file {
        let name = printable(&name);
        return Err(Failure::error(format!(
            "{name} exists and is no backup: remove it, or choose another name"
        )));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(failed)?;
    let file = NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(failed)?;
    write(&mut BufWriter::with_capacity(64 << 10, file.as_file())).await?;
    file.as_file().sync_all().map_err(failed)?;
    file.persist(&path).map(drop).map_err(|error| failed(error.error))
}
