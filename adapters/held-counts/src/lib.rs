//! Keeps the counts that a store has not confirmed in a file, for the next start to store.
//!
//! Each process has a file of its own, and holds its lock. So a file that can be locked was left by
//! a process that has ended. A line is a writer's id, its day, and counts such as `white=3`.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use checkmate_domain::tally::{Counter, Tally};
use checkmate_ports::outbound::backup::WriterRecord;
use checkmate_ports::outbound::held_counts::HeldCounts;
use sha2::{Digest, Sha256};

/// A file is filled to this size at once, so that it can still be written when the disk is full.
const RESERVED_BYTES: usize = 1024;
const EXTENSION: &str = "counts";

/// This process's file.
pub struct HeldCountsFile {
    path: PathBuf,
    left_over: Vec<WriterRecord>,
    files: Mutex<Files>,
}

struct Files {
    own: File,
    length: usize,
    has_counts: bool,
    /// Those of earlier processes, locked until their counts are in ours or in the store.
    adopted: Vec<(PathBuf, File)>,
}

impl HeldCountsFile {
    /// Starts a file in `folder`, and adopts those that were left there for the same `store`.
    pub fn open(folder: &Path, store: &str) -> io::Result<Self> {
        let prefix = format!("{}-", hex::encode(&Sha256::digest(store)[..16]));
        let (mut adopted, mut left_over) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder)? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            if name.to_string_lossy().starts_with(&prefix)
                && path.extension().is_some_and(|extension| extension == EXTENSION)
                && let Some((file, writers)) = adopt(&path)
            {
                left_over.extend(writers);
                adopted.push((path, file));
            }
        }
        // It gets its extension once it is locked, so that nobody adopts it.
        let mut own = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder)?;
        own.as_file().lock()?;
        own.write_all(&[b'\n'; RESERVED_BYTES])?;
        let path = own.path().with_extension(EXTENSION);
        let own = own.persist_noclobber(&path)?;
        let files = Files { own, length: RESERVED_BYTES, has_counts: false, adopted };
        Ok(Self { path, left_over, files: files.into() })
    }

    /// Removes the file, unless it has counts.
    pub fn close(&self) {
        if !self.files.lock().unwrap_or_else(PoisonError::into_inner).has_counts {
            // The next start removes an empty file too.
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl HeldCounts for HeldCountsFile {
    fn left_over(&self) -> Vec<WriterRecord> {
        self.left_over.clone()
    }

    fn keep(&self, writers: &[WriterRecord]) -> io::Result<()> {
        let files = &mut *self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let mut text = writers.iter().map(line).collect::<String>().into_bytes();
        // One write over the old text, which a kill cannot cut short.
        files.length = files.length.max(text.len());
        text.resize(files.length, b'\n');
        files.own.rewind().and_then(|()| files.own.write_all(&text))?;
        files.has_counts = !writers.is_empty();
        // One that stays is only stored again.
        files.adopted.drain(..).for_each(|(path, _lock)| _ = fs::remove_file(path));
        Ok(())
    }
}

/// A file that is in use, or that cannot be read, is left alone.
fn adopt(path: &Path) -> Option<(File, Vec<WriterRecord>)> {
    let (mut file, mut text) = (File::open(path).ok()?, String::new());
    file.try_lock().ok()?;
    file.read_to_string(&mut text).ok()?;
    let writers =
        text.lines().filter(|line| !line.is_empty()).map(writer).collect::<Option<_>>()?;
    Some((file, writers))
}

fn line(WriterRecord { id, day, totals }: &WriterRecord) -> String {
    let counts = totals.iter().filter(|&(_, count)| count > 0);
    let counts: String = counts.map(|(counter, n)| format!(" {}={n}", counter.key())).collect();
    format!("{id} {}{counts}\n", day.map_or("-".into(), |day| day.to_string()))
}

fn writer(line: &str) -> Option<WriterRecord> {
    let mut words = line.split(' ');
    let (id, day, mut totals) =
        (words.next()?.parse().ok()?, words.next()?.parse().ok(), Tally::default());
    for word in words {
        let (key, count) = word.split_once('=')?;
        totals[Counter::from_key(key)?] = count.parse().ok()?;
    }
    Some(WriterRecord { id, day, totals })
}

#[cfg(test)]
mod tests {
    use checkmate_ports::outbound::statistics::WriterId;

    use super::*;

    #[test]
    fn counts_pass_to_the_next_process_on_their_own_store_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let open = |store| HeldCountsFile::open(folder.path(), store).unwrap();
        let mut totals = Tally::default();
        totals[Counter::Queen] = 7;
        let writer = WriterRecord { id: WriterId(42), day: "2026-12-25".parse().ok(), totals };

        let first = open("a");
        first.keep(&[writer; 40]).and_then(|()| first.keep(&[writer])).unwrap();
        assert_eq!(open("a").left_over(), [], "its process still runs");
        first.close();
        drop(first);
        assert_eq!(open("b").left_over(), []);
        assert_eq!(open("a").left_over(), [writer], "and that one ended before it stored them");

        let next = open("a");
        assert_eq!(next.left_over(), [writer]);
        next.keep(&[]).unwrap();
        drop(next);
        assert_eq!(open("a").left_over(), []);
    }
}
