//! Compressed files and archives.

use std::fs;

use crate::common::run;
use crate::{answer, answers, assert_refused};

const FOLDER: &str = "tests/fixtures/packed";

fn packed(name: &str) -> Vec<u8> {
    fs::read(format!("{}/{FOLDER}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_folder_s_packed_files_are_read_or_reported() {
    let finished = run(&["pgn", "--json", FOLDER]);
    let expected = [
        ("club.zip/round/three.pgn:1", "checkmate"),
        ("club.zip/round/three.pgn:6", "checkmate"),
        ("club.zip/round/three.pgn:11", "checkmate"),
        ("club.zip/game.pgn.gz:1", "checkmate"),
        ("four-times.gz", "at most 3 times"),
        ("game.pgn.bz2:1", "checkmate"),
        ("game.pgn.gz:1", "checkmate"),
        ("game.pgn.xz", "Unpack it first"),
        ("game.pgn.zst:1", "checkmate"),
        ("locked.zip/game.pgn", "password"),
    ];
    assert_eq!((finished.code, finished.json_lines().len()), (1, expected.len()), "{finished:?}");
    for (line, (source, words)) in finished.json_lines().iter().zip(expected) {
        assert_eq!(line["source"], format!("{FOLDER}/{source}"));
        assert!(
            line.get("detail").unwrap_or(&line["status"]).as_str().unwrap().contains(words),
            "{line}"
        );
    }
}

#[test]
fn every_command_reads_an_archive_from_a_file_or_a_pipe() {
    let path = format!("{FOLDER}/club.zip");
    for command in ["detect", "solve", "winnability"] {
        for read in [answers(&[command, &path], ""), answers(&[command], packed("club.zip"))] {
            assert_eq!(read.len(), 5, "four games and a position");
            assert_eq!(read[4]["fen"], "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1", "{command}");
        }
    }
    assert_refused(&answer(&["pgn"], packed("notes.zip")), "holds no .pgn file");
    let endless = [packed("club.zip"), vec![0; 64 << 20]].concat();
    assert_refused(&answer(&["pgn"], endless), "64 MiB");
}

#[test]
fn streams_joined_end_to_end_are_read_to_the_last() {
    let skipped_frame = b"\x50\x2a\x4d\x18\x04\0\0\0four".to_vec();
    let as_pzstd_writes = [skipped_frame, packed("game.pgn.zst")].concat();
    for stream in [packed("game.pgn.gz"), packed("game.pgn.bz2"), as_pzstd_writes] {
        let games = answers(&["pgn"], stream.repeat(3));
        assert_eq!(Vec::from_iter(games.iter().map(|game| &game["ply"])), [4, 4, 4]);
    }
}

#[test]
fn damage_is_reported_and_the_games_before_it_are_kept() {
    for name in ["game.pgn.gz", "game.pgn.bz2", "game.pgn.zst"] {
        let whole = packed(name);
        let mut wrong_sum = whole.clone();
        wrong_sum[whole.len() - 2] ^= 0xff;
        for damaged in [&whole[..whole.len() / 2], &wrong_sum] {
            let lines = answers(&["pgn"], [&whole, damaged].concat());
            assert_eq!(lines[0]["status"], "checkmate", "{name}");
            assert_refused(lines.last().unwrap(), "cannot be read to its end");
        }
    }
    let mut archive = packed("club.zip");
    assert_refused(&answer(&["pgn"], &archive[..200]), "damaged or cut short");
    // In the index a file's sum stands 30 bytes before its name.
    let name = archive.windows(8).rposition(|bytes| bytes == b"mate.fen").unwrap();
    archive[name - 30] ^= 1;
    assert_refused(answers(&["detect"], archive).last().unwrap(), "damaged");
}

#[test]
fn zeros_may_pad_a_stream_but_nothing_else_may() {
    for stream in [packed("game.pgn.gz"), packed("game.pgn.bz2")] {
        for zeros in [1, 512, 200_000] {
            let games = answers(&["pgn"], [stream.clone(), vec![0; zeros]].concat().repeat(2));
            assert_eq!(Vec::from_iter(games.iter().map(|game| &game["ply"])), [4, 4]);
        }
        let lines = answers(&["pgn"], [&stream[..], b"\0\0\0 1. e4 e5 2. Nf3 *"].concat());
        assert_refused(lines.last().unwrap(), "cannot be read to its end");
    }
}

#[test]
fn every_file_of_an_archive_is_read_under_its_own_name() {
    let games = answers(&["pgn"], include_bytes!("../fixtures/names.zip"));
    let found = games.iter().map(|game| format!("{} {}", game["source"], game["ply"]));
    let names = ["twice", "twice", "Таль", "Żółć", "Réti", "Šahović", "renamed"];
    let expected = (1..).zip(names).map(|(ply, name)| format!("\"stdin/{name}.pgn:1\" {ply}"));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
}
