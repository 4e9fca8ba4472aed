//! `checkmate explore` and `POST /pgn/explore`.

use serde_json::{Value, json};

use crate::common::{Server, assert_holds, run_with_input};
use crate::{ILLEGAL, column, game};

fn archive() -> String {
    [
        game("White=Ada|Result=1-0", "1. e4 c5 2. Nf3 d6 3. d4"),
        game("White=Ben|Result=1/2-1/2", "1. Nf3 c5 2. e4 d6 3. Bb5+"),
        game("White=Ada|Result=0-1", "1. e4 e5"),
        game("White=Ada", "1. e4 c5 2. Nf3 Nc6 3. Ng1 Nb8 4. Nc3"),
        game("White=Cem|Result=1-0|Variant=Atomic", "1. e3"),
    ]
    .concat()
}

fn explore(flags: &[&str]) -> Value {
    let finished = run_with_input(&[&["explore", "--json"], flags].concat(), archive());
    assert_eq!((finished.code, finished.json_lines().len()), (0, 1), "{finished:?}");
    finished.json_lines().remove(0)
}

fn moves(position: &Value, field: &str) -> Value {
    column(position["moves"].as_array().unwrap(), field)
}

#[test]
fn it_counts_each_games_first_move_from_the_position_in_lichesss_shape() {
    let start = explore(&[]);
    assert_holds(
        &start,
        &json!({"white": 1, "draws": 1, "black": 1, "unfinished": 1, "opening": null}),
    );
    assert_eq!(
        start["moves"][0],
        json!({"uci": "e2e4", "san": "e4", "white": 1, "draws": 0, "black": 1, "unfinished": 1,
            "opening": {"eco": "B00", "name": "King's Pawn Game"}})
    );
    assert_eq!(moves(&explore(&["--white", "ben"]), "/san"), json!(["Nf3"]));
    assert_eq!(moves(&explore(&["--after", "1.e4 c5"]), "/san"), json!(["Nf3"]));
    assert_holds(&explore(&["--after", "e4 e5"]), &json!({"black": 1, "moves": []}));
    assert_eq!(moves(&explore(&["--variant", "atomic"]), "/san"), json!(["e3"]));
}

#[test]
fn a_position_is_found_by_any_order_of_moves_and_however_it_is_given() {
    let pieces = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R";
    for flags in [
        &["--after", "1. e4 c5 2. Nf3"][..],
        &["--after", "g1f3,c7c5,e2e4"],
        &["--fen", &format!("{pieces} b KQkq - 9 9")],
        &["--fen", &format!("{pieces} b")],
    ] {
        let found = explore(&[flags, &["--depth", "2"]].concat());
        assert_eq!(
            (moves(&found, "/san"), &found["opening"]["eco"]),
            (json!(["d6", "Nc6"]), &json!("B27")),
            "{flags:?}"
        );
        assert_eq!(moves(&found["moves"][0], "/san"), json!(["d4", "Bb5+"]));
        assert_eq!(found["moves"][0]["moves"][0].get("moves"), None);
    }
    assert_eq!(explore(&["--fen", &format!("{pieces} b - -")])["moves"], json!([]));
}

#[test]
fn the_text_is_a_table_and_a_bad_game_is_reported_and_left_out() {
    let finished =
        run_with_input(&["explore", "--after", "e4", "--depth", "2"], archive() + ILLEGAL);
    let table = Vec::from_iter(finished.stdout.lines().skip(3).map(|line| &line[..39]));
    assert_eq!(
        table,
        [
            "Move         Games  White  Draws  Black",
            "1... c5          2   100%     0%     0%",
            "  2. Nf3         2   100%     0%     0%",
            "1... e5          1     0%     0%   100%",
            "All games        3    50%     0%    50%",
        ]
    );
    assert!(
        finished.stderr.contains("3 reach the position; 1 invalid; 1 of other variants"),
        "{finished:?}"
    );
    assert_eq!(finished.code, 1);
}

#[test]
fn a_wrong_position_or_depth_is_refused_by_both() {
    let server = Server::start(&[]);
    for (name, value, status, words) in [
        ("after", "e4,e4", 422, "cannot reach e4"),
        ("fen", "4k3/8/8/8/8/8/8/4K3", 400, "whose move"),
        ("fen", "nonsense", 400, "FEN"),
        ("depth", "0", 400, "1 to 40"),
        ("depth", "41", 400, "1 to 40"),
        ("variant", "nonesuch", 400, "atomic"),
    ] {
        let finished = run_with_input(&["explore", &format!("--{name}={value}")], archive());
        assert!(finished.code == 2 && finished.stderr.contains(words), "{finished:?}");
        let problem =
            server.post(&format!("/pgn/explore?{name}={value}"), archive()).expect(status);
        assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
    }
}

#[test]
fn the_route_gives_the_commands_document_and_refuses_a_tree_past_its_limit() {
    let server = Server::start(&[]);
    assert_eq!(
        server.post("/pgn/explore?after=e4&depth=3", archive()).expect(200),
        explore(&["--after", "e4", "--depth", "3"])
    );
    let warned = server.post("/pgn/explore?deep=2", archive() + ILLEGAL).expect(200);
    assert_eq!(
        column(warned["warnings"].as_array().unwrap(), "/code"),
        json!(["invalid_game", "unknown_parameter"])
    );

    let files = || "abcdefh".chars();
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(9);
    let starts =
        files().flat_map(|a| files().map(move |b| (a, b))).filter(|&(a, b)| a != 'f' && b != 'f');
    let lines = starts.flat_map(|(a, b)| {
        ["3", "4"].into_iter().flat_map(move |w| ["6", "5"].map(|r| format!("{a}{w} {b}{r} ")))
    });
    let endings = ["g3 g6", "g4 g6", "g3 g5", "g4 g5"];
    let games = String::from_iter(
        lines.flat_map(|line| endings.map(|more| format!("{line}{more} {shuffle}*\n"))),
    );
    let problem = server.post("/pgn/explore?depth=40", games).problem(413, "too_large");
    assert!(problem["detail"].as_str().unwrap().contains("20000 moves"), "{problem}");
}
