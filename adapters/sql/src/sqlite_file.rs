//! SQLite goes on writing to a file that has been deleted or replaced, and reports success.

use std::path::{Path, PathBuf};

use checkmate_ports::outbound::store::StoreError;
use checkmate_store_kit::format;

/// The file that the connections have open.
pub(crate) struct SqliteFile {
    path: PathBuf,
    identity: Option<(u64, u64)>,
}

impl SqliteFile {
    pub(crate) fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), identity: identity(path) }
    }

    /// Fails unless the path still leads to that file.
    pub(crate) fn check(&self) -> Result<(), StoreError> {
        if identity(&self.path) == self.identity { Ok(()) } else { Err(format::wiped()) }
    }
}

/// The file is not opened for this: closing it again would release SQLite's locks.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// Windows lets nobody delete a file that is open.
#[cfg(not(unix))]
fn identity(_: &Path) -> Option<(u64, u64)> {
    None
}
