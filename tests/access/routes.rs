//! Every route, with no key, a wrong one and each role.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::client::Game;
use crate::common::Server;
use crate::guarded;

/// What a call gets if its credentials are not what stops it.
const IN: &str = "let in";

/// The answers to no key, a wrong key, a client's and an admin's, with no token.
fn expected(operation: &str) -> [&'static str; 4] {
    match operation {
        "get_health" | "get_readiness" => [IN; 4],
        "get_game" | "get_game_pgn" | "get_game_position" | "watch_game" | "open_game_socket"
        | "join" => [IN, "wrong_key", IN, IN],
        "play_move" | "resign" | "claim_draw" | "make_offer" | "accept_offer" | "decline_offer"
        | "withdraw_offer" | "cancel_game" | "get_seat" | "invite" => {
            ["missing_token", "wrong_key", "missing_token", "missing_token"]
        }
        "adjudicate_game" | "abort_game" | "reissue_token" | "delete_game" => {
            ["missing_key", "wrong_key", "admin_only", IN]
        }
        "judge_board" | "judge_boards" | "get_statistics" | "solve_mate" | "judge_winnability"
        | "judge_reachability" | "referee_position" | "get_diagram" | "create_game"
        | "find_games" | "list_engines" | "referee_positions" | "read_questions" | "read_pgn"
        | "explore_pgn" | "rule_on_claim" | "get_metrics" | "get_key" => {
            ["missing_key", "wrong_key", IN, IN]
        }
        _ => panic!("say who may call {operation}, here and in docs/access.md"),
    }
}

/// The status, and the code if that is about credentials. A stream's body is not waited for.
fn call(server: &Server, method: &str, path: &str, header: &str) -> (String, String) {
    let mut stream = server.connect();
    write!(stream, "{method} {path} HTTP/1.0\r\n{header}Content-Length: 0\r\n\r\n").unwrap();
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    let status = lines.next().unwrap().split(' ').nth(1).unwrap().to_owned();
    if status != "401" && status != "403" {
        return (status, IN.into());
    }
    let problem: serde_json::Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
    (status, problem["code"].as_str().unwrap().into())
}

#[test]
fn each_route_in_the_spec_lets_in_only_whom_it_should() {
    let (server, client, admin) = guarded("require_key = true");
    let keys = [None, Some("cmk_wrong"), Some(&client.text), Some(&admin.text)];
    let spec = server.get("/openapi.json").expect(200);
    for (pattern, methods) in spec["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let (method, name) =
                (method.to_uppercase(), operation["operationId"].as_str().unwrap());
            let created = server.send("POST", "/games", &client.header(), "").expect(201);
            let id = created["game"]["id"].as_str().unwrap();
            let path = pattern
                .replace("{id}", id)
                .replace("{offer}", "draw")
                .replace("{seat}", "white")
                .replace("{ply}", "0");
            let token = match expected(name) {
                ["missing_token", ..] => created["tokens"]["white"].as_str(),
                [.., "admin_only", _] => created["tokens"]["arbiter"].as_str(),
                _ => None,
            };
            if let Some(token) = token {
                let header = format!("Authorization: Bearer {token}\r\n");
                assert_eq!(call(&server, &method, &path, &header).1, IN, "{name} by its token");
            }
            for (key, expected) in keys.into_iter().zip(expected(name)) {
                let header = key.map(|key| format!("X-API-Key: {key}\r\n")).unwrap_or_default();
                let (status, code) = call(&server, &method, &path, &header);
                assert_eq!(code, expected, "{name} with {key:?}");
                assert!(
                    code == IN || operation["responses"][&status].is_object(),
                    "{name} {status}"
                );
            }
        }
    }
    let log = server.log();
    assert!(log.contains("key club") && !log.contains("cmk_"), "{log}");
}

#[test]
fn the_page_and_the_description_need_no_key_and_head_is_no_way_round() {
    let (server, ..) = guarded("require_key = true");
    for path in ["/", "/assets/js/main.js", "/docs", "/openapi.yaml", "/problems/missing_key"] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    assert_eq!(server.send("HEAD", "/checkmate/stats", &[], "").status, 401);
    for path in
        ["/checkmate/stats/", "//checkmate/stats", "/assets/../metrics", "/games/", "/%6detrics"]
    {
        let (status, _) = call(&server, "GET", path, "");
        assert!(status == "401" || status == "404", "{path} {status}");
    }
}

#[test]
fn an_invited_friend_plays_and_watches_with_no_key() {
    let (server, client, _) = guarded("require_key = true");
    let created = server.send("POST", "/games", &client.header(), "").expect(201);
    let game = Game::from_answer(&server, &created);
    let mut events = game.events(Some("1"));
    game.play("e4");
    assert_eq!(events.next().unwrap()["type"], "moved");
    let position = |ply| server.get(&format!("{}/positions/{ply}", game.path));
    assert_eq!(position(0).expect(200)["fen"], game.first["fen"]);
    assert_eq!(position(1).expect(200)["moves"][0]["san"], "e4");
    position(2).problem(404, "not_found");
    let mut socket = game.socket();
    socket.receive();
    socket.ask(json!({"type": "authenticate", "token": game.tokens[1]}));
    assert_eq!(socket.ask(json!({"type": "resign", "id": 1}))["type"], "result");
}

#[test]
fn only_an_admin_finds_private_games() {
    let (server, client, admin) = guarded("");
    let game = Game::create(&server, json!({}));
    let found = |key: &[_]| server.send("GET", "/games", key, "").expect(200)["games"].take();
    assert_eq!([found(&[]), found(&client.header())], [json!([]), json!([])]);
    assert_eq!(found(&admin.header())[0]["id"], game.first["id"]);
}

#[test]
fn only_the_metrics_take_a_key_as_a_bearer_token() {
    let (server, client, _) = guarded("require_key = true");
    let get = |server: &Server, path, key: &str| {
        server.send("GET", path, &[("authorization", &format!("Bearer {key}"))], "")
    };
    assert_eq!(get(&server, "/metrics", &client.text).status, 200);
    assert!(server.await_log("/metrics").contains("key club"));
    get(&server, "/metrics", "cmk_wrong").problem(403, "wrong_key");
    get(&server, "/checkmate/stats", &client.text).problem(401, "missing_key");
    assert_eq!(get(&guarded("").0, "/metrics", "a-gateways-token").status, 200);
}
