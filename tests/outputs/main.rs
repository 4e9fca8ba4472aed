//! What the commands write: no file is destroyed, no terminal is commanded, and memory stays small.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod files;
#[cfg(target_os = "linux")]
mod memory;
mod play;
#[cfg(target_os = "linux")]
mod terminal;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};

use tempfile::TempDir;

use crate::common::{BINARY, Finished, finish, isolated};

const GAMES: &str = include_str!("../../examples/games.pgn");
const BOARD: &str = include_str!("../../examples/scholars-mate.json");

/// A folder with `games.pgn` and `board.json`, and a shell in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("games.pgn", GAMES);
        folder.write("board.json", BOARD);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The bytes of each of its files, hidden ones too.
    fn files(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    fn shell(&self, script: &str) -> Command {
        let programs = PathBuf::from(BINARY).with_file_name("");
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut shell = isolated("bash");
        shell.args(["-c", script]).env("PATH", path).current_dir(&self.0);
        shell
    }

    fn run(&self, script: &str) -> Finished {
        finish(&mut self.shell(script), b"")
    }

    #[track_caller]
    fn succeeds(&self, script: &str) -> Finished {
        let finished = self.run(script);
        assert_eq!(finished.code, 0, "{script}: {finished:?}");
        finished
    }

    /// The script fails with these words, and no file changes, appears or goes.
    #[track_caller]
    fn refuses(&self, script: &str, words: &str) -> Finished {
        let (before, finished) = (self.files(), self.run(script));
        assert!(finished.code != 0 && finished.stderr.contains(words), "{script}: {finished:?}");
        assert!(self.files() == before, "{script} has changed the folder");
        finished
    }
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(isolated("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Makes the disk full for a file of more than `kibibytes`.
fn with_room(kibibytes: u32, script: &str) -> String {
    format!("trap '' XFSZ; ulimit -f {kibibytes}; {script}")
}
