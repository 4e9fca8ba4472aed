//! `checkmate store` on SQLite files. The stores' own suite tries the other databases.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::fields;
use crate::common::{self, Finished, Server};

const FIXTURE: &str = "tests/fixtures/backup-format-1.jsonl";

struct Folder(TempDir);

impl Folder {
    /// With the fixture in its store.
    fn filled() -> Self {
        let folder = Self(TempDir::new().unwrap());
        assert_eq!(folder.run(&["store", "import", FIXTURE]).code, 0);
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn url(&self) -> String {
        format!("sqlite://{}", self.path("games.db"))
    }

    fn run(&self, words: &[&str]) -> Finished {
        common::run(&[words, &["--store", &self.url()]].concat())
    }

    fn import(&self, backup: &str) -> Finished {
        common::run_with_input(&["store", "import", "--store", &self.url(), "-"], backup)
    }
}

fn fixture() -> String {
    fs::read_to_string(FIXTURE).unwrap().replace('\r', "")
}

/// The lines of `backup`, less what format 2 adds.
fn contents(backup: &str) -> Vec<Value> {
    let mut lines: Vec<Value> = backup.lines().skip(1).map(|line| line.parse().unwrap()).collect();
    for game in lines.iter_mut().filter_map(|line| line.get_mut("game")?.as_object_mut()) {
        game.remove("clock");
    }
    lines.pop();
    lines
}

/// `backup` with a last line that vouches for it.
fn resealed(backup: &str) -> String {
    let lines: Vec<_> = backup.lines().collect();
    let contents = &lines[1..lines.len() - 1];
    let count = |kind| contents.iter().filter(|line| line.starts_with(kind)).count();
    let crc32 = format!("{:08x}", crc32fast::hash(contents.concat().as_bytes()));
    let end = json!({"writers": count("{\"writer"), "games": count("{\"game"), "crc32": crc32});
    format!("{}\n{}", lines[..lines.len() - 1].join("\n"), json!({"end": end}))
}

#[test]
fn a_backup_in_format_1_is_imported_whole_and_only_once() {
    let folder = Folder::filled();
    let again = folder.import(&fixture());
    assert!(again.stdout.contains("0 added, 0 continued, 2 already there, 0 refused"), "{again:?}");
    assert_eq!(contents(&folder.run(&["store", "export"]).stdout), contents(&fixture()));

    let stats =
        |words: &[&str]| folder.run(&[&["stats", "--json"], words].concat()).json_lines().remove(0);
    assert_eq!(stats(&[])["win_distribution"]["white"], 111);
    assert_eq!(stats(&["--to", "2026-11-30"])["win_distribution"]["white"], 10);
    let december = stats(&["--from", "2026-12-01", "--to", "2026-12-31", "--by", "day"]);
    assert_eq!(
        fields(&december, "win_distribution/white days/0/day days/0/conquering_pieces/rook"),
        json!([100, "2026-12-01", 100])
    );
    let server = Server::start(&["--store", &folder.url()]);
    assert_eq!(
        server.get("/checkmate/stats?from=2026-12-01&to=2026-12-31&by=day").expect(200),
        december
    );
}

#[test]
fn a_cut_off_or_damaged_backup_imports_nothing() {
    let (folder, whole) = (Folder(TempDir::new().unwrap()), fixture());
    let cut = &whole[..whole.rfind("{\"end").unwrap()];
    for (backup, cause) in
        [(cut, "cut off"), (&whole.replace("e7e5", "e7e6"), "checksum"), ("", "empty")]
    {
        let refused = folder.import(backup);
        assert!(refused.code == 1 && refused.stderr.contains(cause), "{refused:?}");
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 0);
}

#[test]
fn a_different_game_under_the_same_id_is_refused_by_name() {
    let folder = Folder::filled();
    let refused = folder.import(&resealed(&fixture().replace("g2g4", "g2g3")));
    assert!(
        refused.code == 1 && refused.stderr.starts_with("foolsmate2345678: refused"),
        "{refused:?}"
    );
    assert_eq!(contents(&folder.run(&["store", "export"]).stdout), contents(&fixture()));
}

#[test]
fn an_export_replaces_a_backup_and_no_other_file() {
    let folder = Folder::filled();
    let backup = folder.path("backup.jsonl");
    for _ in 0..2 {
        assert_eq!(folder.run(&["store", "export", "--out", &backup]).code, 0);
    }
    let refused = folder.run(&["store", "export", "--out", &folder.path("games.db")]);
    assert!(refused.code == 1 && refused.stderr.contains("store"), "{refused:?}");

    let mistyped = format!("sqlite://{}", folder.path("gmaes.db"));
    assert_eq!(common::run(&["store", "export", "--store", &mistyped, "--out", &backup]).code, 1);
    let empty = folder.run(&["store", "export", "--namespace", "typo", "--out", &backup]);
    assert!(empty.code == 1 && empty.stderr.contains("nothing in the namespace"), "{empty:?}");

    let other = Folder(TempDir::new().unwrap());
    assert_eq!(other.run(&["detect", "examples/check.json"]).code, 0);
    let foreign = other.run(&["store", "export", "--out", &backup]);
    assert!(foreign.code == 1 && foreign.stderr.contains("another store"), "{foreign:?}");
    assert_eq!(contents(&fs::read_to_string(&backup).unwrap()), contents(&fixture()));
    // After a move, the new store continues the old one's backups.
    assert_eq!(other.run(&["store", "import", &backup]).code, 0);
    assert_eq!(other.run(&["store", "export", "--out", &backup]).code, 0);
    assert_eq!(common::run(&["store", "copy", "--from", &folder.url(), "--to", "memory"]).code, 2);
}

#[test]
fn a_game_from_a_newer_release_is_called_that_and_hides_no_other() {
    for (word, newer) in [("\"offered\"", "\"adjourned\""), ("\"chess960\"", "\"shogi\"")] {
        let folder = Folder(TempDir::new().unwrap());
        assert_eq!(folder.import(&resealed(&fixture().replace(word, newer))).code, 0);
        let listed = folder.run(&["games", "--json"]);
        assert_eq!((listed.code, listed.json_lines().len()), (1, 1));
        assert!(listed.stderr.contains("a newer release"), "{listed:?}");

        let server = Server::start(&["--store", &folder.url()]);
        let detail =
            server.get("/games/inplay2345678923").problem(503, "store_unavailable")["detail"]
                .to_string();
        assert!(detail.contains("upgrade checkmate") && !detail.contains("damaged"), "{detail}");
    }
}
