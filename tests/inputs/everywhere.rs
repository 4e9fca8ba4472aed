//! One random question, written in every format, gets one answer from every command and route.

use std::io::Write;
use std::process::Stdio;

use checkmate_domain::variants::Variants;
use checkmate_domain::{AnyGame, Color, Role};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::answers;
use crate::common::{Server, checkmate};

/// Starts with few pieces, in which castling, en passant and mates are near.
const STARTS: [&str; 4] = [
    "r3k2r/1p4p1/8/2P4P/2p5/8/1P4P1/R3K2R w KQkq - 0 1",
    "6k1/5ppp/8/6N1/8/8/r4PPP/1R2K2R w K - 0 1",
    "7k/8/5K2/8/8/8/8/5QR1 b - - 0 1",
    "4k2r/8/8/3n4/8/8/3Q4/R3K3 b Qk - 0 1",
];
const SHUFFLED: &str = "1r4kr/1p6/8/8/8/8/6P1/1R4KR w KQkq - 0 1";

#[derive(Debug)]
struct Question {
    id: String,
    variant: &'static str,
    /// A FEN without its counters, or the placement alone.
    fen: String,
    moves: Vec<String>,
    stipulation: &'static str,
    /// The pieces of a bare diagram: side, letter and square.
    pieces: Option<Vec<(Color, char, String)>>,
}

fn play_some(game: &mut dyn AnyGame, most: usize, rng: &mut Rng) -> Vec<String> {
    let next = |_| {
        let chosen = rng.choice(game.legal_moves())?;
        let text = if rng.bool() { game.san(chosen) } else { chosen.to_string() };
        game.play(chosen).ok().map(|()| text)
    };
    (0..most).map_while(next).collect()
}

impl Question {
    fn random(number: usize, rng: &mut Rng) -> Self {
        let variant =
            rng.choice(["standard", "standard", "standard", "chess960", "atomic"]).unwrap();
        let rules = Variants::built_in().find(variant).unwrap();
        let start = if variant == "chess960" { SHUFFLED } else { rng.choice(STARTS).unwrap() };
        let (mut game, _) = rules.start(Some(start)).unwrap();
        play_some(&mut *game, rng.usize(..4), rng);
        let fen = Vec::from_iter(game.fen().split(' ').take(4)).join(" ");
        let id = format!("Réti {number}");
        let stipulation = rng.choice(["#1", "#2", "h#1", "s#1"]).unwrap();
        if variant == "standard" && rng.bool() {
            let letter = |role: Role| role.letter().to_ascii_uppercase();
            let pieces = game.pieces().into_iter();
            let pieces = pieces.map(|it| (it.color, letter(it.role), it.square.to_string()));
            let fen = fen.split(' ').next().unwrap().to_owned();
            return Self {
                id,
                variant,
                fen,
                moves: vec![],
                stipulation,
                pieces: Some(pieces.collect()),
            };
        }
        let moves = play_some(&mut *rules.start(Some(&fen)).unwrap().0, rng.usize(..3), rng);
        Self { id, variant, fen, moves, stipulation, pieces: None }
    }

    /// The question in each format that can hold it. The first is the API's own.
    fn texts(&self, rng: &mut Rng) -> Vec<(&'static str, String)> {
        let Self { id, variant, fen, moves, stipulation, pieces } = self;
        let score = moves.join(" ");
        let mut fields = fen.split(' ');
        let [placement, turn, castling, passed] = [(); 4].map(|()| fields.next().unwrap_or(""));
        let usual = json!({"id": id, "variant": variant, "fen": fen, "moves": moves, "stipulation": stipulation});
        let apart = json!({
            "ID": id, "Variant": variant.to_uppercase(), "FEN": placement, "sideToMove": turn,
            "castling": castling, "en_passant": passed, "Moves": score, "Stipulation": stipulation.replace('#', "‡"),
        });
        let played = if moves.is_empty() { String::new() } else { format!(" moves {score};") };
        let with_moves = format!("{fen}{played}");
        let separator = rng.choice([",", ";", "\t", "|"]).unwrap();
        let table = |rows: &[&[&str]]| {
            Vec::from_iter(rows.iter().map(|row| row.join(separator))).join("\r\n")
        };
        let mut texts = vec![
            ("json", usual.to_string()),
            ("json", format!("// A problem\n{apart:#}")),
            (
                "json",
                format!(
                    "{:#}",
                    json!({"variant": variant, "problems": [{"name": id, "fen": with_moves, "stip": stipulation}]})
                ),
            ),
            ("fen", format!("{with_moves} variant {variant}; bm {stipulation}; id \"{id}\";\n")),
            (
                "table",
                table(&[
                    &["Problems"],
                    &["Name", "EPD", "Variant", "Stipulation"],
                    &[id, &format!("\"{with_moves}\""), variant, stipulation],
                ]),
            ),
        ];
        if moves.is_empty() {
            let header = ["id", "variant", "position", "turn", "castling", "ep", "stipulation"];
            texts.push((
                "table",
                table(&[&header, &[id, variant, placement, turn, castling, passed, stipulation]]),
            ));
            let tags =
                [("Id", &**id), ("Variant", variant), ("FEN", fen), ("Stipulation", stipulation)];
            texts.push((
                "pgn",
                tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).concat() + "\n*\n",
            ));
        }
        if let Some(pieces) = pieces {
            let side = |side| {
                let own = pieces.iter().filter(|(color, ..)| *color == side);
                Vec::from_iter(
                    own.map(|(_, letter, square)| format!("{letter}{square}").replace('N', "S")),
                )
            };
            let [white, black] = Color::ALL.map(side);
            let forsyth = placement.replace('N', "S").replace('n', "s");
            let listed = Vec::from_iter(pieces.iter().map(|(color, letter, square)| {
                json!({
                    "type": Role::from_letter(*letter).unwrap().name(), "color": color.name(),
                    "position": {"row": square[1..], "column": square[..1]},
                })
            }));
            texts.extend([
                ("json", json!({"id": id, "pieces": listed, "stipulation": stipulation}).to_string()),
                ("json", json!({"id": id, "algebraic": {"white": white, "black": black}, "stipulation": stipulation}).to_string()),
                ("fen", format!("{forsyth} {stipulation}; id \"{id}\"")),
                ("popeye", format!("BeginProblem\nTitle {id}\nStipulation {stipulation}\nPieces White {}\nBlack {}\nEndProblem\n", white.join(" "), black.join(" "))),
                ("popeye", format!("title {id}\nfors {forsyth}\nstip {stipulation}\n")),
                ("olive", format!("---\nid: {id}\nalgebraic:\n  white: [{}]\n  black:\n  - {}\nstipulation: {stipulation}\n", white.join(", "), black.join("\n  - "))),
            ]);
        }
        texts
    }
}

/// What an answer or a refusal says, without where its question stood.
fn essence(mut answer: Value) -> Value {
    let fields = answer.as_object_mut().unwrap();
    fields.retain(|key, _| {
        !["source", "tags", "line", "index", "detail", "errors"].contains(&&**key)
    });
    answer
}

/// What `checkmate COMMAND --json` prints for a text that is written to it a byte at a time.
fn trickled(command: &str, text: &str) -> Value {
    let mut child = checkmate();
    child.args([command, "--json", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = child.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    for byte in text.bytes() {
        input.write_all(&[byte]).unwrap();
        // Lets the reader take each byte alone.
        std::thread::yield_now();
    }
    drop(input);
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_question_gets_the_same_answer_in_every_format_and_everywhere() {
    let (server, mut rng) = (Server::start(&[]), Rng::with_seed(25));
    let folder = tempfile::tempdir().unwrap();
    let questions = Vec::from_iter((0..40).map(|number| Question::random(number, &mut rng)));
    let mut written = Vec::new();
    for question in &questions {
        let texts = question.texts(&mut rng);
        for (format, text) in &texts {
            let read = server.post("/positions/read", text).expect(200);
            assert_eq!(
                (&read["format"], &read["questions"][0]["id"]),
                (&json!(format), &json!(question.id)),
                "{text}\n{read}"
            );
            std::fs::write(folder.path().join(format!("{:04}.txt", written.len())), text).unwrap();
            written.push((texts[0].1.clone(), text.clone()));
        }
    }
    let mut kinds = std::collections::BTreeSet::new();
    for (command, route, batch) in [
        ("detect", "/checkmate/detector", Some("/checkmate/detector/batch")),
        ("solve", "/checkmate/solver", None),
        ("position", "/positions", Some("/positions/batch")),
    ] {
        let path = folder.path().to_str().unwrap();
        let printed = (command != "position").then(|| answers(&[command, path], ""));
        for (index, (usual, text)) in written.iter().enumerate() {
            let expected = essence(server.post(route, usual).json());
            let mut found = vec![server.post(route, text).json()];
            found.extend(printed.as_ref().map(|all| all[index].clone()));
            if let Some(batch) = batch {
                let reply = server.post(batch, text).json();
                found.push(reply.pointer("/results/0").unwrap_or(&reply).clone());
            }
            found.extend((rng.u8(..8) == 0).then(|| trickled(command, text)));
            for answer in found {
                assert_eq!(essence(answer), expected, "{command}\n{text}\n{usual}");
            }
            let kind =
                ["code", "result", "status"].into_iter().find_map(|key| expected[key].as_str());
            kinds.insert(kind.unwrap().to_owned());
            kinds.extend(
                expected.pointer("/warnings/0/code").and_then(Value::as_str).map(String::from),
            );
        }
    }
    for kind in ["malformed_request", "mate", "no_mate", "check", "active", "castling_assumed"] {
        assert!(kinds.contains(kind), "no question gave {kind}: {kinds:?}");
    }

    // The referee's own request, with nothing to assume, is what all of those must agree with.
    for question in questions.iter().filter(|question| question.pieces.is_none()) {
        let Question { variant, fen, moves, .. } = question;
        let request = json!({"variant": variant, "fen": fen, "moves": moves}).to_string();
        let refereed = server.post("/positions", request).expect(200);
        let usual = &question.texts(&mut rng)[0].1;
        for route in ["/checkmate/detector", "/checkmate/solver"] {
            let answer = server.post(route, usual).json();
            match *variant {
                "atomic" => {
                    assert!(answer["detail"].as_str().unwrap().contains("atomic"), "{answer}")
                }
                _ => assert_eq!(answer["fen"], refereed["fen"], "{route} {usual}"),
            }
        }
    }
}

#[test]
fn winnability_takes_the_whole_question_too() {
    let server = Server::start(&[]);
    // Only after its moves is each of these decided by material, which needs no search.
    for (variant, fen, moves, end) in [
        ("standard", "7k/8/8/8/8/8/1q6/K7", "Kxb2", "7k/8/8/8/8/8/1K6/8 b - - 0 1"),
        (
            "chess960",
            "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q -",
            "O-O-O",
            "2rkr3/2p1p3/8/8/8/8/8/2KR4 b - - 1 1",
        ),
    ] {
        for text in [
            json!({"id": "a", "variant": variant, "fen": fen, "moves": [moves]}).to_string(),
            format!("{fen} moves {moves}; variant {variant}; id a;"),
            format!("id,variant,fen\na,{variant},{fen} moves {moves}"),
            format!("[Id \"a\"]\n[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n1. {moves} *"),
        ] {
            let served = server.post("/positions/winnability", &text).expect(200);
            for answer in [served, crate::answer(&["winnability"], &text)] {
                assert_eq!(
                    json!([answer["fen"], answer["id"], answer["black"]["can_mate"]]),
                    json!([end, "a", false]),
                    "{text}"
                );
            }
        }
    }
}
