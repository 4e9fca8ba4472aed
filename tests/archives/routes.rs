//! `POST /pgn`, `POST /positions/batch` and `checkmate position -`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Server, assert_holds, checkmate, run_with_input};
use crate::{GAMES, ILLEGAL, column};

const FEN: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn a_file_is_listed_as_the_commands_list_it() {
    let (server, file) = (Server::start(&[]), format!("A title\n{GAMES}{ILLEGAL}{GAMES}"));
    let archive = server.post("/pgn?puzzles=3&puzles", &file).expect(200);
    assert_eq!(
        column(items(&archive["warnings"]), "/code"),
        json!(["stray_text", "unknown_parameter"])
    );
    assert_eq!(archive["puzzles_complete"], true);
    assert_eq!(column(items(&archive["puzzles"]), "/game"), json!([1, 2, 3]));
    assert_eq!(column(items(&archive["games"]), "/number"), json!([1, 2, 3, 4, 5, 6, 7]));
    assert_holds(
        &archive["games"][3],
        &json!({"line": 24, "tags": {"White": "Cheat"}, "nodes": null}),
    );

    for (command, list) in [("pgn", "games"), ("puzzles", "puzzles")] {
        let lines = run_with_input(&[command, "--json"], &file).json_lines();
        for (mut line, item) in lines.into_iter().zip(items(&archive[list])) {
            line.as_object_mut().unwrap().remove("source");
            assert_holds(item.get("problem").unwrap_or(item), &line);
        }
    }
}

#[test]
fn a_game_comes_with_its_tree() {
    let server = Server::start(&[]);
    let file = b"1. a3 *\n{\xc0} 1. Sf3! ({<b>} 1. e4 -- $7) e5 {b} *";
    let archive = server.post("/pgn?game=2&language=de&encoding=windows-1251", file).expect(200);
    let nodes = json!([
        {"parent": null, "children": [1, 2], "move": null, "label": "", "comments": ["А"]},
        {"parent": 0, "children": [4], "move": {"uci": "g1f3", "san": "Nf3"}, "nags": [1]},
        {"parent": 0, "children": [3], "label": "1.", "comments_before": ["<b>"]},
        {"parent": 2, "move": null, "label": "1...", "nags": [7],
         "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"},
        {"parent": 1, "children": [], "comments": ["b"]},
    ]);
    assert_holds(&archive, &json!({"games": [{"number": 2, "nodes": nodes}], "puzzles": null}));
    let all = server.post("/pgn?moves", GAMES).expect(200);
    assert_eq!(column(items(&all["games"]), "/nodes/1/move/san"), json!(["e4", "e4", "e4"]));
}

#[test]
fn each_limit_and_wrong_question_is_named() {
    let server = Server::start(&[]);
    let shuffles = format!("{}*\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(3_000)).repeat(9);
    for (query, body, status, words) in [
        ("", "1. e4 *\n".repeat(10_001), 413, "10000 games. `checkmate pgn`"),
        ("moves=true", shuffles, 413, "ask for one `game`"),
        ("", String::new(), 400, "no game"),
        ("", "\u{1f}\0\u{8}".into(), 400, "binary"),
        ("", format!("{FEN}\n"), 400, "boards and not games"),
        ("game=4", GAMES.into(), 404, "number 3"),
        ("game=0", GAMES.into(), 400, "from 1"),
        ("puzzles=6", GAMES.into(), 400, "1 to 5"),
        ("language=xx", GAMES.into(), 400, "`language`"),
        ("encoding=xx", GAMES.into(), 400, "WHATWG"),
    ] {
        let problem = server.post(&format!("/pgn?{query}"), body).expect(status);
        assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
    }
    let mut stream = server.connect();
    write!(stream, "POST /pgn HTTP/1.0\r\nContent-Length: {}\r\n\r\n", (2 << 20) + 1).unwrap();
    let refusal =
        BufReader::new(stream).lines().map_while(Result::ok).find(|it| it.starts_with('{'));
    assert!(refusal.unwrap().contains("2 MiB. `checkmate pgn`"));
}

#[test]
fn a_search_that_runs_out_of_time_still_lists_the_games() {
    let server = Server::with_config(&[], "[solver]\ndefault_seconds = 0.05");
    let archive = server.post("/pgn?puzzles=5", GAMES.repeat(100)).expect(200);
    assert_eq!(
        (items(&archive["games"]).len(), &archive["puzzles_complete"]),
        (300, &json!(false))
    );
}

#[test]
fn a_batch_gives_what_each_position_would_get_alone() {
    let server = Server::start(&[]);
    let requests = [
        json!({"fen": FEN}),
        json!({"fen": FEN, "moves": ["a1a8"]}),
        json!({"variant": "king_of_the_hill", "moves": ["e4", "e4"]}),
        json!({"fen": "8/8/8/8/8/8/8/K7"}),
    ];
    let alone = requests.each_ref().map(|it| server.post("/positions", it.to_string()).json());
    let lines = requests.each_ref().map(Value::to_string).join("\n");
    let mixed =
        format!("{FEN} c0 \"a\";\n\n# b\n{FEN} moves a1a8\n{}\n8/8/8/8/8/8/8/K7", requests[2]);
    for body in [json!(requests).to_string(), lines, mixed.clone()] {
        assert_eq!(server.post("/positions/batch", body).expect(200)["results"], json!(alone));
    }
    let printed = run_with_input(&["position", "--json", "-"], mixed);
    let sources = json!(["stdin:1", "stdin:4", "stdin:5", "stdin:6"]);
    assert_eq!((printed.code, column(&printed.json_lines(), "/source")), (1, sources));
    assert_holds(&printed.json_lines().into(), &json!(alone));

    let odd =
        server.post("/positions/batch", format!("{{\"fan\": 1}}\n{{\n{FEN} a1a8")).expect(200);
    assert_eq!(column(items(&odd["results"]), "/status"), json!([400, 400, 400]));
    server.post("/positions/batch", "{}".repeat(10_001)).problem(413, "too_large");
    for body in ["", "[{}"] {
        server.post("/positions/batch", body).problem(400, "malformed_request");
    }
}

#[test]
fn a_pipe_gets_each_answer_before_it_asks_again() {
    for args in [&["position", "--json", "-"][..], &["detect", "--json"]] {
        let mut command = checkmate();
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let too_long = "x".repeat(300 << 10);
        for (line, words) in
            [(FEN, "active"), ("nonsense", "malformed"), (&too_long, "too_large"), (FEN, "stdin:4")]
        {
            writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
            assert!(answers.next().unwrap().unwrap().contains(words), "{args:?} {words}");
        }
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}
