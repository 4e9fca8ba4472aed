//! Games that outlive a server, on a SQLite file. The stores' own suite tries the other databases.

use std::path::Path;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{BLACK, Game, WHITE, fields, timeless};
use crate::common::{Server, assert_holds};

fn serve(folder: &TempDir, settings: &str) -> Server {
    let url = format!("sqlite://{}", folder.path().join("games.db").display());
    Server::with_config(&["--store", &url], settings)
}

#[test]
fn two_servers_serve_one_game_and_one_of_two_racing_moves_wins() {
    let folder = TempDir::new().unwrap();
    let servers = [serve(&folder, ""), serve(&folder, "")];
    let here = Game::create(&servers[0], json!({}));
    let there = Game { server: &servers[1], ..here.clone() };
    let mut events = there.events(Some("1"));
    for (ply, rivals) in [["a3", "h3"], ["a6", "h6"], ["b3", "g3"], ["b6", "g6"]].iter().enumerate()
    {
        let replies = thread::scope(|scope| {
            let racers = [(&here, rivals[0]), (&there, rivals[1])].map(|(game, text)| {
                scope.spawn(move || game.post(ply % 2, "moves", json!({"move": text})))
            });
            racers.map(|racer| racer.join().unwrap())
        });
        let winner = usize::from(replies[1].status == 200);
        replies[1 - winner].problem(409, "not_your_turn");
        assert_eq!([here.get(), there.get()], [(); 2].map(|()| replies[winner].expect(200)));
        assert_eq!(events.next().unwrap()["new_moves"][0]["san"], rivals[winner]);
    }
    here.play("e4");
    assert_eq!(events.next().unwrap()["version"], 6);
}

#[test]
fn after_a_kill_moves_stand_flags_have_fallen_and_engines_resume() {
    let folder = TempDir::new().unwrap();
    let doomed = serve(&folder, "engines.think_seconds = 600");
    let plain = Game::create(&doomed, json!({}));
    let answered = plain.play("e4 c5");
    let thinking = Game::create(&doomed, json!({"white": {"engine": {"level": 8}}}));
    let timed = Game::create(&doomed, json!({"time_control": "0.5s"}));
    timed.play("e4 e5");
    doomed.signal("KILL");
    thread::sleep(std::time::Duration::from_millis(500));

    let server = &serve(&folder, "engines.think_seconds = 0.05");
    let late = Game { server, ..timed }.post(WHITE, "moves", json!({"move": "Nf3"}));
    assert!(late.problem(409, "game_over")["detail"].as_str().unwrap().contains("timeout"));
    let repeated = json!({"move": "c5", "version": 2});
    assert_eq!(
        Game { server, ..plain.clone() }.post(BLACK, "moves", repeated).expect(200),
        answered
    );
    let resumed = Game { server, ..thinking }.events(Some("1")).next().unwrap();
    assert_eq!(fields(&resumed, "type by"), json!(["moved", "white"]));

    let files = fs::read_dir(folder.path()).unwrap();
    let stored: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains(answered["id"].as_str().unwrap()));
    assert!(plain.tokens.iter().all(|token| !stored.contains(token)));
}

/// The file was written by release 0.1.0, and is never to be written again: see its README.
#[test]
fn games_and_statistics_stored_in_format_1_still_open() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let folder = TempDir::new().unwrap();
    fs::copy(fixtures.join("games-format-1.sqlite"), folder.path().join("games.db")).unwrap();
    let server = serve(&folder, "");
    let expected = fs::read_to_string(fixtures.join("games-format-1.jsonl")).unwrap();
    let games: Vec<Game> = expected
        .lines()
        .map(|line| Game::from_answer(&server, &serde_json::from_str::<Value>(line).unwrap()))
        .collect();
    for game in &games {
        assert_holds(&timeless(game.get()), &crate::common::as_stored(game.first.clone()));
    }
    let unfinished = games.iter().find(|game| game.first["over"] == false).unwrap();
    assert_eq!(unfinished.act(BLACK, "offers/redo/accept").expect(200)["moves"][2]["san"], "Nf3");

    let statistics = server.get("/checkmate/stats").expect(200);
    let counts = "win_distribution/white win_distribution/black win_distribution/no_checkmate \
                  conquering_pieces/rook invalid_boards invalid_reasons/missing_king";
    assert_eq!(fields(&statistics, counts), json!([1, 1, 1, 2, 1, 1]));
}
