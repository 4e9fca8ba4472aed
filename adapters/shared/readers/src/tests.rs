//! The quick path, the tolerant reader and the streams, held against each other on seeded texts.

use std::io::Read;

use checkmate_documents::problem::Problem;
use checkmate_domain::Color;
use checkmate_domain::variants::Variants;
use fastrand::Rng;

use crate::formats::json::quick;
use crate::{Format, MAX_QUESTION_BYTES, Question, Questions, Reading, read_json, read_one, text};

const ROLES: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

fn document(rng: &mut Rng) -> String {
    let space = rng.choice(["", " ", "\n  ", "\r\n\t"]).unwrap();
    let as_programs_write = rng.bool();
    let object = |rng: &mut Rng, mut members: Vec<(&str, String)>| {
        if as_programs_write && rng.u8(..10) > 0 {
            let members: Vec<_> =
                members.iter().map(|(key, value)| format!("\"{key}\":{space}{value}")).collect();
            return format!("{{{}}}", members.join(&format!(",{space}")));
        }
        rng.shuffle(&mut members);
        let members: Vec<_> =
            members.iter().map(|(key, value)| format!("{space}\"{key}\":{space}{value}")).collect();
        format!("{{{}{space}}}", members.join(","))
    };
    let color = |rng: &mut Rng| format!("{:?}", rng.choice(Color::ALL).unwrap().name());
    let pieces: Vec<_> = (0..rng.usize(1..8))
        .map(|_| {
            let row = if rng.bool() {
                rng.u8(1..=8).to_string()
            } else {
                format!("\"{}\"", rng.u8(1..=8))
            };
            let column = format!("\"{}\"", rng.char('a'..='h'));
            let position = object(rng, vec![("row", row), ("column", column)]);
            let members = vec![
                ("type", format!("{:?}", rng.choice(ROLES).unwrap())),
                ("position", position),
                ("color", color(rng)),
            ];
            object(rng, members)
        })
        .collect();
    let mut members = match rng.u8(..5) {
        0 => vec![("fen", "\"4k3/8/8/8/8/8/8/R3K3\"".to_owned())],
        _ => vec![("pieces", format!("[{}]", pieces.join(",")))],
    };
    members.extend(rng.bool().then(|| ("turn", color(rng))));
    members.extend(rng.bool().then(|| ("id", "\"é } {\"".to_owned())));
    object(rng, members)
}

fn damaged(rng: &mut Rng) -> Vec<u8> {
    let document = document(rng);
    damage(document.into_bytes(), rng)
}

fn damage(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        let byte = if rng.u8(..4) == 0 {
            rng.u8(..)
        } else {
            rng.choice(*b"{}[],:\"/*\\\n\r 0189aAhi.-e#;|&!").unwrap()
        };
        match rng.u8(..3) {
            0 => bytes[at] = byte,
            1 => bytes.insert(at, byte),
            _ => drop(bytes.remove(at)),
        }
    }
    bytes
}

fn tolerantly(bytes: &[u8]) -> Result<String, Problem> {
    read_json(&text::decode(bytes)?).map(|question| shown(&question))
}

fn shown(question: &Question) -> String {
    format!("{question:?}")
}

/// A source that gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.1.usize(1..9).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

fn entries(source: impl Read + Send) -> Vec<(usize, Result<String, Problem>)> {
    let read = Questions::new(source, Reading::USUAL);
    read.map(|entry| (entry.line, entry.question.map(|question| shown(&question)))).collect()
}

#[test]
fn plain_documents_take_the_quick_path_and_read_the_same() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2_000 {
        let text = document(&mut rng);
        let (question, length) = quick::read(text.as_bytes()).expect(&text);
        assert_eq!(
            (Ok(shown(&question)), length),
            (tolerantly(text.as_bytes()), text.len()),
            "{text}"
        );
    }
}

#[test]
fn the_quick_path_accepts_nothing_that_the_tolerant_reader_reads_otherwise() {
    let (mut rng, mut accepted) = (Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let bytes = damaged(&mut rng);
        let Some((question, length)) = quick::read(&bytes) else { continue };
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(Ok(shown(&question)), tolerantly(&bytes[..length]), "{text}");
        accepted += 1;
    }
    assert!(accepted > 100, "only {accepted} damaged documents reached the quick path");
}

#[test]
fn a_stream_reads_each_board_as_if_it_stood_alone() {
    let mut rng = Rng::with_seed(3);
    for (open, separator, close) in
        [("", "\n", ""), ("", "", ""), ("[", ",", "]"), ("// all\r[", ", /* } */\r", ",]")]
    {
        let documents: Vec<_> = (0..200).map(|_| document(&mut rng)).collect();
        let text = format!("{open}{}{close}", documents.join(separator));
        let boards: Vec<_> = entries(Trickle(text.as_bytes(), rng.fork()))
            .into_iter()
            .map(|(_, board)| board)
            .collect();
        assert_eq!(
            boards,
            documents.iter().map(|text| tolerantly(text.as_bytes())).collect::<Vec<_>>()
        );
    }
}

#[test]
fn damaged_streams_read_the_same_however_they_arrive() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..1_000 {
        let mut bytes = [damaged(&mut rng), damaged(&mut rng), damaged(&mut rng)].join(&b'\n');
        bytes.retain(|&byte| byte != 0);
        assert_eq!(
            entries(Trickle(&bytes, rng.fork())),
            entries(&bytes[..]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_line_cut_short_anywhere_costs_only_itself() {
    let line = r#"{"pieces": [{"type": "king", "position": {"row": 1, "column": "e"}, "color": "white"}]}"#;
    for cut in 1..line.len() {
        let text = format!("{}\n{line}\n", &line[..cut]);
        let read: Vec<_> = entries(text.as_bytes())
            .into_iter()
            .map(|(line, board)| (line, board.is_ok()))
            .collect();
        assert_eq!(read, [(1, false), (2, true)], "{text}");
    }
}

#[test]
fn an_oversized_board_is_refused_and_the_next_is_read() {
    for oversized in [
        format!("{{\"id\": \"{}\"}}", "x".repeat(3 * MAX_QUESTION_BYTES)),
        "8/".repeat(MAX_QUESTION_BYTES),
    ] {
        let read = entries(format!("{oversized}\nk7/8/K7/8/8/8/8/8\n").as_bytes());
        assert_eq!(read.len(), 2);
        assert_eq!(read[0].1.as_ref().unwrap_err().code, "too_large");
        assert!(matches!(read[1], (2, Ok(_))));
    }
}

const MATE: &str = "R6k/8/7K/8/8/8/8/8";

/// For each entry, `ok` or its problem.
fn outcomes(text: &str) -> Vec<String> {
    let outcome = |(_, board): (_, Result<_, Problem>)| {
        board.map_or_else(|it| it.detail.clone(), |_| "ok".into())
    };
    entries(text.replace("MATE", MATE).as_bytes()).into_iter().map(outcome).collect()
}

#[test]
fn no_board_is_lost_without_a_word() {
    for (text, cause) in [
        (r#"{"fen": "MATE"} // one{"fen": "MATE"}"#, "no line ends"),
        (r#"[{"fen": "MATE"}, // one{"fen": "MATE"}]"#, "no line ends"),
        ("# puzzlesMATE b - - dm 1;", "no line ends"),
        ("MATE b - - dm 1; id \"a\";MATE b - - dm 1;", "several positions"),
        ("MATE b - - 0 1 MATE b - - 0 1", "several positions"),
        ("MATE\n/* open\nMATE\n", "Line 2, column 1: This comment is never closed"),
        ("MATE\n/*/", "never closed"),
    ] {
        assert!(outcomes(text).last().unwrap().contains(cause), "{text}: {:?}", outcomes(text));
    }
    for text in [r#"{"fen": "MATE"} // done"#, "MATE\n// MATE", "MATE b - - c0 \"MATE\"; /**/"] {
        assert_eq!(outcomes(text), ["ok"], "{text}");
    }
}

#[test]
fn an_indented_board_that_is_never_closed_costs_only_itself() {
    let read =
        outcomes("[\n  {\"fen\": \"MATE\",\n  {\"fen\": \"MATE\"},\n  {\"fen\": \"MATE\"}\n]");
    assert_eq!(read.iter().map(|outcome| outcome == "ok").collect::<Vec<_>>(), [false, true, true]);
    let nested = "[\n  {\"fen\": \"MATE\", \"before\": [\n    {\"fen\": \"MATE\"}\n  ]}\n]";
    assert_eq!(outcomes(nested), ["ok"]);
}

#[test]
fn a_fen_in_a_json_string_may_have_escapes() {
    assert_eq!(outcomes(&format!("[\"{}\"]", MATE.replace('/', "\\/"))), ["ok"]);
}

#[test]
fn utf_16_without_its_zero_bytes_is_explained() {
    let problem = read_one(b"\xff\xfe{\"fen\"", &Reading::USUAL).unwrap_err();
    assert_eq!(problem.reason.as_deref(), Some("stripped"));
}

#[test]
fn a_line_that_a_failure_cuts_short_is_not_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("the disk is gone"))
        }
    }
    for head in ["", "fen,id\n"] {
        let text = format!("{head}{MATE} b\n{MATE}");
        let read = entries(text.as_bytes().chain(Broken));
        assert!(
            matches!(&read[..], [(_, Ok(_)), (_, Err(it))] if it.detail.contains("disk")),
            "{read:?}"
        );
    }
}

/// The fuzzer's seeds, with the format of each.
const SAMPLES: [(Format, &str); 7] = [
    (Format::Json, include_str!("../../../../fuzz/seeds/board/collection")),
    (Format::Fen, include_str!("../../../../fuzz/seeds/board/operations")),
    (Format::Table, include_str!("../../../../fuzz/seeds/board/table")),
    (Format::Pgn, include_str!("../../../../fuzz/seeds/board/games")),
    (Format::Popeye, include_str!("../../../../fuzz/seeds/board/popeye")),
    (Format::Popeye, include_str!("../../../../fuzz/seeds/board/popeye-german")),
    (Format::Olive, include_str!("../../../../fuzz/seeds/board/olive")),
];

#[test]
fn every_format_survives_damage_and_reads_the_same_however_it_arrives() {
    let (mut rng, variants) = (Rng::with_seed(5), Variants::built_in());
    for (format, sample) in SAMPLES {
        let whole = Questions::new(sample.as_bytes(), Reading::USUAL);
        assert_eq!(whole.format(), Some(format), "{sample}");
        let read = Vec::from_iter(whole.map(|entry| entry.question.map(drop)));
        assert_eq!(read, [Ok(()), Ok(())], "{sample}");
        for _ in 0..300 {
            let bytes = damage(sample.into(), &mut rng);
            let text = String::from_utf8_lossy(&bytes);
            assert_eq!(entries(Trickle(&bytes, rng.fork())), entries(&bytes[..]), "{text}");
            let forced =
                Questions::new(&bytes[..], Reading { format: Some(format), ..Reading::USUAL });
            for question in forced.flat_map(|entry| entry.question) {
                let _ = question.clone().into_setup();
                let _ = question.into_problem(Some(1)).map(|(it, _)| it.start.game(&variants));
            }
        }
    }
}
