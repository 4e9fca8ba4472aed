use serde_json::{Value, json};

use crate::common::{Server, assert_holds, run, run_with_input};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
const NEARLY_FIFTY: &str = "6k1/8/6K1/8/8/8/P7/1R6 w - - 99 120";

fn ruling(arguments: &[&str]) -> Value {
    let finished = run(&[&["claim", "--json"], arguments].concat());
    assert_eq!(finished.code, 0, "{}", finished.stdout);
    finished.json_lines().remove(0)
}

fn assert_says(ruling: &Value, words: &str) {
    assert!(ruling["message"].as_str().unwrap().contains(words), "{}", ruling["message"]);
}

#[test]
fn a_repetition_is_claimed_as_it_stands_or_with_the_move_that_makes_it() {
    let good =
        json!({"valid": true, "grounds": ["threefold_repetition"], "occurrences": [0, 4, 8]});
    assert_holds(&ruling(&[SHUFFLE]), &good);
    assert_says(&ruling(&[SHUFFLE]), "at the start, after 2... Ng8 and after 4... Ng8");
    let german = SHUFFLE.replace('N', "S");
    assert_holds(
        &ruling(&[&german, "--at", "4...", "--intends", "Sg8", "--language", "de"]),
        &good,
    );

    let early = ruling(&[SHUFFLE, "--at", "4..."]);
    assert_holds(
        &early,
        &json!({"valid": false, "occurrences": [3, 7], "must_play": false, "good_moves": [{"san": "Ng8"}]}),
    );
    let wrong = ruling(&[SHUFFLE, "--at", "4...", "--intends", "e5"]);
    assert_holds(&wrong, &json!({"valid": false, "must_play": true, "intended": {"uci": "e7e5"}}));
    assert_says(&wrong, "Black must now play 4... e5 (article 9.5.3).");

    let out_of_turn = ruling(&[SHUFFLE, "--by", "Black", "--intends", "Nf6"]);
    assert_holds(
        &out_of_turn,
        &json!({"valid": false, "must_play": false, "by": "black", "turn": "white"}),
    );
    assert_says(&out_of_turn, "Only the player to move may claim, and that is White");
}

#[test]
fn a_position_that_only_looks_the_same_is_a_near_miss() {
    for (moves, ply, difference, words) in [
        (
            "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Rg1 Ng8 Rh1 Nf6",
            2,
            "castling",
            "White still had the right to castle kingside",
        ),
        (
            "e4 a6 e5 d5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8",
            4,
            "en_passant",
            "exd6 could be played en passant",
        ),
        ("e4 e5 Be2 Nf6 Bd3 Ng8 Bf1", 2, "turn", "after 1... e5, but White was to move"),
    ] {
        let found = ruling(&[moves]);
        assert_holds(
            &found,
            &json!({"valid": false, "near_misses": [{"ply": ply, "differences": [difference]}]}),
        );
        assert_says(&found, words);
    }
}

#[test]
fn fifty_moves_are_counted_from_the_last_capture_or_pawn_move() {
    let early = ruling(&["--fen", NEARLY_FIFTY]);
    assert_holds(
        &early,
        &json!({"valid": false, "quiet_plies": 99, "missing_plies": 1, "at": "120."}),
    );
    let good = Vec::from_iter(early["good_moves"].as_array().unwrap().iter().map(|it| &it["san"]));
    assert!(
        good.contains(&&json!("Rb2"))
            && !good.contains(&&json!("a3"))
            && !good.contains(&&json!("Rb8#"))
    );
    assert_holds(
        &ruling(&["--fen", NEARLY_FIFTY, "--intends", "Rb2"]),
        &json!({"grounds": ["fifty_moves"]}),
    );
    assert_says(&ruling(&["--fen", NEARLY_FIFTY, "Rb8"]), "The game has ended by checkmate");
    assert_says(
        &ruling(&["1. e4 e5 2. Nf3"]),
        "The last capture or pawn move was 1... e5, 1 ply ago",
    );
    assert_eq!(ruling(&["--variant", "crazyhouse", "e4"])["missing_plies"], Value::Null);
    let late = ruling(&[SHUFFLE, SHUFFLE]);
    assert_eq!(late["valid"], true);
    assert_says(&late, "drawn without a claim after 8... Ng8, by fivefold repetition");
}

#[test]
fn a_game_that_is_drawn_already_needs_no_claim() {
    for more in [&["e4"][..], &["--intends", "e4"], &["f3 e5 g4 Qh4"]] {
        let late = ruling(&[&[SHUFFLE, SHUFFLE], more].concat());
        assert_holds(&late, &json!({"drawn_already": "fivefold_repetition", "must_play": false}));
        assert_says(&late, "No claim is needed. The game was drawn without a claim after 8... Ng8");
    }
    let kings = run(&["claim", "--fen", "8/8/4k3/8/8/4K3/8/8 w"]).stdout;
    assert!(kings.starts_with("drawn already at 1."), "{kings}");
}

#[test]
fn a_sheet_with_a_slip_is_ruled_on_before_its_fault_and_with_its_warnings() {
    let rule = |text: &str, at| {
        run_with_input(&["claim", "--json", "--at", at], text).json_lines().remove(0)
    };
    let broken =
        "[Round \"1\"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 e5 6. Ke3 d6 *";
    assert_holds(&rule(broken, "5."), &json!({"valid": true, "tags": {"Round": "1"}}));
    assert_holds(&rule(broken, "6..."), &json!({"code": "illegal_move", "move": "Ke3"}));
    assert!(run_with_input(&["claim"], broken).stderr.contains("Ke3 (ply 11): "));
    for end in ["*", "Ke3 *"] {
        let gap = format!("1. Nf3 Nf6 2. Ng1 Ng8 4. Nf3 Nf6 5. Ng1 Ng8 6. e4 e5 {end}");
        assert_holds(&rule(&gap, "6."), &json!({"warnings": [{"code": "move_number_gap"}]}));
    }
    let late = "[FEN \"8/8/4k3/8/8/4K3/8/R7 w - - 0 1\"]\n\n30. Ra2 Kd6 31. Ra3 Ke6 *";
    assert_holds(&rule(late, "2."), &json!({"warnings": [{"code": "moves_renumbered"}]}));
}

#[test]
fn each_game_of_a_file_gets_a_ruling() {
    let text = format!("[White \"A\"]\n\n{SHUFFLE} e4 *\n\n[White \"B\"]\n\n1. e4 *");
    let finished = run_with_input(&["claim", "--json", "--at", "5"], &text);
    let expected = json!([{"valid": true, "tags": {"White": "A"}}, {"code": "malformed_request"}]);
    assert_holds(&json!(finished.json_lines()), &expected);
    assert_eq!(finished.code, 1);
    assert_eq!(run(&["claim", "--json", "missing.pgn"]).json_lines()[0]["code"], "not_found");
}

#[test]
fn the_route_answers_as_the_command_does() {
    let server = Server::start(&[]);
    let post = |body: Value| server.post("/positions/claim", body.to_string());
    let moves = Vec::from_iter(SHUFFLE.split(' '));
    let answer =
        post(json!({"moves": moves, "at": "4...", "by": "black", "intends": "Ng8"})).expect(200);
    assert_eq!(answer, ruling(&[SHUFFLE, "--at", "4...", "--intends", "Ng8"]));
    assert_eq!(post(json!({"moves": moves.repeat(100)})).expect(200)["valid"], true);
    assert_eq!(post(json!({"intends": "Ke2"})).problem(422, "illegal_move")["move"], "Ke2");
    assert_eq!(post(json!({"moves": ["e4", "e4"]})).problem(422, "illegal_move")["index"], 1);
    for wrong in
        [json!({"at": "9."}), json!({"at": "soon"}), json!({"by": "red"}), json!({"intend": "e4"})]
    {
        post(wrong).problem(400, "malformed_request");
    }
    server.post("/positions/claim?intends=e4", "{}").problem(400, "malformed_request");
}
