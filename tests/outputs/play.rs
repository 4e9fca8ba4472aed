//! `play --pgn`.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::common::eventually;
use crate::{Folder, GAMES, signal, with_room};

const MATE: &str = r"printf 'f3\ne5\ng4\nQh4\n' | checkmate play --friend --pgn";

/// What `checkmate pgn` makes of each game of the file.
fn games(folder: &Folder, name: &str) -> Vec<Value> {
    folder.run(&format!("checkmate pgn --json {name}")).json_lines()
}

#[test]
fn a_game_is_written_when_the_terminal_closes_or_the_system_stops() {
    for name in ["INT", "HUP", "TERM", "QUIT"] {
        let folder = Folder::new();
        folder.write("screen", "");
        let mut shell = folder.shell("exec checkmate play --friend --pgn games.pgn > screen");
        let mut child = shell.stdin(Stdio::piped()).spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        keyboard.write_all(b"e4\n").unwrap();
        eventually("the move is played", || {
            folder.read("screen").contains("plays e4").then_some(())
        });
        signal(&child, name);
        assert!(child.wait().unwrap().success(), "{name}");
        let text = folder.read("games.pgn");
        assert!(text.starts_with(GAMES) && text.ends_with("\n1. e4 *\n\n"), "{name}: {text}");
    }
}

#[test]
fn on_a_full_disk_the_file_stays_whole_and_the_game_is_printed() {
    let folder = Folder::new();
    folder.write("club.pgn", format!("1. e4 {{{}}} *\n\n", "a".repeat(950)));
    let refused =
        folder.refuses(&with_room(1, &format!("{MATE} club.pgn")), "cannot write club.pgn");
    assert!(refused.stderr.contains("\n[Event ") && refused.stderr.contains("2. g4 Qh4# 0-1"));
}

#[test]
fn a_file_that_cannot_take_a_game_is_refused_before_the_game() {
    let folder = Folder::new();
    folder.write("packed.pgn", include_bytes!("../fixtures/packed/game.pgn.gz"));
    folder.write("archive.pgn", include_bytes!("../fixtures/packed/club.zip"));
    folder.write("settings.toml", "namespace = 'club'\n");
    for (rest, words) in [
        ("packed.pgn", "no plain PGN"),
        ("archive.pgn", "no plain PGN"),
        ("board.json", "no plain PGN"),
        ("new.pgn.gz", "plain text"),
        ("settings.toml --config settings.toml", "among the inputs"),
        ("games.pgn < games.pgn", "among the inputs"),
    ] {
        assert_eq!(folder.refuses(&format!("{MATE} {rest}"), words).stdout, "");
    }
}

#[test]
fn a_game_is_added_in_the_file_s_own_encoding() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let folder = Folder::new();
        let old =
            Vec::from_iter("\u{feff}[White \"Jürgen\"]\r\n1. e4 *".encode_utf16().flat_map(unit));
        folder.write("club.pgn", &old);
        folder.succeeds(&format!("{MATE} club.pgn"));
        assert!(fs::read(folder.path("club.pgn")).unwrap().starts_with(&old));
        let [first, second] = &games(&folder, "club.pgn")[..] else { panic!("two games") };
        assert!(first["tags"]["White"] == "Jürgen" && second["status"] == "checkmate");
    }
}

#[test]
fn a_game_is_not_glued_to_one_that_was_cut_short_anywhere() {
    let folder = Folder::new();
    let cut = "[Annotator \"Ann\"]\n[Site \"Here\"]\n\n1. d4 { Good. } d5 (1... f5) *\n";
    for end in (1..=cut.len()).step_by(2) {
        folder.write("club.pgn", format!("1. e4 *\n\n{}", &cut[..end]));
        folder.succeeds(&format!("{MATE} club.pgn"));
        let added = games(&folder, "club.pgn").pop().unwrap();
        assert!(
            added["status"] == "checkmate" && added["tags"]["Annotator"].is_null(),
            "{end}: {added}"
        );
    }
}
