//! Small inputs that once took a gigabyte.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, io, thread};

use crate::Folder;

/// About twice the most that any of these takes.
const MOST_KIB: u64 = 300 << 10;
const ROOK_MATES: &str = "[FEN \"7k/8/6K1/8/8/8/8/R7 w\"]\n\n";

/// Runs it on two cores while its peak of memory is watched. Gives its status, the length of its
/// output, and its standard error.
#[track_caller]
fn run_small(folder: &Folder, command: &str) -> (i32, u64, String) {
    let mut shell = folder.shell(&format!("exec checkmate {command} 2> errors"));
    let mut child = shell.env("RAYON_NUM_THREADS", "2").stdout(Stdio::piped()).spawn().unwrap();
    let mut out = child.stdout.take().unwrap();
    let length = thread::spawn(move || io::copy(&mut out, &mut io::sink()).unwrap());
    let (status_file, mut peak) = (format!("/proc/{}/status", child.id()), 0);
    let status = loop {
        let text = fs::read_to_string(&status_file).unwrap();
        let line = text.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = line.map_or(peak, |kib| kib.trim().parse().unwrap());
        if peak > MOST_KIB {
            child.kill().unwrap();
        }
        match child.try_wait().unwrap() {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(2)),
        }
    };
    assert!((1..=MOST_KIB).contains(&peak), "{command} has taken {peak} KiB");
    (status.code().unwrap(), length.join().unwrap(), folder.read("errors"))
}

/// A megabyte of them.
fn large_tags() -> String {
    (0..250).map(|number| format!("[T{number} \"{}\"]\n", "x".repeat(4_000))).collect()
}

/// A zip archive that stores each of `files` as it is.
fn zip(files: &[(String, &[u8])]) -> Vec<u8> {
    let (mut archive, mut index) = (Vec::new(), Vec::new());
    for (name, contents) in files {
        let (crc, size) =
            (crc32fast::hash(contents).to_le_bytes(), (contents.len() as u32).to_le_bytes());
        let name_length = (name.len() as u32).to_le_bytes();
        let header =
            [&[20, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &crc, &size, &size, &name_length].concat();
        let offset = (archive.len() as u32).to_le_bytes();
        index.extend(
            [&b"PK\x01\x02\x14\0"[..], &header, &[0; 10], &offset, name.as_bytes()].concat(),
        );
        archive.extend([b"PK\x03\x04", &header[..], name.as_bytes(), contents].concat());
    }
    let [count, size, start, end] =
        [files.len(), index.len(), archive.len(), archive.len() + index.len()]
            .map(|it| (it as u64).to_le_bytes());
    let zip64 =
        [&b"PK\x06\x06\x2c\0\0\0\0\0\0\0\x2d\0\x2d\0"[..], &[0; 8], &count, &count, &size, &start];
    let locator = [&b"PK\x06\x07\0\0\0\0"[..], &end, &[1, 0, 0, 0]];
    let last = [&b"PK\x05\x06\0\0\0\0"[..], &[0xff; 12], &[0, 0]];
    [archive, index, zip64.concat(), locator.concat(), last.concat()].concat()
}

#[test]
fn a_game_s_tags_are_not_held_for_each_of_its_puzzles() {
    let folder = Folder::new();
    let game =
        |rounds| [&large_tags(), ROOK_MATES, &"Rb1 Kg8 Ra1 Kh8 ".repeat(rounds), "*"].concat();
    folder.write("long.pgn", game(5_000));
    let (code, length, summary) = run_small(&folder, "puzzles --json long.pgn");
    assert!(code == 0 && length < 5 << 20 && summary.contains("2 puzzles"), "{summary}");

    folder.write("short.pgn", game(200));
    let (code, length, summary) = run_small(&folder, "puzzles --json --max-moves 1 short.pgn");
    assert!(code == 0 && length > 400_000_000 && summary.contains("401 puzzles"), "{summary}");
}

#[test]
fn two_million_variations_are_written_without_a_tree() {
    let folder = Folder::new();
    folder.write("wide.pgn", format!("1. e4 {} *", "(d4)".repeat(2_000_000)));
    assert_eq!(run_small(&folder, "pgn --out out.pgn wide.pgn").0, 0);
    assert_eq!(folder.read("out.pgn").matches("d4").count(), 2_000_000);
}

#[test]
fn a_long_name_in_an_archive_is_not_held_for_each_game_or_file() {
    let (folder, name) = (Folder::new(), "n".repeat(60_000));
    folder.write(
        "games.zip",
        zip(&[(format!("{name}.pgn"), "1. e4 *\n".repeat(100_000).as_bytes())]),
    );
    let inner = zip(&Vec::from_iter((0..10_000).map(|n| (format!("{n}.pgn"), &b"1. e4 *"[..]))));
    folder.write("files.zip", zip(&[(format!("{name}.zip"), &inner)]));
    for (command, counted) in [
        ("pgn games.zip", "100000 games"),
        ("detect --json games.zip", "100000 boards"),
        ("pgn files.zip", "10000 games"),
    ] {
        let (code, length, summary) = run_small(&folder, command);
        assert!(code == 0 && length < 100 << 20 && summary.starts_with(counted), "{summary:.300}");
    }
}

#[test]
fn an_archive_of_too_many_files_is_refused_before_its_index_is_held() {
    let folder = Folder::new();
    folder
        .write("many.zip", zip(&Vec::from_iter((0..100_001).map(|_| ("a".to_owned(), &b""[..])))));
    let (code, _, errors) = run_small(&folder, "pgn many.zip");
    assert!(code == 1 && errors.contains("may hold 100000 files"), "{errors:.300}");
}

#[test]
fn a_batch_of_boards_is_short_if_their_tags_are_long() {
    let folder = Folder::new();
    folder.write("game.pgn", large_tags() + "\n1. e4 *\n\n");
    let (code, _, summary) =
        run_small(&folder, "detect <(for i in $(seq 400); do cat game.pgn; done)");
    assert!(code == 0 && summary.starts_with("400 boards"), "{summary}");
}
