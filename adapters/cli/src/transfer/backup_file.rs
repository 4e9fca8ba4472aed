//! Backups on disk, which are used whole or not at all.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Seek};
use std::path::PathBuf;

use checkmate_ports::inbound::transfer::{Records, StoppedClock};
use checkmate_sources::Sources;
use indicatif::ProgressBar;

use super::ImportArgs;
use super::backup::BackupReader;
use crate::out_file::Kind;
use crate::output::Failure;
use crate::sources;
use crate::terminal::printable;

const EXTENSIONS: &[&str] = &["jsonl", "json"];

/// Only its owner may read one, since it holds the ids of private games.
pub(super) const BACKUP: Kind = Kind {
    name: "backup",
    is_private: true,
    recognises: |_, start| BackupReader::new(Cursor::new(start.to_vec())).is_ok(),
    refused_extensions: (&[], ""),
};

/// A backup that has been read to its end once, and found whole.
pub struct CheckedBackup {
    name: String,
    place: Place,
    games: u64,
    /// The time of its latest event.
    latest_ms: i64,
}

enum Place {
    Named(PathBuf),
    /// What came through a pipe, which cannot be read twice. It has no name, and so cannot be left behind.
    Copied(File),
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
        let place = match path {
            Some(path) if path.is_file() => Place::Named(path.into()),
            Some(path) => File::open(path).and_then(copy_of).map_err(failed)?,
            None => copy_of(io::stdin()).map_err(failed)?,
        };
        let mut backup = Self { name, place, games: 0, latest_ms: 0 };
        let (mut reader, bar) = backup.open()?;
        bar.set_message("checking");
        while let Some(records) =
            reader.next_chunk().map_err(|cause| refusal(&backup.name, cause))?
        {
            backup.games += records.games.len() as u64;
            let times_ms = records.games.iter().filter_map(|game| Some(game.events.last()?.at_ms));
            backup.latest_ms = times_ms.fold(backup.latest_ms, i64::max);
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
        let chunks = std::iter::from_fn(move || reader.next_chunk().map_err(changed).transpose());
        Ok(chunks.map(|records| records.map(|records| self.with_every_clock(records))))
    }

    /// Format 1 does not say when it was taken, which was no earlier than its latest event.
    fn with_every_clock(&self, mut records: Records) -> Records {
        for game in records.games.iter().filter(|game| game.has_running_clock()) {
            let stopped = || StoppedClock { since_ms: self.latest_ms, outages: Vec::new() };
            records.clocks.entry(game.id.clone()).or_insert_with(stopped);
        }
        records
    }

    fn open(&self) -> Result<(BackupReader, ProgressBar), Failure> {
        let (mut sources, progress) = match &self.place {
            Place::Named(path) => sources::open(std::slice::from_ref(path), EXTENSIONS)?,
            Place::Copied(file) => {
                let mut file = file.try_clone()?;
                file.rewind()?;
                let bytes = file.metadata()?.len();
                let copy = Sources::new(&[], EXTENSIONS).and_stream(&self.name, Box::new(file));
                sources::with_progress(copy, Some(bytes))
            }
        };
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

fn copy_of(mut pipe: impl io::Read) -> io::Result<Place> {
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut pipe, &mut copy).map(|_| Place::Copied(copy))
}

fn refusal(name: &str, cause: impl AsRef<str>) -> Failure {
    Failure::error(printable(&format!("{name}: {}. Nothing was imported", cause.as_ref())))
}
