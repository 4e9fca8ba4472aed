//! Creating and playing games over HTTP.

use serde_json::{Value, json};

use crate::client::{BLACK, Game, WHITE, fields};
use crate::common::{Server, run_with_input};

const LOCKED: &str = "8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/1K6/8 w - - 0 1";

#[test]
fn a_game_is_played_to_mate_and_then_takes_nothing_more() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"white": {"name": " Ann "}}));
    assert_eq!(
        fields(&game.first, "version ply result status clock white/name black/name"),
        json!([1, 0, "*", "active", null, "Ann", null])
    );
    let end = game.play("e4 e5 Bc4 b8c6 Qh5 Ng8-f6 Qxf7");
    assert_eq!(
        fields(&end, "version status winner result over legal_moves captured"),
        json!([8, "checkmate", "white", "1-0", true, [], {"white": ["pawn"], "black": []}])
    );
    assert_eq!(
        fields(&end["moves"][6], "san uci player kind clock_ms"),
        json!(["Qxf7#", "h5f7", "white", "capture", null])
    );
    for action in ["resign", "claim", "offers/draw", "offers/undo", "offers/draw/accept"] {
        game.act(BLACK, action).problem(409, "game_over");
    }
    assert_eq!(game.get(), end);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let illegal = game.post(WHITE, "moves", json!({"move": "Ke2"})).problem(422, "illegal_move");
    assert!(illegal["reason"].is_string());
    game.post(BLACK, "moves", json!({"move": "e5"})).problem(409, "not_your_turn");
    game.post(WHITE, "moves", json!({"move": "e4", "verison": 9}))
        .problem(400, "malformed_request");
    game.post(WHITE, "claim", json!({"move": "e4"})).problem(422, "invalid_claim");
    game.act(WHITE, "moves").problem(400, "malformed_request");
    game.act(WHITE, "offers/draw/accept").problem(409, "no_offer");
    game.act(WHITE, "offers/undo/decline").problem(409, "no_offer");
    game.act(WHITE, "offers/undo").problem(409, "nothing_to_undo");
    game.act(WHITE, "offers/redo").problem(409, "nothing_to_redo");
    game.act(WHITE, "offers/truce").problem(404, "not_found");
    assert_eq!(game.get(), game.first);
}

#[test]
fn a_token_works_for_its_own_seat_and_game_alone() {
    let server = Server::start(&["--log-requests", "--log-level", "debug"]);
    let [game, other] = [(); 2].map(|()| Game::create(&server, json!({})));
    let resign = format!("{}/resign", game.path);
    server.post(&resign, "").problem(401, "missing_token");
    server.post_as(&other.tokens[WHITE], &resign, "").problem(403, "wrong_token");
    for path in ["/games/2222222222222222", "/games/x", "/games/x/events", "/games/x/pgn"] {
        server.get(path).problem(404, "not_found");
    }
    assert_eq!(game.act(BLACK, "resign").expect(200)["winner"], "white");

    let public = [server.log(), game.get().to_string(), game.pgn().text].concat();
    assert!(game.tokens.iter().chain(&other.tokens).all(|token| !public.contains(token)));
}

#[test]
fn an_action_repeated_with_its_version_is_done_once() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let at = |side, text: &str, version: u32| {
        game.post(side, "moves", json!({"move": text, "version": version}))
    };
    game.play("Nf3 Nf6 Ng1 Ng8");
    assert_eq!(at(WHITE, "g1f3", 1).expect(200)["version"], 5);
    for (side, text, version) in
        [(WHITE, "e4", 1), (BLACK, "Nf3", 1), (WHITE, "e4", 0), (WHITE, "e4", 6)]
    {
        at(side, text, version).problem(409, "stale_version");
    }
    let resign = |side| game.post(side, "resign", json!({"version": 5}));
    assert_eq!(resign(WHITE).expect(200), resign(WHITE).expect(200));
    resign(BLACK).problem(409, "stale_version");
}

#[test]
fn offers_are_made_declined_and_accepted() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    let before = game.play("e4 d5 exd5");
    let offered = game.act(WHITE, "offers/undo").expect(200);
    assert_eq!(offered["offers"], json!({"draw": null, "undo": "white", "redo": null}));
    assert_eq!(game.act(WHITE, "offers/undo").expect(200), offered);
    let undone = game.act(BLACK, "offers/undo/accept").expect(200);
    assert_eq!(fields(&undone, "version ply can_redo captured/white"), json!([6, 2, true, []]));
    game.act(BLACK, "offers/redo").expect(200);
    assert_eq!(game.act(WHITE, "offers/redo/accept").expect(200)["moves"], before["moves"]);

    game.act(BLACK, "offers/draw").expect(200);
    assert_eq!(game.act(WHITE, "offers/draw/decline").expect(200)["offers"]["draw"], Value::Null);
    game.act(WHITE, "offers/draw").expect(200);
    let drawn = game.act(BLACK, "offers/draw/accept").expect(200);
    assert_eq!(fields(&drawn, "status reason result"), json!(["draw", "agreement", "1/2-1/2"]));
}

#[test]
fn draws_are_claimed_or_automatic_as_the_rules_say() {
    let server = Server::start(&[]);
    let fen = "7k/8/8/8/8/8/8/R3K3 w - - 99 80";
    let announced = Game::create(&server, json!({"fen": fen}));
    let claimed = announced.post(WHITE, "claim", json!({"move": "Ra2"})).expect(200);
    assert_eq!(fields(&claimed, "reason ply"), json!(["fifty_moves", 1]));
    assert_eq!(announced.get(), claimed);

    let fide = Game::create(&server, json!({"fen": fen}));
    assert_eq!(fields(&fide.play("Ra2"), "over claimable"), json!([false, ["fifty_moves"]]));
    assert_eq!(fields(&fide.act(BLACK, "claim").expect(200), "over claimable"), json!([true, []]));

    let online = Game::create(&server, json!({"fen": fen, "rules": "online"}));
    assert_eq!(online.play("Ra2")["reason"], "fifty_moves");
}

#[test]
fn nobody_wins_who_cannot_mate() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"fen": "7k/8/8/8/8/8/8/R3K3 w"}));
    let resigned = game.act(WHITE, "resign").expect(200);
    assert_eq!(resigned["reason"], "resignation_without_mating_chance");
    assert_eq!(game.get(), resigned);

    assert_eq!(Game::create(&server, json!({"fen": LOCKED})).first["reason"], "dead_position");
    let locking = Game::create(&server, json!({"fen": "8/8/3k4/1p2p1p1/pP1pP3/P2P2P1/1K6/8 w"}));
    assert_eq!(locking.first["over"], false);
    assert_eq!(fields(&locking.play("g4"), "reason version"), json!(["dead_position", 3]));
}

#[test]
fn games_start_in_any_variant() {
    let server = Server::start(&[]);
    let numbered = Game::create(&server, json!({"chess960": 0})).first;
    assert_eq!(numbered["variant"], "chess960");
    assert!(numbered["fen"].as_str().unwrap().starts_with("bbqnnrkr/"));
    let shuffled = || Game::create(&server, json!({"variant": "chess960"})).first["fen"].clone();
    let one = shuffled();
    assert!((0..8).any(|_| shuffled() != one));

    let castling =
        Game::create(&server, json!({"variant": "960", "fen": "7k/8/8/8/8/8/8/5KR1 w G"}));
    assert_eq!(castling.play("O-O")["moves"][0]["uci"], "f1g1");
    assert_eq!(castling.act(BLACK, "resign").expect(200), castling.get());

    let hill = Game::create(
        &server,
        json!({"variant": "king_of_the_hill", "fen": "7k/8/8/8/8/4K3/8/8 w"}),
    );
    assert_eq!(fields(&hill.play("Ke4"), "status result"), json!(["variant_end", "1-0"]));
}

#[test]
fn a_bad_request_for_a_game_names_its_fault() {
    let server = Server::start(&[]);
    for (request, word) in [
        (json!({"variant": "alice"}), "alice"),
        (json!({"chess960": 960}), "959"),
        (json!({"chess960": 1, "variant": "standard"}), "chess960"),
        (json!({"chess960": 1, "fen": LOCKED}), "not both"),
        (json!({"time_control": "5 moments"}), "5m+3s"),
        (json!({"timecontrol": "300"}), "time_control"),
        (json!({"rules": "house"}), "online"),
        (json!({"white": {"name": "a\nb"}}), "control character"),
        (json!({"black": {"name": "é".repeat(65)}}), "64"),
        (json!({"black": {"engine": {"level": 9}}}), "1 to 8"),
        (json!({"black": {"engine": {"level": 0}}}), "1 to 8"),
        (json!({"black": {"engine": {"name": "stockfish"}}}), "no engine"),
        (json!({"time_control": "5+3"}), "5m+3s for minutes, or 5s+3s for seconds"),
    ] {
        let problem = server.post("/games", request.to_string()).problem(400, "malformed_request");
        assert!(problem["detail"].as_str().unwrap().contains(word), "{problem}");
    }
    server.post("/games", r#"{"fen": "8/8/8/8/8/8/8/K7 w"}"#).problem(422, "invalid_board");
    assert_eq!(server.metric("checkmate_games"), Some(0.0));

    let odd =
        Game::create(&server, json!({"time_control": "5400/40", "fen": "7k/8/8/8/8/8/8/R3K3 w K"}));
    assert_eq!(
        fields(&odd.first, "warnings/0/code warnings/1/code"),
        json!(["short_time_control", "castling_right_dropped"])
    );
}

#[test]
fn the_pgn_has_clocks_and_termination_and_reads_back() {
    let server = Server::start(&[]);
    let name = r#"A "] [Result \"#;
    let game = Game::create(&server, json!({"time_control": "3600+2", "white": {"name": name}}));
    assert_eq!(game.play("e4")["clock"]["running"], Value::Null);
    assert_eq!(game.play("e5")["clock"]["running"], "white");
    assert!(game.pgn().text.contains("[Termination \"unterminated\"]"));
    let end = game.act(WHITE, "resign").expect(200);

    let pgn = game.pgn();
    assert!(pgn.header("content-type").unwrap().starts_with("application/x-chess-pgn"));
    assert!(pgn.text.contains("1. e4 { [%clk 1:00:00] }"), "{}", pgn.text);
    let read = &run_with_input(&["pgn", "--json", "-"], &pgn.text).json_lines()[0];
    assert_eq!(
        fields(read, "fen tags/White tags/Result tags/TimeControl tags/Termination"),
        json!([end["fen"], name, "0-1", "3600+2", "normal"])
    );
}

#[test]
fn a_minimal_answer_has_only_the_last_move() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    game.play("e4 e5");
    let (path, token) = (format!("{}/moves", game.path), format!("Bearer {}", game.tokens[WHITE]));
    let headers = [("authorization", &*token), ("prefer", "wait=5, Return = minimal")];
    // The second time it is a repeat.
    for _ in 0..2 {
        let reply = server.send("POST", &path, &headers, r#"{"move": "Nf3", "version": 3}"#);
        assert_eq!(reply.header("preference-applied"), Some("return=minimal"));
        let mut whole = game.get();
        whole["moves"] = json!([whole["moves"][2]]);
        assert_eq!(reply.expect(200), whole);
    }
    let reply = game.post(BLACK, "moves", json!({"move": "Nc6"}));
    assert_eq!(reply.header("preference-applied"), None);
    assert_eq!(reply.expect(200)["moves"].as_array().unwrap().len(), 4);
}

#[test]
fn an_invitation_gives_its_seat_once_and_leaves_the_lasting_token_good() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"time_control": "5m+3s"}));
    assert_eq!(game.first["time_control"], "300+3");
    let invite = || game.act(BLACK, "invitations").expect(200)["code"].take();
    let join = |body: Value| server.post(&format!("{}/join", game.path), body.to_string());
    let play = |token: &Value, text: &str| {
        let body = json!({"move": text}).to_string();
        server.post_as(token.as_str().unwrap(), &format!("{}/moves", game.path), body)
    };
    let (replaced, code) = (invite(), invite());
    join(json!({"code": replaced})).problem(403, "wrong_token");
    join(json!({"code": game.tokens[BLACK]})).problem(403, "wrong_token");
    join(json!({"code": code, "nonce": "short"})).problem(400, "malformed_request");
    game.play("e4");
    play(&code, "e5").problem(403, "wrong_token");

    let request = json!({"code": code, "nonce": "known to the guest alone"});
    let guest = join(request.clone()).expect(200);
    assert_eq!((&guest["seat"], &join(request).expect(200)), (&json!("black"), &guest));
    join(json!({"code": code})).problem(403, "wrong_token");
    play(&guest["token"], "e5").expect(200);
    game.play("Nf3 Nc6 Bb5");

    let open = invite();
    let reissue = format!("{}/tokens/black", game.path);
    let arbiter = game.arbiter_token.as_str();
    server.post_as(arbiter, &reissue, "").expect(200);
    play(&guest["token"], "a6").problem(403, "wrong_token");
    join(json!({"code": open})).problem(403, "wrong_token");
}

#[test]
fn a_request_for_an_undo_can_be_withdrawn_and_an_offer_of_a_draw_cannot() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    game.play("e4 e5");
    game.act(WHITE, "offers/undo").expect(200);
    game.act(BLACK, "offers/undo/withdraw").problem(409, "no_offer");
    let mut events = game.events(None);
    let withdraw = || game.post(WHITE, "offers/undo/withdraw", json!({"version": 4})).expect(200);
    assert_eq!(fields(&withdraw(), "version offers/undo"), json!([5, null]));
    assert_eq!(withdraw()["version"], 5);
    let change = events.nth(1).unwrap();
    assert_eq!(fields(&change, "type by offer"), json!(["withdrawn", "white", "undo"]));
    game.act(BLACK, "offers/undo/accept").problem(409, "no_offer");

    game.act(WHITE, "offers/draw").expect(200);
    game.act(WHITE, "offers/draw/withdraw").problem(409, "too_late");
    assert_eq!(game.get()["offers"]["draw"], "white");
}

#[test]
fn a_player_cancels_a_game_until_both_have_moved() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({}));
    game.play("e4");
    let cancelled = game.act(BLACK, "cancel").expect(200);
    let ending = fields(&cancelled, "status result cancelled_by ended_by_arbiter");
    assert_eq!(ending, json!(["aborted", "*", "black", false]));
    assert!(game.pgn().text.contains("[TerminationDetails \"aborted by Black\"]"));

    let begun = Game::create(&server, json!({}));
    begun.play("e4 e5");
    begun.act(WHITE, "cancel").problem(409, "too_late");
}

#[test]
fn a_fen_that_leaves_out_castling_is_warned_of_only_where_it_matters() {
    let server = Server::start(&[]);
    let is_warned = |request: Value| {
        let created = server.post("/games", request.to_string()).expect(201);
        created["game"]["warnings"].to_string().contains("castling_omitted")
    };
    let rooks = "r3k3/8/8/8/8/8/8/4K3";
    assert!(is_warned(json!({"fen": rooks})));
    assert!(is_warned(json!({"fen": format!("FEN: {rooks} b"), "variant": "atomic"})));
    assert!(!is_warned(json!({"fen": format!("{rooks} w -")})));
    assert!(!is_warned(json!({"fen": rooks, "variant": "antichess"})));
    assert!(!is_warned(json!({"fen": "1r2k3/8/8/8/8/8/8/4K3 w"})));
    assert!(!is_warned(json!({})));
}
