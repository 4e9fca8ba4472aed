//! `checkmate detect --store`: what has been answered has been counted.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use tempfile::TempDir;

use crate::common::{checkmate, eventually, file_with, run};

const MATE: &str = "R5k1/5ppp/8/8/8/8/8/6K1\n";

struct Store(TempDir);

impl Store {
    fn new() -> Self {
        let store = Self(TempDir::new().unwrap());
        assert_eq!(run(&["detect", "--store", &store.url(), "examples/check.json"]).code, 0);
        store
    }

    fn url(&self) -> String {
        format!("sqlite://{}/counts.db", self.0.path().display())
    }

    fn detect(&self, args: &[&str]) -> Child {
        let mut command = checkmate();
        command.args(["detect", "--store", &self.url()]).args(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn mates(&self) -> u64 {
        let totals = run(&["stats", "--json", "--store", &self.url()]).json_lines();
        totals[0]["win_distribution"]["white"].as_u64().unwrap()
    }
}

#[test]
fn a_kill_loses_no_board_that_a_pipe_has_had_its_answer_for() {
    let store = Store::new();
    let mut child = store.detect(&["--json"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for boards in [1, 1, 30] {
        child.stdin.as_mut().unwrap().write_all(MATE.repeat(boards).as_bytes()).unwrap();
        assert_eq!(answers.by_ref().take(boards).count(), boards);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(store.mates(), 32);
}

#[test]
fn a_kill_loses_no_answered_board_of_a_file() {
    let (store, file) = (Store::new(), file_with(MATE.repeat(50_000)));
    let mut child = store.detect(&["--json", file.path().to_str().unwrap()]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let before = answers.by_ref().take(1_000).count();
    child.kill().unwrap();
    let answered = (before + answers.count()) as u64;
    child.wait().unwrap();
    assert!(answered >= 1_000 && (answered..=50_000).contains(&store.mates()));
}

#[test]
fn a_lone_board_is_counted_while_its_drawing_waits_for_the_end_of_the_pipe() {
    let store = Store::new();
    let mut child = store.detect(&[]);
    child.stdin.as_mut().unwrap().write_all(MATE.as_bytes()).unwrap();
    eventually("the board is counted", || (store.mates() == 1).then_some(()));
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(store.mates(), 1);
}

#[test]
fn every_board_is_counted_when_the_reader_has_seen_enough() {
    let (store, file) = (Store::new(), file_with(MATE.repeat(50_000) + "nonsense"));
    let mut child = store.detect(&[file.path().to_str().unwrap()]);
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    drop(child.stderr.take());
    assert_eq!((child.wait().unwrap().code(), store.mates()), (Some(1), 50_000));
}

#[cfg(unix)]
#[test]
fn a_file_counts_once_however_often_it_is_named() {
    let (store, folder) = (Store::new(), TempDir::new().unwrap());
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(path("a.fen"), MATE).unwrap();
    std::fs::write(path("copy.fen"), MATE).unwrap();
    std::os::unix::fs::symlink("a.fen", path("link.fen")).unwrap();
    let names = [path("a.fen"), path("a.fen"), path("./a.fen"), path(""), path("")];
    let finished = store.detect(&names.each_ref().map(|it| &**it)).wait_with_output().unwrap();
    let warning = String::from_utf8(finished.stderr).unwrap();
    assert!(finished.status.success() && warning.contains("is read once"), "{warning}");
    assert_eq!(store.mates(), 2);
}
