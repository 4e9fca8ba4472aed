//! A file that has no name until it is whole, so that not even a kill leaves a part of it behind.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

pub(super) struct Draft {
    file: File,
    path: PathBuf,
    is_private: bool,
}

impl Draft {
    /// A draft of the file at `path`, on the same disk.
    pub fn new(path: &Path, is_private: bool) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        Ok(Self { file: tempfile::tempfile_in(folder_of(&path))?, path, is_private })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts it in its place in one step. If it `must_last`, it is on the disk before and after.
    pub fn publish(self, must_last: bool) -> io::Result<()> {
        let named = self.linked(must_last).or_else(|_| self.copied(must_last))?;
        named.persist(&self.path)?;
        if must_last {
            // Not every system can do this for a folder, and the file is whole either way.
            let _ = File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    /// The draft itself under a name, which it has only for the moment before it is renamed.
    #[cfg(target_os = "linux")]
    fn linked(&self, must_last: bool) -> io::Result<TempPath> {
        use rustix::fs::{AtFlags, CWD, linkat};
        use std::os::fd::AsRawFd;

        self.prepare(&self.file)?;
        if must_last {
            self.file.sync_all()?;
        }
        let handle = format!("/proc/self/fd/{}", self.file.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(Builder::new().make_in(folder_of(&self.path), link)?.into_temp_path())
    }

    #[cfg(not(target_os = "linux"))]
    fn linked(&self, _: bool) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// For a system or a disk that cannot give a name to a file that has none.
    fn copied(&self, must_last: bool) -> io::Result<TempPath> {
        let folder = folder_of(&self.path);
        let copy = match self.is_private {
            true => NamedTempFile::new_in(folder)?,
            false => Builder::new().make_in(folder, |name| File::create_new(name))?,
        };
        self.prepare(copy.as_file())?;
        self.file().rewind()?;
        io::copy(&mut self.file(), &mut copy.as_file())?;
        if must_last {
            copy.as_file().sync_all()?;
        }
        Ok(copy.into_temp_path())
    }

    /// Gives `file` the owner and the permissions of the file that it replaces.
    fn prepare(&self, file: &File) -> io::Result<()> {
        let old = fs::metadata(&self.path).ok();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
            // Only root may give a file away.
            let _ = old.as_ref().map(|old| fchown(file, Some(old.uid()), Some(old.gid())));
            if self.is_private {
                return file.set_permissions(PermissionsExt::from_mode(0o600));
            }
        }
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_copy_has_the_contents_and_the_permissions_that_a_link_would() {
        let folder = tempfile::tempdir().unwrap();
        let usual = folder.path().join("usual");
        fs::write(&usual, "").unwrap();
        let mode = |path: &Path| std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap());
        for (is_private, expected) in [(false, mode(&usual)), (true, 0o100600)] {
            let draft = Draft::new(&folder.path().join("new"), is_private).unwrap();
            draft.file().write_all(b"whole").unwrap();
            let copy = draft.copied(true).unwrap();
            assert_eq!((fs::read(&copy).unwrap(), mode(&copy)), (b"whole".to_vec(), expected));
        }
    }
}
