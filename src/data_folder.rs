//! checkmate's folder among the user's data, with the default store and the held counts.

use std::fs::DirBuilder;
use std::io;
use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};

pub fn path() -> io::Result<PathBuf> {
    let unknown =
        |_| io::Error::other("there is no home folder: set HOME, or name a store with --store");
    Ok(choose_base_strategy().map_err(unknown)?.data_dir().join("checkmate"))
}

/// Creates a folder within it, or itself, for its owner alone.
pub fn create(inner: &str) -> io::Result<PathBuf> {
    let (folder, mut builder) = (path()?.join(inner), DirBuilder::new());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let named = |error| io::Error::other(format!("cannot create {}: {error}", folder.display()));
    builder.recursive(true).create(&folder).map_err(named)?;
    Ok(folder)
}
