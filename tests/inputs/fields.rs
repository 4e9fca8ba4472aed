//! Every key, column, tag and operation that changes a question is honoured, or refused by name.

use serde_json::{Value, json};

use crate::common::{Server, assert_holds, run, run_with_input};
use crate::{answer, answers, assert_refused};

/// Stalemate, if Black is to move.
const CORNERED: &str = "7k/5Q2/6K1/8/8/8/8/8";
const BEFORE_MATE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
const PUZZLE: &str = "6k1/r4ppp/8/8/8/8/5PPP/1R4K1 b - - 0 30";

fn codes(warnings: &Value) -> Vec<&str> {
    warnings.as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap()).collect()
}

#[test]
fn the_turn_is_read_under_its_usual_names() {
    for text in [
        json!({"fen": CORNERED, "side_to_move": "black"}).to_string(),
        json!({"fen": CORNERED, "turnColor": "b"}).to_string(),
        json!({"fen": CORNERED, "turn": false}).to_string(),
        json!({"position": CORNERED, "to_move": "Black to move"}).to_string(),
        json!({"turn": "black", "boards": {"first": {"fen": CORNERED}}}).to_string(),
        format!("FEN\tActive Color\n{CORNERED}\tBlack"),
        format!("#,fen,stm\n1,{CORNERED},b"),
        format!("| fen | side |\n|---|---|\n| `{CORNERED}` | black |"),
        format!("{CORNERED},black"),
        format!("{CORNERED}; Black to move"),
        format!("[FEN \"{CORNERED}\"]\n[SideToMove \"Black\"]\n\n*"),
        format!("fen: {CORNERED}\nturn: black"),
        format!("fen,turn\n{CORNERED} b,41"),
    ] {
        assert_eq!(answer(&["detect"], &text)["status"], "stalemate", "{text}");
    }
    assert_refused(&answer(&["detect"], format!("fen,turn\n{CORNERED} w,black")), "contradicts");
    assert_refused(&answer(&["detect"], format!("fen,turn\n{CORNERED},blue")), "\"blue\"");
}

#[test]
fn only_a_lichess_puzzle_starts_after_its_first_move() {
    let lichess = json!({"PuzzleId": "ab1", "FEN": PUZZLE, "Moves": "a7a2 b1b8", "Rating": 600});
    let listed = json!({"puzzleId": "ab1", "fen": PUZZLE, "moves": ["a7a2", "b1b8"]});
    for text in [lichess.to_string(), listed.to_string(), format!("ab1,{PUZZLE},a7a2 b1b8,600")] {
        let solved = json!({"id": "ab1", "mate_in": 1, "keys": [{"uci": "b1b8"}]});
        assert_holds(&answer(&["solve", "--max-moves=1"], &text), &solved);
        assert_eq!(answer(&["position", "-"], &text)["turn"], "white");
    }
    for text in [format!("id,FEN,Moves\na,{PUZZLE},a7a2 b1b8"), format!("a,{PUZZLE},a7a2 b1b8")] {
        assert_eq!(answer(&["detect"], &text)["fen"], PUZZLE, "{text}");
    }
}

#[test]
fn an_answer_can_be_asked_about_again() {
    let refereed = run(&["position", "--json", "f3", "e5", "g4"]).stdout;
    let solved = run_with_input(&["solve", "--json", "--tree", "--max-moves=1"], &refereed).stdout;
    for text in [&refereed, &solved] {
        assert_eq!(answer(&["solve"], text)["keys"][0]["san"], "Qh4#", "{text}");
    }
}

#[test]
fn another_variant_is_never_judged_as_standard_chess_or_counted() {
    let server = Server::start(&[]);
    let fen = "8/p7/8/8/8/1K6/8/k6R b - - 0 1";
    for text in [
        json!({"fen": fen, "variant": "atomic"}).to_string(),
        json!({"fen": fen, "variant": {"key": "atomic", "name": "Atomic"}}).to_string(),
        json!({"boards": [{"fen": fen}], "variant": "atomic"}).to_string(),
        format!("{fen} variant atomic"),
        format!("{fen},atomic"),
        format!("https://lichess.org/analysis/atomic/{}", fen.replace(' ', "_")),
        format!("[FEN \"{fen}\"]\n[Variant \"atomic\"]"),
    ] {
        for route in ["/checkmate/detector", "/checkmate/detector/batch", "/checkmate/solver"] {
            let body = text.replace("\"variant\"", "\"max_moves\": 1, \"variant\"");
            let reply = server.post(route, body).problem(400, "malformed_request");
            let lacks_length = reply["errors"][0]["pointer"] == "/max_moves";
            assert!(
                lacks_length || reply["detail"].as_str().unwrap().contains("atomic"),
                "{reply}"
            );
        }
        assert_refused(&answer(&["detect"], &text), "atomic");
        assert_refused(&answer(&["solve", "--variant=chess960"], &text), "atomic");
        assert_holds(
            &answer(&["position", "-"], &text),
            &json!({"variant": "atomic", "status": "check"}),
        );
    }
    let statistics = server.get("/checkmate/stats").expect(200);
    assert_holds(
        &statistics,
        &json!({"invalid_boards": 0, "win_distribution": {"white": 0, "no_checkmate": 0}}),
    );

    let slip = answer(&["detect"], json!({"fen": fen, "varient": "atomic"}).to_string());
    assert_eq!(codes(&slip["warnings"]), ["unknown_key"]);
}

#[test]
fn chess960_keeps_its_castling() {
    let fen = "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1";
    for text in [
        format!("fen,variant\n{fen},Chess960"),
        format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n\n*"),
        json!({"fen": fen, "chess960": true}).to_string(),
        fen.replace(" Q ", " A "),
    ] {
        for command in ["detect", "solve", "winnability"] {
            assert_holds(&answer(&[command], &text), &json!({"fen": fen, "warnings": []}));
        }
    }
    let solved = answer(&["solve", "--variant=chess960", "--max-moves=1"], fen);
    assert_holds(&solved["keys"], &json!([{"san": "O-O-O#"}]));

    // The king stays where it is while its rook jumps it, and nothing else can move.
    let only_castling = "k7/8/8/8/8/4n2p/4r2P/6KR w K - variant chess960";
    assert_holds(
        &answer(&["position", "-"], only_castling)["legal_moves"],
        &json!([{"san": "O-O"}]),
    );
    assert_refused(&answer(&["detect"], only_castling), "castle");
}

#[test]
fn an_id_comes_back_with_its_answer_or_its_refusal() {
    let server = Server::start(&[]);
    let boards = json!([
        {"id": "a", "fen": BEFORE_MATE},
        {"id": 7, "fen": "8/8/8/8/8/8/8/K7"},
        {"id": "c", "pieces": [{"type": "rock"}]},
        {"id": "d", "fen": BEFORE_MATE, "moves": ["a1b2"]},
    ]);
    let ids = json!([{"id": "a"}, {"id": "7"}, {"id": "c"}, {"id": "d"}]);
    for route in ["/checkmate/detector/batch", "/positions/batch"] {
        assert_holds(&server.post(route, boards.to_string()).expect(200)["results"], &ids);
    }
    for command in ["detect", "solve", "position"] {
        assert_holds(&answers(&[command, "-"], boards.to_string()).into(), &ids);
    }
}

#[test]
fn an_id_that_is_not_utf_8_names_the_flag_that_reads_it() {
    let row = [b"id,fen\nR\xe9ti,", BEFORE_MATE.as_bytes()].concat();
    let object = [b"{\"id\": \"R\xe9ti\", \"fen\": \"", BEFORE_MATE.as_bytes(), b"\"}"].concat();
    for text in [row, object] {
        for command in ["detect", "solve", "position"] {
            let garbled = answer(&[command, "-"], &text);
            assert!(
                garbled["warnings"][0]["message"].as_str().unwrap().contains("--encoding"),
                "{garbled}"
            );
            let read = answer(&[command, "-", "--encoding=latin1"], &text);
            assert_holds(&read, &json!({"id": "Réti", "warnings": []}));
        }
    }
}

#[test]
fn a_board_lists_each_of_its_typos_with_its_line() {
    let text = r#"{"pieces": [
        {"type": "rock", "color": "white", "position": {"row": 1, "column": "a"}},
        {"type": "king", "color": "blue", "position": {"row": 1, "column": "e"}},
        {"type": "king", "color": "black"}
    ], "turn": "green"}"#;
    let faults = json!([
        {"line": 2, "pointer": "/pieces/0/type"},
        {"line": 3, "pointer": "/pieces/1/color"},
        {"line": 4, "pointer": "/pieces/2"},
        {"line": 5, "pointer": "/turn"},
    ]);
    assert_holds(&answer(&["detect"], text)["errors"], &faults);
    assert_holds(&Server::start(&[]).post("/checkmate/detector", text).json()["errors"], &faults);
    let printed = run_with_input(&["detect"], text).stderr;
    assert!(printed.contains("  - line 3: \"blue\" is not a colour"), "{printed}");
}

#[test]
fn boards_under_a_key_are_each_read_however_many_they_are() {
    let board = format!("{{\"fen\": \"{BEFORE_MATE}\", \"solution\": \"{}\"}},\n", "x".repeat(100));
    let text = format!(
        "{{\"id\": \"all\", \"problems\": [\n{}{{\"fan\": 1}}\n], \"more\": [\"{CORNERED}\"]}}",
        board.repeat(3_000)
    );
    let read = answers(&["detect"], text);
    let last = json!([
        {"source": "stdin:3001", "fen": BEFORE_MATE, "id": null},
        {"source": "stdin:3002", "code": "malformed_request"},
        {"source": "stdin:3003", "fen": CORNERED},
    ]);
    assert_holds(&read[2_999..].into(), &last);
}

#[test]
fn the_referee_takes_json_as_loosely_as_the_detector_but_no_unknown_key() {
    let loose = "{\"Moves\": [\"e4\", \"e5\",], /* a comma too many */}";
    assert_eq!(answer(&["position", "-"], loose)["moves"][1]["san"], "e5");
    assert_eq!(Server::start(&[]).post("/positions", loose).expect(200)["turn"], "white");
    assert_eq!(answer(&["position", "-"], format!("{BEFORE_MATE},\n"))["fen"], BEFORE_MATE);
    let slip = json!({"fen": BEFORE_MATE, "move": "a1a8"}).to_string();
    assert_refused(&answer(&["position", "-"], slip), "\"move\"");
    // Either might be the board, so the moves are not played from the start.
    assert_refused(&answer(&["detect"], r#"{"moves": ["e4"], "board": "?"}"#), "\"board\"");
    assert_eq!(run(&["perft", "1", "--fen", &format!("{BEFORE_MATE} moves a1a8")]).stdout, "0\n");
}

#[test]
fn a_format_that_is_named_overrules_the_content() {
    let text = format!("{}name,fen\na,{BEFORE_MATE}\n", "A line of the preface.\n".repeat(30));
    assert_refused(&answers(&["detect"], &text)[0], "--format");
    assert_eq!(answer(&["detect", "--format=table"], &text)["id"], "a");
    assert_refused(&answer(&["detect", "--format=table"], BEFORE_MATE), "no table");
    assert_eq!(run(&["detect", "--format=xml"]).code, 2);
}

#[test]
fn a_text_is_described_and_nothing_is_counted() {
    let server = Server::start(&[]);
    let table =
        [b"Name;FEN;Stipulation\nR\xe9ti;", BEFORE_MATE.as_bytes(), b" moves Ta2;h#2\nb;8/8;\n"]
            .concat();
    let read = server.post("/positions/read?encoding=latin1&language=de", &table).expect(200);
    let questions = json!([
        {"line": 2, "id": "Réti", "variant": "standard", "fen": BEFORE_MATE, "moves": ["a1a2"],
         "final_fen": "7k/8/6K1/8/8/8/R7/8 b - - 1 1", "stipulation": "h#2", "warnings": []},
        {"line": 3, "id": "b", "code": "malformed_request"},
    ]);
    assert_holds(&read, &json!({"format": "table", "questions": questions}));
    let bare = server.post("/positions/read", CORNERED).expect(200);
    assert_holds(
        &bare,
        &json!({"format": "fen", "questions": [{"fen": CORNERED, "stipulation": null}]}),
    );
    let prose = server.post("/positions/read", "hello").expect(200);
    assert_holds(&prose, &json!({"format": null, "questions": [{"code": "malformed_request"}]}));
    server.post("/positions/read?format=xml", CORNERED).problem(400, "malformed_request");
    server
        .post("/positions/read", format!("{CORNERED}\n").repeat(10_001))
        .problem(413, "too_large");
    assert_eq!(server.get("/checkmate/stats").expect(200)["win_distribution"]["no_checkmate"], 0);
}

#[test]
fn a_fen_may_be_spread_over_six_columns() {
    let header = "board,turn,castling,en_passant,halfmove_clock,fullmove_number";
    let read = answer(&["position", "-"], format!("{header}\n4k3/8/8/8/8/8/8/R3K3,w,Q,-,100,80"));
    let expected =
        json!({"fen": "4k3/8/8/8/8/8/8/R3K3 w Q - 100 80", "claimable": ["fifty_moves"]});
    assert_holds(&read, &expected);
    assert_refused(&answer(&["detect"], format!("fen,castling\n{BEFORE_MATE},K")), "both");
}

#[test]
fn a_solution_that_was_played_as_moves_is_pointed_out() {
    let solved = answer(&["solve"], json!({"fen": BEFORE_MATE, "moves": "a1-a8"}).to_string());
    assert_eq!(codes(&solved["warnings"]), ["moves_end_game"]);
}

#[test]
fn pasted_text_is_read_whole() {
    for (text, status) in [
        ("```pgn\n1. f3 e5 2. g4 Qh4\n```\n".to_owned(), "checkmate"),
        (format!("FEN: {CORNERED}\nTurn: Black\n"), "stalemate"),
        (format!("board,url\n{CORNERED},https://example.org/a/b/c/d/e/f/g"), "active"),
    ] {
        assert_eq!(answer(&["detect"], &text)["status"], status, "{text}");
    }
    assert_refused(&answer(&["detect"], json!([[CORNERED, "atomic"]]).to_string()), "an array");
}

#[test]
fn a_variant_is_read_under_the_names_that_sites_give_it() {
    let fen = "8/p7/8/8/8/1K6/8/k6R b - - 0 1";
    for text in [
        json!({"fen": fen, "rules": "atomic"}).to_string(),
        json!({"games": [{"fen": fen, "rules": "atomic"}]}).to_string(),
        json!({"fen": fen, "uci_variant": "atomic"}).to_string(),
        json!({"fen": fen, "variant_name": "Atomic", "variant": "atomic"}).to_string(),
        json!({"fen": fen, "rules": ["atomic"]}).to_string(),
        format!("fen,rules\n{fen},atomic"),
        format!("[FEN \"{fen}\"]\n[Rules \"atomic\"]\n\n*"),
        format!("[FEN \"{fen}\"]\n[RuleVariants \"atomic\"]\n\n*"),
        format!("{fen} variant=atomic"),
        format!("{fen}; atomic"),
    ] {
        assert_refused(&answer(&["detect"], &text), "tomic");
        assert_eq!(answer(&["position", "-"], &text)["variant"], "atomic", "{text}");
    }
    for (rules, warnings) in [("fide", &[][..]), ("chess", &[]), ("Play4Mate", &["unread_value"])] {
        let read = answer(&["detect"], json!({"fen": fen, "rules": rules}).to_string());
        assert_eq!(read["status"], "checkmate", "{read}");
        assert_eq!(codes(&read["warnings"]), warnings, "{rules}");
    }
}

#[test]
fn a_length_is_read_in_any_form_and_must_fit_the_stipulation() {
    let solve = |text: String| answer(&["solve"], text);
    for length in ["#4", "M4", "4,0", "+4", "four", "Mate in 4"] {
        for text in [
            json!({"fen": BEFORE_MATE, "dm": length}).to_string(),
            format!("fen;mate_in\n{BEFORE_MATE};{length}"),
        ] {
            assert_eq!(solve(text)["stated_mate_in"], 4, "{length}");
        }
    }
    let with = |length: Value| json!({"fen": BEFORE_MATE, "mate_in": length}).to_string();
    assert_eq!(solve(with(json!("h#1")))["stipulation"], "h#1");
    assert_refused(&solve(with(json!("3 or 4"))), "3 or 4");
    for none in [json!(0), json!("draw")] {
        assert_holds(&solve(with(none)), &json!({"mate_in": 1, "stated_mate_in": null}));
    }
    let both = |stated| json!({"fen": BEFORE_MATE, "stipulation": stated, "dm": 2}).to_string();
    assert_refused(&solve(both("#1")), "both");
    assert_eq!(solve(both("h#2"))["stipulation"], "h#2");
    assert_eq!(answer(&["solve", "--stipulation=#1"], both("#2"))["stated_mate_in"], 1);

    // In an answer, `mate_in` is what was found.
    let short = solve("6k1/8/6K1/8/8/8/8/R7 h#2".to_owned());
    assert_holds(&solve(short.to_string()), &json!({"stipulation": "h#2", "mate_in": 1}));
}

#[test]
fn a_side_under_a_loose_name_gives_a_turn_that_is_missing() {
    let with = |key: &str, value: Value| json!({"fen": CORNERED, key: value}).to_string();
    let loose = ["color", "colour", "player", "active", "next_player"];
    for text in loose.map(|key| with(key, json!("black"))).into_iter().chain([
        with("black_to_move", json!(true)),
        with("first", json!("Black to Move")),
        with("caption", json!("Black to play.")),
        format!("FEN,Side to move (w/b)\n{CORNERED},b"),
        format!("FEN,Note\n{CORNERED},Black to move"),
    ]) {
        assert_eq!(answer(&["detect"], &text)["status"], "stalemate", "{text}");
    }
    let unnamed = answer(&["detect"], with("who", json!("black")));
    assert!(codes(&unnamed["warnings"]).contains(&"unread_value"), "{unnamed}");
    for (label, status) in [
        (json!({"fen": CORNERED, "active": false}), "active"),
        (json!({"fen": format!("{CORNERED} w"), "color": "black"}), "active"),
        (json!({"fen": "R6k/8/7K/8/8/8/8/8", "player": "white"}), "checkmate"),
    ] {
        assert_eq!(answer(&["detect"], label.to_string())["status"], status, "{label}");
    }
}

#[test]
fn a_stipulation_under_a_loose_name_counts_unless_one_is_stated() {
    let solve = |key: &str, value: Value| {
        answer(&["solve"], json!({"fen": BEFORE_MATE, key: value}).to_string())
    };
    for (key, value) in [
        ("type", json!("Mate in Four")),
        ("type", json!("#4")),
        ("type", json!("#4, by Loyd")),
        ("theme", json!("mate_in_4")),
        ("mate_in", json!([4])),
        ("mate", json!(4)),
        ("Forderung", json!("#4")),
        ("caption", json!("White to play and mate in 4")),
    ] {
        assert_eq!(solve(key, value)["stated_mate_in"], 4, "{key}");
    }
    assert_eq!(solve("type", json!("h#1"))["stipulation"], "h#1");
    for (key, label) in [("number", "#12"), ("type", "4"), ("note", "not a mate in 2")] {
        assert_holds(&solve(key, json!(label)), &json!({"mate_in": 1, "stated_mate_in": null}));
    }
    assert_eq!(codes(&solve("caption", json!("Black mates in 2"))["warnings"]), ["unread_value"]);
    let stated = answer(&["solve"], format!("fen,dm,type\n{BEFORE_MATE},1,Mate in 4"));
    assert_eq!(stated["stated_mate_in"], 1);
    let checked = answer(&["solve", "--check"], format!("fen,dm,bm\n{BEFORE_MATE},1,Ra2"));
    assert_eq!(checked["flaws"][0]["code"], "wrong_key", "{checked}");
}

#[test]
fn each_row_with_no_header_is_read_by_its_own_cells() {
    let board = "6k1/8/6K1/8/8/8/8/R7";
    let last = |command, text: String| answers(&[command], text).pop().unwrap();
    for text in [format!("A,{board},\nB,{board},h#1"), format!("A,h#1,{board}")] {
        assert_eq!(last("solve", text)["stipulation"], "h#1");
    }
    assert_refused(&last("detect", format!("A,{CORNERED} b,\nB,{CORNERED} b,atomic")), "atomic");
    assert_refused(&last("solve", format!("A,{board},#1,Circe")), "Circe");
    assert!(codes(&last("solve", format!("A,#2,{board}"))["warnings"]).contains(&"unread_value"));
    let windows = [b"A,", board.as_bytes(), b",h\x871"].concat();
    assert_eq!(answer(&["solve"], &windows)["reason"], "not_utf8");
    assert_eq!(answer(&["solve", "--encoding=windows-1252"], &windows)["stipulation"], "h#1");
}

#[test]
fn what_programs_put_round_a_table_is_passed_over() {
    let table = format!("name,fen\na,{BEFORE_MATE}\n");
    let totals = ["Ergebnis", "Gesamtergebnis", "Total général", "Totaal", "Total: 1 problems"];
    for text in totals.map(|it| format!("{table}{it},1")).into_iter().chain([
        format!("```csv\n{table}```\nGood luck, and tell me how it went."),
        format!("fen,conditions,twins\n{BEFORE_MATE},[],{{}}"),
        format!("fen,conditions,twins,variant\n{BEFORE_MATE},NULL,NaN,—"),
    ]) {
        assert_eq!(answer(&["detect"], &text)["status"], "active", "{text}");
    }
    assert_refused(&answers(&["detect"], format!("{table}Total eclipse,"))[1], "no FEN");
}

#[test]
fn a_game_as_lichess_exports_it_is_played_from_the_start() {
    let mut game = json!({
        "id": "q7ZvsdUF", "rated": true, "variant": "standard", "speed": "blitz", "perf": "blitz",
        "createdAt": 1, "status": "mate", "winner": "black", "players": {"white": {"rating": 900}},
        "opening": {"eco": "A00"}, "source": "pool", "moves": "f3 e5 g4 Qh4#", "clocks": [300],
    });
    for args in [&["detect"][..], &["position", "-"]] {
        assert_eq!(answer(args, game.to_string())["status"], "checkmate");
    }
    game["startPosition"] = json!("?");
    assert_refused(&answer(&["detect"], game.to_string()), "A board needs");
}

#[test]
fn an_invalid_board_is_read_as_far_as_it_can_be_drawn() {
    let server = Server::start(&[]);
    let fen = |text: &str| {
        let read = server.post("/positions/read", text).expect(200);
        assert_eq!(read["questions"][0]["code"], "invalid_board", "{text}");
        read["questions"][0]["fen"].clone()
    };
    assert_eq!(fen("FEN: 8/8/8/8/8/8/8/K7 b"), "8/8/8/8/8/8/8/K7 b");
    let piece =
        |row| json!({"type": "king", "color": "white", "position": {"row": row, "column": "a"}});
    let board = json!({"pieces": [piece(1), piece(9)], "turn": "white"});
    assert_eq!(fen(&board.to_string()), "8/8/8/8/8/8/8/K7 w");
}

#[test]
fn a_problem_with_advice_has_its_cause_alone_too() {
    let server = Server::start(&[]);
    let german = server.post("/positions", r#"{"moves": ["Sf3"]}"#).problem(422, "illegal_move");
    let game = server.post("/pgn", "1. Sf3 *").expect(200)["games"][0]["problem"].take();
    let several = server.post("/checkmate/detector", format!("{CORNERED}\n{CORNERED}\n")).json();
    for (problem, advice) in [(german, "--language"), (game, "--language"), (several, "/batch")] {
        let [detail, cause] = ["detail", "cause"].map(|field| problem[field].as_str().unwrap());
        assert!(detail.contains(cause) && detail.contains(advice) && !cause.contains(advice));
    }
}

#[test]
fn a_shared_link_to_a_helpmate_is_not_solved_as_a_direct_mate() {
    let solve = |stipulation: &str| {
        let link = "http://localhost/#/judge?fen=kbK5/pp6/1P6/8/8/8/8/R7+w+-+-+0+1&stipulation=";
        run(&["solve", "--json", "--fen", &format!("{link}{stipulation}")]).json_lines().remove(0)
    };
    assert_eq!(solve("%232")["mate_in"], 2);
    for other in ["h%232", "s%232", "%23-2"] {
        assert!(solve(other)["detail"].as_str().unwrap().contains("stipulation too"), "{other}");
    }
}
