//! Keeps the counts that a store has not confirmed in files, for the next start to store.
//!
//! Each process has files of its own, and holds their locks. So a file that can be locked was left by
//! a process that has ended. A line is a writer's id, its day, and counts such as `white=3`.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use checkmate_ports::outbound::held_counts::HeldCounts;
use checkmate_ports::outbound::statistics::WriterRecord;
use sha2::{Digest, Sha256};

/// A file is filled to this size at once, so that it can still be written when the disk is full.
const RESERVED_BYTES: usize = 1024;
const EXTENSION: &str = "counts";

/// This process's files.
pub struct HeldCountsFiles {
    folder: PathBuf,
    prefix: String,
    files: Mutex<Files>,
}

struct Files {
    /// It is written over.
    running: Locked,
    has_running: bool,
    /// It is only added to, and exists while it has a line.
    added: Option<Locked>,
    /// Those of earlier processes, until their counts are in the store.
    adopted: Vec<Locked>,
    left_over: Vec<WriterRecord>,
}

struct Locked {
    path: PathBuf,
    file: File,
    length: usize,
}

impl HeldCountsFiles {
    /// Starts a file in `folder`, and adopts those that were left there for the same `store`.
    pub fn open(folder: &Path, store: &str) -> io::Result<Self> {
        let prefix = format!("{}-", hex::encode(&Sha256::digest(store)[..16]));
        let (mut adopted, mut left_over) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder)? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            if name.to_string_lossy().starts_with(&prefix)
                && path.extension().is_some_and(|extension| extension == EXTENSION)
            {
                match Locked::adopt(path) {
                    Some((file, writers)) if writers.is_empty() => file.remove(),
                    Some((file, writers)) => {
                        left_over.extend(writers);
                        adopted.push(file);
                    }
                    None => {}
                }
            }
        }
        let mut running = Locked::create(folder, &prefix)?;
        running.write_at(0, &[b'\n'; RESERVED_BYTES])?;
        let files = Files { running, has_running: false, added: None, adopted, left_over };
        Ok(Self { folder: folder.into(), prefix, files: files.into() })
    }

    /// The files in the same folder that hold counts for another store, or for another URL of this one.
    pub fn of_other_stores(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let others =
            files.filter(|file| !file.file_name().to_string_lossy().starts_with(&self.prefix));
        let has_counts = |path: &PathBuf| {
            let mut first = [0];
            File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
                && first != *b"\n"
        };
        others.map(|file| file.path()).filter(has_counts).collect()
    }

    /// Removes the file of running totals, unless it has any.
    pub fn close(&self) {
        let files = self.files();
        if !files.has_running {
            files.running.remove();
        }
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl HeldCounts for HeldCountsFiles {
    fn left_over(&self) -> Vec<WriterRecord> {
        std::mem::take(&mut self.files().left_over)
    }

    fn keep(&self, writers: &[WriterRecord]) -> io::Result<()> {
        let (mut files, mut text) = (self.files(), lines(writers));
        // One write over the old text, which a kill cannot cut short.
        text.resize(files.running.length.max(text.len()), b'\n');
        files.running.write_at(0, &text)?;
        files.has_running = !writers.is_empty();
        Ok(())
    }

    fn add(&self, writers: &[WriterRecord]) -> io::Result<()> {
        let added = &mut self.files().added;
        let added = match added {
            Some(added) => added,
            None => added.insert(Locked::create(&self.folder, &self.prefix)?),
        };
        added.write_at(added.length, &lines(writers))
    }

    fn clear_added(&self) {
        let files = &mut *self.files();
        files.adopted.drain(..).chain(files.added.take()).for_each(|file| file.remove());
    }
}

impl Locked {
    /// It gets its extension once it is locked, so that nobody adopts it.
    fn create(folder: &Path, prefix: &str) -> io::Result<Self> {
        let file = tempfile::Builder::new().prefix(prefix).tempfile_in(folder)?;
        file.as_file().lock()?;
        let path = file.path().with_extension(EXTENSION);
        Ok(Self { file: file.persist_noclobber(&path)?, path, length: 0 })
    }

    /// A file that is in use, or that cannot be read, is left alone. A line without its end was cut
    /// short before anybody was told of it.
    fn adopt(path: PathBuf) -> Option<(Self, Vec<WriterRecord>)> {
        let (mut file, mut text) = (File::open(&path).ok()?, String::new());
        file.try_lock().ok()?;
        file.read_to_string(&mut text).ok()?;
        let lines = text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
        let writers = lines.filter(|line| !line.is_empty()).map(|line| line.parse().ok());
        Some((Self { path, file, length: text.len() }, writers.collect::<Option<_>>()?))
    }

    /// What a full disk takes of `text` is cut off again, so that no later line follows half of one.
    fn write_at(&mut self, place: usize, text: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(place as u64))?;
        self.file.write_all(text).inspect_err(|_| _ = self.file.set_len(self.length as u64))?;
        self.length = self.length.max(place + text.len());
        Ok(())
    }

    /// One that stays is only stored again.
    fn remove(&self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn lines(writers: &[WriterRecord]) -> Vec<u8> {
    writers.iter().map(|writer| format!("{writer}\n")).collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn writer(id: u8) -> WriterRecord {
        format!("{id} 2026-12-25 white=7 queen=7").parse().unwrap()
    }

    #[test]
    fn counts_pass_to_the_next_process_on_their_own_store_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let open = |store| HeldCountsFiles::open(folder.path(), store).unwrap();
        let first = open("a");
        first.keep(&[writer(1); 40]).and_then(|()| first.keep(&[writer(1)])).unwrap();
        assert_eq!(open("a").left_over(), [], "its process still runs");
        first.close();
        drop(first);
        assert_eq!(open("b").left_over(), []);
        assert_eq!(["a", "b"].map(|store| open(store).of_other_stores().len()), [0, 1]);
        assert_eq!(open("a").left_over(), [writer(1)], "and that one ended before it stored them");

        let next = open("a");
        assert_eq!(next.left_over(), [writer(1)]);
        next.clear_added();
        drop(next);
        assert_eq!(open("a").left_over(), []);
    }

    #[test]
    fn a_line_that_was_cut_short_costs_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let first = HeldCountsFiles::open(folder.path(), "a").unwrap();
        (1..=3).for_each(|id| first.add(&[writer(id)]).unwrap());
        let added = first.files().added.take().unwrap();
        added.file.set_len(added.length as u64 - 3).unwrap();
        drop((first, added));
        let next = HeldCountsFiles::open(folder.path(), "a").unwrap();
        assert_eq!(next.left_over(), [writer(1), writer(2)]);
    }
}
