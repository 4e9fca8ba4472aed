use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{checkmate, file_with, run, run_with_input};

const MATE: &str = "R5k1/5ppp/8/8/8/8/8/6K1";
const QUIET: &str = "6k1/8/8/8/8/8/8/6K1";

fn statuses(input: impl AsRef<[u8]>) -> Vec<String> {
    let answers = run_with_input(&["detect", "--json"], input).json_lines();
    answers
        .iter()
        .map(|answer| answer.get("code").unwrap_or(&answer["status"]).as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn one_board_is_drawn_with_its_winner_and_attackers() {
    let finished = run(&["detect", "examples/scholars-mate.json"]);
    assert_eq!((finished.code, finished.stderr.as_str()), (0, ""));
    assert!(finished.stdout.contains("7  p  p  p  p  . [Q] p  p\n"), "{}", finished.stdout);
    assert!(
        finished.stdout.ends_with(
            "Checkmate. White wins: the black king on e8 is mated by the queen on f7.\n"
        )
    );
}

#[test]
fn every_form_of_a_collection_is_told_by_its_content() {
    let [mate, quiet] = [MATE, QUIET].map(|fen| format!("{{\"fen\": \"{fen}\"}}"));
    for text in [
        format!("{mate}\n\n{quiet}\n"),
        format!("{mate}{quiet}"),
        format!("// two\r[\r  {mate},\r  {quiet},\r]"),
        format!("[\"{MATE}\", \"{QUIET}\"]"),
        format!("# two\r\n{MATE} b - - 0 1\r\n{QUIET}"),
        format!("{MATE} b - - id \"one\";\n{QUIET} w - - bm Kf2; c0 \"x\";\n"),
    ] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        for bytes in [
            text.clone().into_bytes(),
            format!("\u{feff}{text}").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(statuses(bytes), ["checkmate", "active"], "{text}");
        }
    }
}

#[test]
fn a_bad_board_is_reported_with_its_source_and_the_run_goes_on() {
    let file = file_with(format!("{MATE}\n8/8/8/8/8/8/8/8\nnonsense\n{QUIET}\n"));
    let path = file.path().to_str().unwrap();
    let finished = run(&["detect", "--json", path, "no-such-file.json", "examples/check.json"]);
    let answers = finished.json_lines();
    let sources: Vec<_> =
        answers.iter().map(|answer| answer["source"].as_str().unwrap_or("")).collect();
    assert_eq!(sources[..4], [1, 2, 3, 4].map(|line| format!("{path}:{line}")));
    assert_eq!(sources[4..], ["no-such-file.json", "examples/check.json:1"]);
    assert_eq!(finished.code, 1);
    assert!(
        finished
            .stderr
            .contains("1 won by White, 0 won by Black, 2 no checkmate, 1 invalid, 2 unreadable"),
        "{}",
        finished.stderr
    );
}

#[test]
fn a_syntax_error_shows_its_line() {
    let finished = run_with_input(&["detect"], "\n{\n  \"pieces\": [1 2]\n}");
    assert_eq!(finished.code, 1);
    assert!(finished.stderr.contains("Line 3, column 15: Expected comma."), "{}", finished.stderr);
    assert!(
        finished.stderr.ends_with("     3 |   \"pieces\": [1 2]\n       |               ^\n"),
        "{}",
        finished.stderr
    );
}

#[test]
fn what_is_no_board_gets_one_clear_problem() {
    for (input, cause) in [
        (Vec::new(), "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0".to_vec(), "binary"),
        (format!("{{\"a\": {}", "[".repeat(100_000)).into_bytes(), "nesting"),
        (format!("{{\"id\": \"{}\"}}", "x".repeat(300_000)).into_bytes(), "256 KiB"),
        (b"[".to_vec(), "never closed"),
        (br#"{"peices": []}"#.to_vec(), r#"Should "peices" be "pieces"?"#),
        (
            br#"{"pieces": [{"type": "rock"}]}"#.to_vec(),
            r#"/pieces/0/type: "rock" is not a piece type. The nearest is "rook""#,
        ),
        (br#"{"pieces": [], "fen": "8/8/8/8/8/8/8/8"}"#.to_vec(), "not both"),
        (br#"{"fen": "8/8/8/8/8/8/8/8 w", "turn": "black"}"#.to_vec(), "contradicts"),
        (br#"{"pieces": [ // first {"type": "king"}]}"#.to_vec(), "no line ends"),
    ] {
        let finished = run_with_input(&["detect", "--json"], &input);
        let answers = finished.json_lines();
        assert_eq!((finished.code, answers.len()), (1, 1), "{cause}");
        assert!(answers[0]["detail"].as_str().unwrap().contains(cause), "{cause}: {}", answers[0]);
    }
}

#[test]
fn a_folder_is_read_at_any_depth_in_name_order() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("a")).unwrap();
    for (name, text) in
        [("a/deep.fen", MATE), ("b.EPD", QUIET), ("README.md", "prose"), (".hidden.json", "{")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let finished = run(&["detect", "--json", folder.path().to_str().unwrap()]);
    let mates: Vec<_> =
        finished.json_lines().iter().map(|answer| answer["checkmate"].as_bool()).collect();
    assert_eq!((finished.code, mates), (0, vec![Some(true), Some(false)]));
}

#[test]
fn a_pipe_is_answered_line_by_line_and_may_close_early() {
    let mut command = checkmate();
    let mut child = command
        .args(["detect", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(input, "{MATE}").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.starts_with("{\"checkmate\":true"), "{answer}");

    writeln!(input, "{MATE}").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn svg_draws_exactly_one_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mate.svg");
    assert_eq!(
        run(&[
            "detect",
            "--svg",
            path.to_str().unwrap(),
            "examples/check.json",
            "examples/stalemate.json"
        ])
        .code,
        2
    );
    assert!(!path.exists());
    assert_eq!(run(&["detect", "--svg", path.to_str().unwrap(), "--fen", MATE]).code, 0);
    assert!(fs::read_to_string(path).unwrap().contains("<svg"));
}

#[cfg(unix)]
#[test]
fn a_folder_that_many_links_lead_to_is_walked_once() {
    let root = tempfile::tempdir().unwrap();
    let level = |depth: u32| root.path().join(depth.to_string());
    (0..=30).for_each(|depth| fs::create_dir(level(depth)).unwrap());
    for (depth, name) in (0..30).flat_map(|depth| [(depth, "a"), (depth, "b")]) {
        std::os::unix::fs::symlink(level(depth + 1), level(depth).join(name)).unwrap();
    }
    fs::write(level(30).join("mate.fen"), MATE).unwrap();
    let finished = run(&["detect", "--json", level(0).to_str().unwrap()]);
    assert_eq!((finished.code, finished.json_lines().len()), (0, 1));
}
