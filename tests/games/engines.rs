//! Engines in a seat. The UCI programs here are shell scripts that misbehave in chosen ways.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{BLACK, Game, WHITE, fields};
use crate::common::{Server, eventually, file_with, finish, isolated, run};

/// A server whose engine `script` runs `on_go` for each search, in the folder that is returned.
fn with_script(on_go: &str, settings: &str) -> (Server, TempDir) {
    let folder = TempDir::new().unwrap();
    let script = format!(
        r#"cd "$1"; env >environment
        while read -r line; do
            echo "$line" >>heard
            case $line in uci) echo uciok;; isready) echo readyok;; go*) {on_go};; esac
        done"#
    );
    let args = json!(["-c", script, "sh", folder.path()]);
    let config = format!("[engines.uci.script]\ncommand = 'sh'\nargs = {args}\n{settings}");
    (Server::with_config(&[], &config), folder)
}

/// Settings for a program that lists `options`, and does nothing else.
fn listing(options: &str) -> String {
    let script = format!(
        "while read -r line; do
            case $line in uci) printf '{options}uciok\\n';; isready) echo readyok;; esac
        done"
    );
    format!("command = 'sh'\nargs = {}\n", json!(["-c", script]))
}

const OPTIONS: &str = "option name Skill Level type spin default 20 min 0 max 20\n\
    option name Ponder type check default false\r\n";

const VARIANTS: &str = "option name UCI_Variant type combo default chess var chess var atomic\n";

fn scripted_white() -> Value {
    json!({"white": {"engine": {"name": "script"}}})
}

#[test]
fn the_built_in_engine_replies_agrees_to_undo_and_declines_draws() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"black": {"engine": {"level": 1}}}));
    assert_eq!((&game.first["black"]["engine"], &*game.tokens[BLACK]), (&json!({"level": 1}), ""));
    game.play("Nf3");
    let replied = game.await_field("ply", 2);
    let declined = game.act(WHITE, "offers/draw").expect(200);
    assert_eq!(fields(&declined, "over offers/draw version"), json!([false, null, 5]));
    assert_eq!(game.act(WHITE, "offers/undo").expect(200)["ply"], 0);
    assert_eq!(game.act(WHITE, "offers/redo").expect(200)["moves"], replied["moves"]);
}

#[test]
fn an_undo_calls_off_a_search() {
    let server = Server::with_config(&[], "engines.think_seconds = 600");
    let game = Game::create(&server, json!({"black": {"engine": {"level": 8}}}));
    game.play("e4");
    assert_eq!(game.act(WHITE, "offers/undo").expect(200)["ply"], 0);
    let searches = || server.metric("checkmate_engine_searches");
    eventually("the search has ended", || (searches()? == 0.0).then_some(()));
    assert_eq!(game.get()["ply"], 0);
}

#[test]
fn two_engines_play_every_variant_to_its_end() {
    let server = Server::start(&[]);
    let offered = server.get("/engines").expect(200);
    let variants = offered["engines"][0]["variants"].as_array().unwrap();
    assert_eq!(variants.len(), 18);
    for variant in variants {
        let seat = |level| json!({"engine": {"level": level}});
        let request =
            json!({"variant": variant, "rules": "online", "white": seat(3), "black": seat(1)});
        let end = Game::create(&server, request).await_field("over", true);
        assert!(end["status"] != "engine_failed" && end["status"] != "illegal_move", "{end}");
    }
}

#[test]
fn a_uci_program_is_told_its_options_and_the_game_but_not_our_settings() {
    let settings = "options = { 'Skill Level' = 3, Style = 'very wild' }";
    let (server, folder) =
        with_script(r"printf 'info x\r\nbestmove a2a3 ponder a7a6\r\n'", settings);
    let mut request = scripted_white();
    request["chess960"] = 0.into();
    let game = Game::create(&server, request).await_field("ply", 1);
    assert_eq!(game["moves"][0]["san"], "a3");

    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for line in [
        "setoption name Skill Level value 3\n",
        "setoption name Style value very wild\n",
        "setoption name UCI_Chess960 value true\n",
        "position fen bbqnnrkr/",
        "go movetime 1000\n",
    ] {
        assert!(read("heard").contains(line), "{}", read("heard"));
    }
    assert!(!read("environment").contains("CHECKMATE_"));

    let mut unplayed = scripted_white();
    unplayed["variant"] = "king_of_the_hill".into();
    server.post("/games", unplayed.to_string()).problem(400, "malformed_request");
}

#[test]
fn a_program_is_offered_for_the_variants_that_it_lists() {
    let hill = "option name UCI_Variant type combo default chess var chess var kingofthehill\n";
    let config = format!(
        "[engines.uci.a]\n{}options = {{ 'skill level' = 0, Ponder = false }}\n\
         [engines.uci.b]\n{}variants = ['king_of_the_hill']",
        listing(OPTIONS),
        listing(hill)
    );
    let offered = Server::with_config(&[], &config).get("/engines").expect(200);
    let variants = fields(&offered, "engines/8/variants engines/9/variants");
    assert_eq!(variants, json!([["standard"], ["king_of_the_hill"]]));
}

#[test]
fn a_program_hears_of_each_new_game_and_its_stray_output_is_no_answer() {
    // Its second `bestmove` would be a legal answer to the next request.
    let on_go = r"if mkdir moved; then printf '\0bestmove e2e4\0\nbestmove a2a3\n'
        else echo bestmove d2d4; fi";
    let (server, folder) = with_script(on_go, "");
    let new_games =
        || fs::read_to_string(folder.path().join("heard")).unwrap().matches("ucinewgame").count();
    let game = Game::create(&server, scripted_white());
    assert_eq!(game.await_field("ply", 1)["moves"][0]["san"], "e4");
    game.play("e5");
    assert_eq!(game.await_field("ply", 3)["moves"][2]["san"], "d4");
    assert_eq!(new_games(), 1);
    Game::create(&server, scripted_white()).await_field("ply", 1);
    assert_eq!(new_games(), 2);
}

#[test]
fn a_program_that_crashes_once_is_started_again() {
    let (server, _folder) = with_script("mkdir crashed && exit; echo bestmove e2e4", "");
    let game = Game::create(&server, scripted_white()).await_field("ply", 1);
    assert_eq!(game["over"], false);
    server.await_log("it ended before `bestmove`");
}

#[test]
fn a_program_that_keeps_failing_loses_by_what_it_did() {
    for (on_go, settings, cause, status) in [
        ("exit", "", "it ended", "engine_failed"),
        ("echo bestmove e2e5", "", "cannot be played", "illegal_move"),
        ("exec sleep 600", "timeout_seconds = 4", "did not say `bestmove`", "engine_failed"),
    ] {
        let (server, _folder) = with_script(on_go, settings);
        let game = Game::create(&server, scripted_white());
        Game::create(&server, json!({"white": {"engine": {"level": 1}}})).await_field("ply", 1);
        assert_eq!(game.await_field("status", status)["winner"], "black");
        server.await_log(cause);
    }
}

#[test]
fn a_hung_program_is_killed_with_whatever_it_started() {
    let (server, folder) =
        with_script("sleep 600 & echo $! >>started; wait", "timeout_seconds = 2");
    Game::create(&server, scripted_white()).await_field("status", "engine_failed");
    let started = fs::read_to_string(folder.path().join("started")).unwrap();
    assert!(!started.is_empty());
    for pid in started.lines() {
        let state = || finish(isolated("ps").args(["-o", "stat=", "-p", pid]), b"").stdout;
        eventually("it has ended", || {
            state().trim().chars().next().is_none_or(|it| it == 'Z').then_some(())
        });
    }
}

#[test]
fn a_program_that_cannot_run_stops_the_server_from_starting() {
    for (settings, cause) in [
        ("command = './no-such-engine'", "cannot run ./no-such-engine"),
        ("command = 'true'", "it ended before `uciok`"),
        ("command = 'true'\nvariants = ['alice']", "no variant"),
        ("command = 'true'\noptions = { a = \"1\\nquit\" }", "one line"),
        (&(listing(OPTIONS) + "options = { 'Skil Level' = 3 }"), "nearest is \"Skill Level\""),
        (&(listing(OPTIONS) + "options = { 'skill level' = 21 }"), "from 0 to 20"),
        (&(listing(OPTIONS) + "options = { Ponder = 'yes' }"), "true or false"),
        (&(listing(OPTIONS) + "variants = ['chess960']"), "does not play chess960"),
        (&(listing(OPTIONS) + "variants = ['king_of_the_hill']"), "no option \"UCI_Variant\""),
        (&(listing(VARIANTS) + "variants = ['king_of_the_hill']"), "one of chess, atomic"),
        (&(listing("") + "variants = ['king_of_the_hill']"), "does not play king_of_the_hill"),
    ] {
        let file = file_with(format!("[engines.uci.mine]\n{settings}"));
        let config = file.path().to_str().unwrap();
        for command in [&["play"][..], &["serve", "--listen", "127.0.0.1:0"]] {
            let ended = run(&[command, &["--config", config]].concat());
            assert_ne!(ended.code, 0, "{cause}");
            assert!(ended.stderr.contains("`mine`") && ended.stderr.contains(cause), "{ended:?}");
        }
    }
}
