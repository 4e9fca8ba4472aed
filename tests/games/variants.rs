//! Hosted games of the variants, and their pictures.

use serde_json::json;

use crate::client::{BLACK, Game, WHITE, fields};
use crate::common::{Server, run, run_with_input};

#[test]
fn a_drop_leaves_the_pocket_and_an_undo_puts_it_back() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"variant": "crazyhouse"}));
    let before = game.play("e4 d5 exd5 Qxd5");
    let pawn = json!({"queen": 0, "rook": 0, "bishop": 0, "knight": 0, "pawn": 1});
    assert_eq!(before["pockets"], json!({"white": pawn, "black": pawn}));
    assert_eq!(
        before["legal_moves"][0],
        json!({"uci": "P@a3", "san": "@a3", "from": "a3", "to": "a3", "promotion": null, "drop": "pawn"})
    );
    let refusal = game.post(WHITE, "moves", json!({"move": "N@f3"})).problem(422, "illegal_move");
    assert_eq!(refusal["reason"], "not_in_pocket");

    let after = game.play("P@e4");
    assert_eq!(fields(&after, "pockets/white/pawn moves/4/kind"), json!([0, "drop"]));
    assert!(game.pgn().text.contains("2. exd5 Qxd5 3. @e4"));
    game.act(WHITE, "offers/undo").expect(200);
    let undone = game.act(BLACK, "offers/undo/accept").expect(200);
    assert_eq!(fields(&undone, "fen pockets"), fields(&before, "fen pockets"));
}

#[test]
fn each_variant_ends_by_its_own_rule() {
    let server = Server::start(&[]);
    for (variant, fen, moves, ending) in [
        ("atomic", None, "Nf3 a6 Ne5 a5 Nxf7", json!(["variant_end", null, "1-0"])),
        ("antichess", Some("8/8/8/8/8/1p6/P7/8 w"), "axb3", json!(["variant_end", null, "0-1"])),
        ("antichess", Some("8/8/8/8/p7/8/P7/8 w"), "a3", json!(["variant_end", null, "0-1"])),
        ("horde", Some("8/8/8/8/8/k7/8/P7 w"), "a2 Kxa2", json!(["variant_end", null, "0-1"])),
        (
            "racing_kings",
            Some("8/k6K/8/8/8/8/8/8 w"),
            "Kh8 Ka8",
            json!(["draw", "variant_end", "1/2-1/2"]),
        ),
        (
            "racing_kings",
            Some("8/k6K/8/8/8/8/8/8 w"),
            "Kh8 Ka6",
            json!(["variant_end", null, "1-0"]),
        ),
        (
            "three_check",
            None,
            "e4 e5 Bc4 Nc6 Bxf7 Kxf7 Qh5 g6 Qxg6",
            json!(["variant_end", null, "1-0"]),
        ),
    ] {
        let end = Game::create(&server, json!({"variant": variant, "fen": fen})).play(moves);
        assert_eq!(fields(&end, "status reason result"), ending, "{variant}: {moves}");
        let checks_left = (variant == "three_check").then(|| json!({"white": 0, "black": 3}));
        assert_eq!((end.get("checks_left"), end.get("pockets")), (checks_left.as_ref(), None));
    }
}

#[test]
fn a_resignation_is_ruled_on_by_the_variant_s_material() {
    let server = Server::start(&[]);
    for (variant, fen, result) in [
        // Black's bare king can take a piece and drop it, run, or be taken.
        ("crazyhouse", "7k/8/8/8/8/8/8/KR6 w", "0-1"),
        ("racing_kings", "8/8/8/8/8/7k/8/KR6 w", "0-1"),
        ("antichess", "7k/8/8/8/8/8/8/KR6 w", "0-1"),
        ("horde", "7k/8/8/8/8/8/8/RQ6 w", "0-1"),
        ("atomic", "7k/8/8/8/8/8/8/KQ6 w", "1/2-1/2"),
        ("atomic", "7K/8/8/8/8/1B6/7b/6bk w", "1/2-1/2"),
        ("three_check", "7k/8/8/8/8/8/8/KN6 w", "1/2-1/2"),
        ("three_check", "6nk/8/8/8/8/8/8/K7 w", "0-1"),
        // Dead in standard chess, but here a pawn can be dropped.
        ("crazyhouse", "8/8/3k4/1p2p1p1/pP1pP1P1/P2P4/1K6/8[p] w", "0-1"),
    ] {
        let game = Game::create(&server, json!({"variant": variant, "fen": fen}));
        assert_eq!(game.act(WHITE, "resign").expect(200)["result"], result, "{variant}: {fen}");
    }
}

#[test]
fn the_horde_wins_a_resignation_only_if_it_could_mate() {
    let server = Server::start(&[]);
    for (helper, result) in [('b', "1/2-1/2"), ('r', "1-0")] {
        let fen = format!("7k/8/8/3{helper}4/8/8/8/1Q6 b");
        let game = Game::create(&server, json!({"variant": "horde", "fen": fen}));
        assert_eq!(game.act(BLACK, "resign").expect(200)["result"], result, "{fen}");
    }
}

#[test]
fn a_picture_shows_what_the_variant_keeps() {
    let server = Server::start(&[]);
    let picture = |query: &str| server.get(&format!("/positions/diagram.svg?{query}"));
    assert_eq!(picture("variant=horde").text.matches(r##"<use href="#white-pawn" x"##).count(), 36);
    let pockets = picture("variant=crazyhouse&fen=4k3/8/8/8/8/8/8/4K3/NNq&orientation=black").text;
    assert!(
        pockets.contains(r##"<use href="#white-knight" x="0" y="-100"/><text x="100" y="-36">2<"##)
    );
    assert!(pockets.contains(r##"<use href="#black-queen" x="0" y="800"/>"##), "{pockets}");
    assert!(picture("variant=three_check").text.contains("Checks for Black to give: 3"));
    picture("variant=alice").problem(400, "malformed_request");
    picture("variant=horde&fen=4k3/8/8/8/8/8/8/4K3").problem(422, "invalid_board");
}

#[test]
fn the_terminal_shows_what_the_variant_keeps() {
    let typed = "e4\nd5\nexd5\nNf6\n@e4\n";
    let played = run_with_input(&["play", "--friend", "--variant", "crazyhouse"], typed).stdout;
    assert!(played.contains("In hand: White P, Black nothing"), "{played}");
    assert!(played.contains("White plays @e4."), "{played}");
    let checked = run(&["position", "--variant", "three_check", "e4 f6 Qh5"]).stdout;
    assert!(checked.contains("Checks to give: White 2, Black 3"), "{checked}");
    let horde = run(&["position", "--variant", "horde"]).stdout;
    assert!(horde.contains("1  P  P  P  P  P  P  P  P"), "{horde}");
}

#[test]
fn a_shuffled_variant_starts_from_a_number_and_castles() {
    let server = Server::start(&[]);
    for variant in ["Atomic960", "Crazyhouse960", "Three-check960", "koth960", "giveaway960"] {
        let game = Game::create(&server, json!({"variant": variant, "chess960": 3}));
        let castled = game.play("O-O O-O");
        assert!(castled["fen"].as_str().unwrap().starts_with("bqnnrrkb/"), "{castled}");
        let pgn = run_with_input(&["pgn", "--json"], game.pgn().text).json_lines();
        assert_eq!(fields(&pgn[0], "variant fen"), fields(&castled, "variant fen"));
    }
    let start = || Game::create(&server, json!({"variant": "horde960"})).first["fen"].clone();
    let first = start();
    assert!((0..5).any(|_| start() != first), "{first}");
    let refused = server.post("/games", json!({"variant": "atomic", "chess960": 3}).to_string());
    assert!(refused.problem(400, "malformed_request").to_string().contains("variant atomic960"));
}

#[test]
fn games_that_a_release_stored_keep_their_rules_and_results() {
    let folder = tempfile::tempdir().unwrap();
    let store = format!("sqlite://{}/games.db", folder.path().display());
    let imported =
        run(&["store", "import", "tests/fixtures/backup-of-variants.jsonl", "--store", &store]);
    assert_eq!(imported.code, 0, "{imported:?}");
    let server = Server::start(&["--store", &store]);
    let served = include_str!("../fixtures/backup-of-variants.json");
    for then in serde_json::from_str::<Vec<serde_json::Value>>(served).unwrap() {
        let now = server.get(&format!("/games/{}", then["id"].as_str().unwrap())).expect(200);
        // A game that was left in play is ruled on by today's rules, and may be found dead.
        let names = if then["over"] == true { "variant fen ply result" } else { "variant fen ply" };
        assert_eq!(fields(&now, names), fields(&then, names));
    }
}

#[test]
fn every_piece_that_explodes_counts_as_taken() {
    let server = Server::start(&[]);
    let fen = "4k3/2n5/4r3/3pP3/8/8/8/4K3 w - d6 0 1";
    for (variant, taken) in [
        ("atomic", json!({"white": ["pawn", "rook", "knight"], "black": ["pawn"]})),
        ("standard", json!({"white": ["pawn"], "black": []})),
    ] {
        let fen = if variant == "atomic" { fen.to_owned() } else { fen.replace("4r3", "8") };
        let game = Game::create(&server, json!({"variant": variant, "fen": fen}));
        assert_eq!(game.play("exd6")["captured"], taken);
    }
}
