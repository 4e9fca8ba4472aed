use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::common::{Reply, Server, eventually, run};
use crate::{START, ZUGZWANG, each, winner_after};

const ROUTE: &str = "/checkmate/solver";

fn ask(server: &Server, body: Value) -> Reply {
    server.post(ROUTE, body.to_string())
}

#[test]
fn a_solution_has_every_key_and_a_line_and_is_the_commands_too() {
    let server = Server::start(&[]);
    let mut solution = ask(&server, json!({"fen": ZUGZWANG, "max_moves": 2})).expect(200);
    assert_eq!((&solution["result"], &solution["mate_in"]), (&json!("mate"), &json!(2)));
    assert_eq!(
        solution["keys"],
        json!([{"uci": "a1a6", "san": "Ra6", "from": "a1", "to": "a6", "promotion": null, "mate_in": 2}])
    );
    assert_eq!(solution["keys_complete"], true);
    assert_eq!(winner_after(ZUGZWANG, &solution["line"]), Some("white"));
    let command = run(&["solve", "--json", "--max-moves", "2", "--fen", ZUGZWANG]);
    solution["source"] = json!("--fen:1");
    assert_eq!(command.json_lines(), [solution]);

    let too_short = ask(&server, json!({"fen": ZUGZWANG, "max_moves": 1})).expect(200);
    assert_eq!(too_short["result"], "no_mate");
    assert_eq!((&too_short["mate_in"], &too_short["keys"]), (&json!(null), &json!([])));
    assert_eq!(server.get("/checkmate/stats").json()["win_distribution"]["no_checkmate"], 0);
}

#[test]
fn a_stipulation_brings_the_flaws_that_the_command_finds() {
    let server = Server::start(&[]);
    for (fen, stipulation, codes) in [
        (ZUGZWANG, "#2", &[][..]),
        (ZUGZWANG, "#1", &["no_solution"]),
        ("7k/8/6K1/8/8/8/8/RR6 w - -", "#2", &["shorter_mate", "several_keys"]),
    ] {
        let mut solution =
            ask(&server, json!({"fen": fen, "stipulation": stipulation})).expect(200);
        assert_eq!(each(&solution["flaws"], "code"), codes, "{fen} {stipulation}");
        solution["source"] = json!("--fen:1");
        let command = run(&["solve", "--json", "--stipulation", stipulation, "--fen", fen]);
        assert_eq!(command.json_lines(), [solution]);
    }
    let cut_short = ask(&server, json!({"fen": ZUGZWANG, "stipulation": "#2", "max_moves": 1}));
    assert_eq!(
        cut_short.expect(200)["flaws"],
        json!([{"code": "unproven", "message": "`max_moves` is below the stated 2"}])
    );
}

#[test]
fn pieces_are_read_as_the_detector_reads_them_and_white_moves_first() {
    let body = r#"{"Max_Moves": "2", "pieces": [ // a pawn may promote
        {"type": "King", "position": {"row": "6", "column": "c"}, "color": "white"},
        {"type": "pawn", "position": {"row": 7, "column": "C"}, "color": "white"},
        {"type": "king", "position": {"row": 7, "column": "a"}, "color": "black"},
    ]}"#;
    let solution = Server::start(&[]).post(ROUTE, body).expect(200);
    assert_eq!(each(&solution["keys"], "san"), ["c8=R"]);
    assert_eq!(solution["warnings"], json!([]));
}

#[test]
fn a_search_that_runs_out_of_time_is_undecided() {
    let server = Server::with_config(&[], "[solver]\ndefault_seconds = 0.05");
    for seconds in [json!(0.05), json!(null)] {
        let solution =
            ask(&server, json!({"fen": START, "max_moves": 20, "seconds": seconds})).expect(200);
        assert_eq!(
            (&solution["result"], &solution["keys_complete"]),
            (&json!("undecided"), &json!(false))
        );
    }
}

#[test]
fn a_bad_request_points_at_its_fault() {
    let server = Server::with_config(&[], "[solver]\nmax_seconds = 5");
    let pointers = |body| {
        each(&ask(&server, body).problem(400, "malformed_request")["errors"], "pointer").join(" ")
    };
    assert_eq!(pointers(json!({"fen": ZUGZWANG})), "/max_moves");
    for moves in
        [json!(0), json!(-1), json!(101), json!(1.5), json!(1e30), json!("two"), json!([2])]
    {
        assert_eq!(pointers(json!({"fen": ZUGZWANG, "max_moves": moves})), "/max_moves");
    }
    for seconds in [json!(0), json!(-1), json!(5.1), json!(1e300), json!("NaN"), json!(true)] {
        assert_eq!(
            pointers(json!({"fen": ZUGZWANG, "max_moves": 2, "seconds": seconds})),
            "/seconds"
        );
    }
    ask(&server, json!({"fen": ZUGZWANG, "max_moves": 2, "seconds": 5})).expect(200);
    ask(&server, json!({"fen": "k7/8/8/8/8/8/8/8", "max_moves": 2})).problem(422, "invalid_board");
}

/// Asks for a search of an hour, which lasts until the connection is dropped.
fn start_endless_search(server: &Server) -> TcpStream {
    let body = json!({"fen": START, "max_moves": 20, "seconds": 3600}).to_string();
    let mut stream = server.connect();
    let length = body.len();
    write!(
        stream,
        "POST {ROUTE} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    stream
}

#[test]
fn a_busy_solver_refuses_more_work_holds_up_nothing_else_and_stops_when_its_caller_leaves() {
    let settings = "[pool]\nthreads = 1\n[solver]\nmax_seconds = 3600\nqueue_seconds = 1";
    let server = Server::with_config(&[], settings);
    let easy = || ask(&server, json!({"fen": ZUGZWANG, "max_moves": 2}));
    let mut searches = Vec::new();
    let refusal = eventually("a refusal", || {
        searches.push(start_endless_search(&server));
        Some(easy()).filter(|reply| reply.status != 200)
    });
    refusal.problem(503, "at_capacity");
    assert!(refusal.header("retry-after").is_some());
    server.post("/positions", "{}").expect(200);

    drop(searches);
    eventually("a free thread", || (easy().status == 200).then_some(()));
}

#[test]
fn a_variant_with_other_endings_is_refused_and_not_solved_as_standard_chess() {
    let server = Server::start(&[]);
    let ask = |variant| ask(&server, json!({"fen": ZUGZWANG, "max_moves": 2, "variant": variant}));
    assert_eq!(ask("Standard").expect(200)["mate_in"], 2);
    assert_eq!(ask("chess960").expect(200)["mate_in"], 2);
    assert_eq!(ask("atomic").problem(400, "malformed_request")["errors"][0]["pointer"], "/variant");
}

#[test]
fn a_board_with_no_move_is_not_left_at_no_mate_and_no_warning_comes_twice() {
    let server = Server::start(&[]);
    let codes = |body| {
        let warnings = ask(&server, body).expect(200)["warnings"].take();
        Vec::from_iter(warnings.as_array().unwrap().iter().map(|it| it["code"].clone()))
    };
    let mated = "R5k1/5ppp/8/8/8/8/8/6K1 b";
    assert_eq!(codes(json!({"fen": mated, "max_moves": 2})), ["already_checkmate"]);
    assert_eq!(codes(json!({"fen": mated, "stipulation": "#-1"})), [""; 0]);
    assert_eq!(codes(json!({"fen": "7k/5Q2/6K1/8/8/8/8/8 b", "max_moves": 2})), ["no_legal_move"]);
    let odd = json!({"fen": "P6k/8/8/8/8/8/8/K7", "stipulation": "#1"});
    assert_eq!(codes(odd), ["pawn_on_back_rank"]);
}
