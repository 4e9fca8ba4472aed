//! `checkmate play`.

use std::io::Write;
use std::process::Stdio;

use crate::common::{checkmate, eventually, file_with, run, run_with_input};

#[track_caller]
fn shows(args: &[&str], typed: &str, expected: &[&str]) {
    let played = run_with_input(&[&["play"], args].concat(), typed);
    assert_eq!(played.code, 0, "{played:?}");
    let mut rest = played.stdout.as_str();
    for text in expected {
        let found = rest.split_once(text);
        rest = found.unwrap_or_else(|| panic!("no {text:?} in its place in:\n{}", played.stdout)).1;
    }
}

#[test]
fn friends_play_to_mate_and_the_game_is_added_to_a_file() {
    let record = file_with("1. e4 *\n\n");
    shows(
        &["--friend", "--pgn", record.path().to_str().unwrap()],
        "\u{feff}f3\r\n\r\nKe7\r\ne6\r\nUNDO\r\ne5\r\ng4\r\nQh4",
        &[
            "White plays f3.",
            "1. Black> Ke7",
            "Taken back.",
            "Qh4#",
            "0-1: Black wins by checkmate.",
        ],
    );
    let text = std::fs::read_to_string(record.path()).unwrap();
    assert!(text.starts_with("1. e4 *") && text.contains("1. f3 e5 2. g4 Qh4# 0-1"), "{text}");
}

#[test]
fn a_friend_is_asked_about_a_draw() {
    let typed = "e4\ne5\ndraw\nn\ndraw\ny\n";
    shows(&["--friend"], typed, &["Black declines the draw.", "1/2-1/2: a draw by agreement."]);
}

#[test]
fn the_engine_moves_first_when_the_player_is_black() {
    shows(
        &["--color", "black", "--level", "1"],
        "help\nmoves\ndraw\nresign\n",
        &[
            "White plays",
            "claim [MOVE]",
            "Nf6",
            "White declines",
            "1-0: White wins by resignation.",
        ],
    );
}

#[test]
fn a_flag_falls_while_the_player_thinks() {
    let mut command = checkmate();
    command.args(["play", "--friend", "--time-control", "0.2s"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"e4\ne5\n").unwrap();
    eventually("the game ends", || child.try_wait().unwrap());
    let shown = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(shown.contains("0-1: Black wins on time."), "{shown}");
}

#[test]
fn wrong_usage_is_explained() {
    for (args, word) in [
        (["--level", "9"], "1 to 8"),
        (["--engine", "stockfish"], "no engine"),
        (["--time-control", "soon"], "5m+3s"),
        (["--time-control", "90+30"], "90m+30s for minutes"),
        (["--friend", "--level=2"], "cannot be used with"),
    ] {
        let ended = run(&[&["play"], &args[..]].concat());
        assert!(ended.code == 2 && ended.stderr.contains(word), "{ended:?}");
    }
}

#[test]
fn a_time_control_with_its_time_before_its_moves_gets_a_warning() {
    shows(&["--friend", "--time-control", "5400/40+30"], "", &["warning:", "The moves come first"]);
}
