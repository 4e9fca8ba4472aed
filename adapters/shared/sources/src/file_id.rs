//! Tells whether two names are those of one file.

use std::path::Path;

/// What a file is known by, under any of its names and links. Asking for it opens no file, so it
/// never waits for a named pipe.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId(Key);

/// The device and the inode.
#[cfg(unix)]
type Key = (u64, u64);
#[cfg(not(unix))]
type Key = std::path::PathBuf;

#[cfg(unix)]
impl FileId {
    /// That of the file or the folder at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::from_metadata)
    }

    /// That of the file behind standard input.
    pub fn of_stdin() -> Option<Self> {
        Self::of_stream(std::io::stdin())
    }

    /// That of the file behind standard output.
    pub fn of_stdout() -> Option<Self> {
        Self::of_stream(std::io::stdout())
    }

    fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let file = std::fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        file.metadata().ok().map(Self::from_metadata)
    }

    fn from_metadata(file: std::fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((file.dev(), file.ino()))
    }
}

#[cfg(not(unix))]
impl FileId {
    /// That of the file or the folder at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }

    /// This system does not tell.
    pub fn of_stdin() -> Option<Self> {
        None
    }

    /// This system does not tell.
    pub fn of_stdout() -> Option<Self> {
        None
    }
}
