//! `GET /games`, and the tags and the listing that a game is created with.

use serde_json::{Value, json};

use crate::client::{Game, WHITE, fields};
use crate::common::{Server, eventually};

fn ids(page: &Value) -> Vec<&Value> {
    page["games"].as_array().unwrap().iter().map(|game| &game["id"]).collect()
}

#[test]
fn pages_have_each_listed_game_once_newest_first_and_no_private_one() {
    let server = Server::start(&[]);
    let mut listed = Vec::new();
    for number in 0..230 {
        let game = Game::create(&server, json!({"listed": number % 2 == 0}));
        if number % 3 == 0 {
            game.act(WHITE, "resign").expect(200);
        }
        listed.extend((number % 2 == 0).then(|| fields(&game.first, "created_at id")));
    }
    listed.sort_by_key(|game| std::cmp::Reverse(game.to_string()));
    let listed: Vec<_> = listed.iter().map(|game| game[1].clone()).collect();

    let (mut found, mut cursor) = (Vec::new(), json!(""));
    while let Some(next) = cursor.as_str() {
        let page = server.get(&format!("/games?limit=23&cursor={next}")).expect(200);
        assert_eq!(ids(&page).len(), 23);
        found.extend(ids(&page).into_iter().cloned());
        cursor = page["next"].clone();
    }
    assert_eq!(found, listed);
    assert_eq!(ids(&server.get("/games?status=over&limit=100").expect(200)).len(), 39);

    let pgn = server.get("/games?format=pgn&limit=1");
    assert_eq!(pgn.header("content-type"), Some("application/x-chess-pgn; charset=utf-8"));
    let exported =
        pgn.text.lines().filter_map(|line| line.strip_prefix("[GameId \"")?.strip_suffix("\"]"));
    assert_eq!(listed, exported.collect::<Vec<_>>());
}

#[test]
fn a_game_is_found_by_player_and_event_in_any_case_and_carries_its_tags() {
    let server = Server::start(&[]);
    let tags = json!({"event": " Club \"Night\" ", "Round": "3", "Site": ""});
    let terms = json!({"listed": true, "tags": tags, "black": {"name": "Åsa"}});
    let game = Game::create(&server, terms);
    Game::create(&server, json!({"listed": true, "white": {"name": "Åsa Berg"}}));
    game.play("f3 e5 g4 Qh4");

    let page = server.get("/games?player=%C3%A5SA&event=club+%22night%22&status=over").expect(200);
    assert_eq!(ids(&page), [&game.first["id"]]);
    assert_eq!(
        fields(&page["games"][0], "black/name status result ply tags"),
        json!(["Åsa", "checkmate", "0-1", 4, {"Event": "Club \"Night\"", "Round": "3"}])
    );
    assert_eq!(server.get("/games?player=%C3%85sa&status=playing").expect(200)["games"], json!([]));
    let pgn = game.pgn().text;
    assert!(
        pgn.starts_with("[Event \"Club \\\"Night\\\"\"]\n") && pgn.contains("[Round \"3\"]"),
        "{pgn}"
    );
}

#[test]
fn a_flag_that_fell_with_nobody_looking_ends_the_game_in_the_list() {
    let server = Server::with_config(&[], "[games]\ncache_seconds = 0.001\nabort_seconds = 2");
    let game = Game::create(&server, json!({"listed": true, "time_control": "60"}));
    eventually("it has left the games in play", || {
        ids(&server.get("/games?status=playing").expect(200)).is_empty().then_some(())
    });
    assert_eq!(ids(&server.get("/games?status=over").expect(200)), [&game.first["id"]]);
}

#[test]
fn a_bad_search_or_tag_names_its_fault() {
    let server = Server::start(&[]);
    for (path, cause) in [
        ("/games?status=done", "`playing` or `over`"),
        ("/games?limit=101", "1 to 100"),
        ("/games?limit=-1", "1 to 100"),
        ("/games?format=pgn&cursor=x", "`next`"),
        ("/games?format=csv", "`json` or `pgn`"),
        ("/games?player=a%00", "control character"),
        ("/checkmate/stats?from=26-12-01", "2026-12-25"),
        ("/checkmate/stats?from=2026-12-02&to=2026-12-01", "before"),
        ("/checkmate/stats?by=week", "`day`"),
    ] {
        let detail = server.get(path).problem(400, "malformed_request")["detail"].to_string();
        assert!(detail.contains(cause), "{path}: {detail}");
    }
    let many: serde_json::Map<_, _> = (0..33).map(|n| (format!("T{n}"), json!("x"))).collect();
    for (tags, cause) in [
        (json!({"result": "1-0"}), "from the game itself"),
        (json!({"Event": "a\"]\n[Result \"1-0"}), "control character"),
        (json!({"Event": "x".repeat(256)}), "255"),
        (json!({"Event": "a", "EVENT": "b"}), "twice"),
        (json!({"My tag": "a"}), "starts with a letter"),
        (many.into(), "32 tags"),
    ] {
        let reply = server.post("/games", json!({"tags": tags}).to_string());
        let detail = reply.problem(400, "malformed_request")["detail"].to_string();
        assert!(detail.contains(cause), "{tags}: {detail}");
    }
}
