//! Keeps the tables of endings in a folder, each as an LZ4 frame whose checksum shows any damage.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use checkmate_ports::outbound::table_cache::TableCache;
use etcetera::{BaseStrategy, choose_base_strategy};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use tempfile::NamedTempFile;

/// A folder of tables. Those that cannot be written there stay in memory, packed as they are.
pub struct FolderCache {
    folder: Option<PathBuf>,
    unwritten: Mutex<HashMap<String, Vec<u8>>>,
}

impl FolderCache {
    /// In `checkmate/endings` under the user's cache folder, which is made when it is first needed.
    pub fn of_user() -> Self {
        Self::new(choose_base_strategy().ok().map(|it| it.cache_dir().join("checkmate/endings")))
    }

    fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, unwritten: Mutex::default() }
    }

    fn unwritten(&self) -> MutexGuard<'_, HashMap<String, Vec<u8>>> {
        self.unwritten.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file gets its name only when it is whole, so any number of processes may share the folder.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = self.folder.as_ref().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let file = pack(name, bytes, NamedTempFile::new_in(folder)?)?;
        Ok(file.persist(folder.join(file_name(name))).map(drop)?)
    }
}

impl TableCache for FolderCache {
    fn load(&self, name: &str, size: usize) -> Option<Vec<u8>> {
        if let Some(frame) = self.unwritten().get(name) {
            return unpack(name, &frame[..], size);
        }
        unpack(name, File::open(self.folder.as_ref()?.join(file_name(name))).ok()?, size)
    }

    fn save(&self, name: &str, bytes: &[u8]) {
        if self.write(name, bytes).is_err()
            && let Ok(frame) = pack(name, bytes, Vec::new())
        {
            self.unwritten().insert(name.to_owned(), frame);
        }
    }
}

fn file_name(name: &str) -> String {
    format!("{name}.lz4")
}

/// The name goes in too, so that a table is not taken for another whose file it has replaced.
fn pack<W: Write>(name: &str, bytes: &[u8], frame: W) -> io::Result<W> {
    let info = FrameInfo::new().block_size(BlockSize::Max256KB).block_checksums(true);
    let mut encoder = FrameEncoder::with_frame_info(info, frame);
    encoder.write_all(bytes)?;
    encoder.write_all(name.as_bytes())?;
    Ok(encoder.finish()?)
}

fn unpack(name: &str, frame: impl Read, size: usize) -> Option<Vec<u8>> {
    let (mut decoder, mut bytes) = (FrameDecoder::new(frame), vec![0; size + name.len()]);
    decoder.read_exact(&mut bytes).ok()?;
    (bytes.split_off(size) == name.as_bytes()).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_cut_or_renamed_file_is_no_table() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, path) =
            (FolderCache::new(Some(folder.path().into())), folder.path().join("a.lz4"));
        let table = Vec::from_iter((0..4000_u32).map(|it| (it * it % 251) as u8));
        cache.save("a", &table);
        assert_eq!(cache.load("a", table.len()).as_ref(), Some(&table));
        let whole = fs::read(&path).unwrap();
        // The last four bytes only mark the end.
        for at in 0..whole.len() - 4 {
            let mut damaged = whole.clone();
            damaged[at] ^= 4;
            for spoiled in [&damaged, &whole[..at]] {
                fs::write(&path, spoiled).unwrap();
                assert_eq!(cache.load("a", table.len()), None, "byte {at}");
            }
        }
        fs::write(folder.path().join("b.lz4"), whole).unwrap();
        assert_eq!(cache.load("b", table.len()), None);
    }

    #[test]
    fn a_table_that_cannot_be_written_stays_in_memory() {
        let file = NamedTempFile::new().unwrap();
        let cache = FolderCache::new(Some(file.path().join("inside")));
        cache.save("a", b"scores");
        assert_eq!(cache.load("a", 6).unwrap(), b"scores");
    }
}
