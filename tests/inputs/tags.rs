//! Tags, flags and parameters that change what a game is.

use serde_json::json;

use crate::common::{Server, run_with_input};
use crate::{answer, answers, assert_refused};

const ROOK: &str = "6k1/8/6K1/8/8/8/8/R7";
const STUCK: &str = "7k/5Q2/6K1/8/8/8/8/8";
const COMMANDS: [&[&str]; 6] =
    [&["pgn"], &["puzzles"], &["detect"], &["solve"], &["winnability"], &["position", "-"]];

#[test]
fn the_variant_flag_is_that_of_each_game_with_no_tag() {
    let moves = "1. Nf3 a6 2. Ne5 a5 3. Nxf7 1-0\n";
    let tagged = |name: &str| format!("[Variant \"{name}\"]\n[Event \"a\"]\n{moves}");
    for command in [&["winnability"][..], &["position", "-"]] {
        let flagged = [command, &["--variant", "atomic"]].concat();
        let (atomic, standard) =
            (answer(command, tagged("Atomic")), answer(command, tagged("Standard")));
        assert_eq!(answer(&flagged, tagged("Standard")), standard);
        assert_ne!(atomic["fen"], standard["fen"]);
        assert_eq!(answer(&flagged, moves)["fen"], atomic["fen"]);
    }
    let drop = "1. e4 d5 2. exd5 Qxd5 3. @e4 *";
    assert_eq!(answer(&["position", "-", "--variant", "crazyhouse"], drop)["turn"], "black");
    assert_eq!(
        answer(&["position", "--variant", "crazyhouse", "--fen", drop], "")["turn"],
        "black"
    );
    let castles = "[FEN \"8/8/8/8/8/8/7R/k4K1R w K\"]\n1. O-O# *";
    assert_eq!(answer(&["solve", "--variant", "chess960"], castles)["mate_in"], 1);
}

#[test]
fn a_tag_that_cannot_be_honoured_is_refused_by_name_everywhere() {
    let server = Server::start(&[]);
    for (tag, words) in [
        ("Condition \"Circe\"", "Circe"),
        ("Turn \"black\"", "contradicts"),
        ("Castling \"K\"", "castling"),
    ] {
        let game = format!("[{tag}]\n[FEN \"{ROOK} w - - 0 1\"]\n1. Ra8# *\n");
        for command in COMMANDS {
            assert_refused(&answer(command, &game), words);
        }
        assert_refused(&server.post("/pgn", &game).expect(200)["games"][0]["problem"], words);
    }
}

#[test]
fn each_game_of_a_file_has_its_own_tags() {
    let game = |tag: &str| format!("[{tag} \"black\"]\n[FEN \"{STUCK}\"]\n*\n\n");
    let file = ["Turf", "Turn", "Turner", " Turn", " Turf", "side_to_move"].map(game).concat();
    for command in ["pgn", "detect"] {
        let statuses = answers(&[command], &file).into_iter().map(|it| it["status"] == "stalemate");
        assert_eq!(Vec::from_iter(statuses), [false, true, false, true, false, true]);
    }
}

#[test]
fn tags_are_applied_before_the_moves() {
    for (tags, fen, moves) in [
        ("[Stipulation \"h#1\"]", ROOK, "1... Kh8 2. Ra8#"),
        ("[Turn \"black\"]", ROOK, "1... Kh8 2. Ra8#"),
        ("[Stipulation \"#1\"]", "8/8/8/8/8/8/7R/k3K2R", "1. O-O#"),
        ("[Castling \"K\"]", "8/8/8/8/8/8/7R/k3K2R w", "1. O-O#"),
        ("[Chess960 \"true\"]", "8/8/8/8/8/8/7R/k4K1R w K", "1. O-O#"),
        ("", "6rk/6pp/8/6S1/8/8/8/7K w", "1. Sf7# (1. Ne4)"),
    ] {
        let game = format!("{tags}\n[FEN \"{fen}\"]\n{moves} *\n");
        let written = run_with_input(&["pgn", "--out", "-"], &game).stdout;
        for command in [&["pgn"][..], &["detect"], &["position", "-"]] {
            assert_eq!(answer(command, &game)["status"], "checkmate", "{command:?} {game}");
            assert_eq!(answer(command, &written)["status"], "checkmate", "{written}");
        }
        assert_eq!(answer(&["solve"], &game).get("code"), None, "{game}");
    }
    let unstated = format!("[FEN \"{ROOK}\"]\n1... Kh8 2. Ra8# *");
    assert_eq!(answer(&["solve", "--stipulation", "h#1"], unstated)["mate_in"], 1);
    let wrong_side = format!("[SideToMove \"black\"]\n[FEN \"{ROOK}\"]\n1. Ra8# *");
    for command in COMMANDS {
        assert_eq!(answer(command, &wrong_side)["code"], "illegal_move");
    }
    let diagram = "[Stipulation \"#1\"]\n[FEN \"8/8/8/8/8/8/7R/k3K2R\"]\n1. O-O# *";
    for command in ["pgn", "detect", "solve"] {
        assert_eq!(answer(&[command], diagram)["warnings"][0]["code"], "castling_assumed");
    }
    assert_eq!(answer(&["pgn"], "[Side \"Black\"]\n1. e4 e5 *")["ply"], 2);
}

#[test]
fn a_fen_with_s_for_the_knight_may_have_it_in_its_key_and_moves() {
    let fen = "6rk/6pp/8/6S1/8/8/8/7K w - -";
    for (key, code) in [("Sf7", 0), ("Nf7", 0), ("Se4", 1)] {
        let checked = run_with_input(&["solve", "--check"], format!("{fen} bm {key}; #1"));
        assert_eq!(checked.code, code, "{}", checked.stdout);
    }
    assert_eq!(answer(&["position", "--fen", fen, "Sf7"], "")["status"], "checkmate");
}

#[test]
fn a_word_after_the_result_may_make_it_a_forfeit() {
    for (written, result) in [
        ("1-0 ff", "+/-"),
        ("1-0 (forfeit)", "+/-"),
        ("0 - 1 (w/o)", "-/+"),
        ("0-0 ff", "-/-"),
        ("1-0 {ff}", "1-0"),
    ] {
        let run = run_with_input(&["pgn", "--json"], format!("[White \"A\"]\n1. e4 {written}\n"));
        let game = run.json_lines().remove(0);
        assert_eq!(json!([game["result"], game["warnings"]]), json!([result, []]), "{written}");
        assert!(!run.stderr.contains("no game"), "{}", run.stderr);
    }
}

#[test]
fn a_game_may_stand_in_a_code_fence() {
    for (open, close) in [("```pgn", "```"), ("~~~", "~~~\r\n"), ("```pgn\n[White \"A\"]", "```\n")]
    {
        let game = answer(&["pgn"], format!("{open}\n1. f3 e5 2. g4 Qh4# 0-1\n{close}"));
        assert_eq!(json!([game["status"], game["warnings"]]), json!(["checkmate", []]));
    }
}

#[test]
fn a_part_of_the_question_is_refused_in_a_query() {
    let server = Server::start(&[]);
    for route in [
        "/checkmate/detector",
        "/checkmate/detector/batch",
        "/checkmate/solver",
        "/positions",
        "/positions/batch",
        "/positions/read",
        "/positions/winnability",
        "/pgn",
    ] {
        for (name, value) in [("variant", "atomic"), ("stipulation", "h%231"), ("turn", "b")] {
            let reply = server.post(&format!("{route}?{name}={value}"), "1. e4 *");
            assert_refused(&reply.expect(400), name);
        }
    }
    assert_refused(&server.post("/positions?language=de", "1. e4 *").expect(400), "language");
}

#[test]
fn a_batch_is_read_in_the_encoding_and_language_that_are_named() {
    let server = Server::start(&[]);
    let table = format!("id,fen\nRéti,{STUCK}\n");
    let latin = encoding_rs::WINDOWS_1252.encode(&table).0.into_owned();
    for route in ["/checkmate/detector/batch", "/positions/batch"] {
        let named = server.post(&format!("{route}?encoding=windows-1252"), &latin);
        assert_eq!(named.expect(200)["results"][0]["id"], "Réti");
        for body in [&latin[..], table.as_bytes()] {
            let headers = [("Content-Type", "text/csv; charset=windows-1252")];
            assert_eq!(
                server.send("POST", route, &headers, body).expect(200)["results"][0]["id"],
                "Réti"
            );
        }
        let german = server.post(&format!("{route}?language=de"), "1. f3 e5 2. g4 Dh4# 0-1");
        assert_eq!(german.expect(200)["results"][0]["status"], "checkmate");
    }
}
