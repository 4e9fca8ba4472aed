//! Which files of a folder, or of an archive, are read.

use std::collections::HashSet;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::file_id::FileId;
use super::zip_file::ZipFile;
use super::{Pending, cannot_open, compression, holds_nothing};

pub(super) fn files_in(folder: &Path, extensions: &[&str]) -> Vec<Pending> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    // Links can lead to one folder in more ways than could ever be walked.
    let mut entered = HashSet::new();
    let mut is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir() || FileId::of(entry.path()).is_none_or(|id| entered.insert(id))
    };
    let is_read = |entry: &DirEntry| {
        entry.file_type().is_file()
            && is_wanted(entry.path(), extensions)
            && !is_archive_of_others(entry.path(), extensions)
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files: Vec<Pending> = (entries.filter_entry(|it| is_visible(it) && is_new(it)))
        .filter_map(|entry| match entry {
            Ok(entry) => is_read(&entry).then(|| Pending::File(entry.into_path())),
            Err(error) => Some(Pending::Unreadable(
                error.path().unwrap_or(folder).into(),
                cannot_open(error.into()),
            )),
        })
        .collect();
    if files.is_empty() {
        files.push(Pending::Unreadable(folder.into(), holds_nothing("folder", extensions)));
    }
    files
}

/// An archive is read as a folder is.
pub(super) fn is_wanted_member(name: &str, extensions: &[&str]) -> bool {
    let is_hidden = |step: &str| step.starts_with('.') && !matches!(step, "." | "..");
    !name.split(['/', '\\']).any(is_hidden) && is_wanted(Path::new(name), extensions)
}

/// Whether it has one of `extensions` or none, compressed or not. An archive may hold anything.
fn is_wanted(path: &Path, extensions: &[&str]) -> bool {
    match path.file_stem() {
        _ if has_extension(path, &["zip", "7z", "rar", "tar", "tgz"]) => true,
        Some(stem) if has_extension(path, &compression::EXTENSIONS) => {
            is_wanted(Path::new(stem), extensions)
        }
        _ => path.extension().is_none() || has_extension(path, extensions),
    }
}

fn is_archive_of_others(path: &Path, extensions: &[&str]) -> bool {
    let members = || ZipFile::File(path.into()).members(|name| is_wanted_member(name, extensions));
    has_extension(path, &["zip"]) && members().is_ok_and(|wanted| wanted.is_empty())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}
