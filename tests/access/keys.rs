//! Making keys, reading them from the file, and changing them.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::Key;
use crate::client::Game;
use crate::common::{self, Server, file_with};

const STATS: &str = "/checkmate/stats";

#[test]
fn each_key_is_new_and_its_name_is_plain() {
    let made = common::run(&["key", "club", "--admin", "--json"]).json_lines().remove(0);
    assert_eq!((&made["name"], &made["role"]), (&json!("club"), &json!("admin")));
    assert_ne!(made["key"], Key::new(&["club"]).text);
    assert_eq!(common::run(&["key", "a]\nrole"]).code, 2);
}

#[test]
fn a_hash_from_another_program_works_and_is_no_key_itself() {
    // The test vector of FIPS 180-2.
    let hash = "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD";
    let toml = format!("access = {{ require_key = true, keys.old.sha256 = '{hash}' }}");
    let server = Server::with_config(&[], &toml);
    server.send("GET", STATS, &[("x-api-key", "abc")], "").expect(200);
    server.send("GET", STATS, &[("x-api-key", hash)], "").problem(403, "wrong_key");
}

#[test]
fn with_no_keys_the_header_means_nothing() {
    for toml in ["", "access.requests_per_second = 100"] {
        Server::with_config(&[], toml).send("GET", STATS, &[("x-api-key", "x")], "").expect(200);
    }
}

#[test]
fn a_key_in_the_wrong_place_is_refused_and_not_quoted() {
    let key = Key::new(&["club"]);
    let text = &key.text;
    for (toml, cause) in [
        (format!("[access.keys.club]\nsha256 = '{text}'"), "not the key but its hash"),
        (format!("[access.keys]\nclub = '{text}'"), "a table with `sha256`"),
        (format!("[access]\nkeys = '{text}'"), "line 2"),
        (format!("[access]\nrequire_key = '{text}'"), "a boolean"),
        (key.lines.replace("client", text), "`client` or `admin`"),
        (format!("{text}\n{}", key.lines), "line 1"),
        (format!("{0}{1}", key.lines, key.lines.replace("club", "twin")), "are the same"),
        ("access.trusted_proxies = ['nginx']".into(), "an IP address or a network"),
        ("access.requests_per_second = 0".into(), "leave it out for no limit"),
    ] {
        let file = file_with(&toml);
        let path = file.path().to_str().unwrap();
        let run = common::run(&["serve", "--listen", "127.0.0.1:0", "--config", path]);
        assert!(run.code == 2 && run.stderr.contains(cause), "{toml}: {run:?}");
        assert!(!run.stderr.contains(text), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn keys_change_on_sighup_and_connections_stay() {
    let (old, new) = (Key::new(&["old"]), Key::new(&["new"]));
    let settings = |key: &Key| format!("[access]\nrequire_key = true\n{}", key.lines);
    let file = file_with(settings(&old));
    let server = Server::start(&["--config", file.path().to_str().unwrap()]);
    let created = server.send("POST", "/games", &old.header(), "").expect(201);
    let game = Game::from_answer(&server, &created);
    let mut events = game.events(Some("1"));
    let mut connection = BufReader::new(server.connect());
    let mut status_for = |key: &Key| {
        let request = format!("HEAD {STATS} HTTP/1.1\r\nX-API-Key: {}\r\n\r\n", key.text);
        connection.get_mut().write_all(request.as_bytes()).unwrap();
        let lines = (&mut connection).lines().map(Result::unwrap);
        lines.take_while(|line| !line.is_empty()).collect::<String>()[9..12].to_owned()
    };
    assert_eq!([status_for(&old), status_for(&new)], ["200", "403"]);

    std::fs::write(&file, "[access]\nrequire_key = tr").unwrap();
    server.signal("HUP");
    assert!(server.await_log("stays as it was").contains("line 2"));
    server.get(STATS).problem(401, "missing_key");

    std::fs::write(&file, settings(&new)).unwrap();
    server.signal("HUP");
    server.await_log("reloaded [access]");
    assert_eq!([status_for(&old), status_for(&new)], ["403", "200"]);
    game.play("e4");
    assert_eq!(events.next().unwrap()["type"], "moved");
}

#[cfg(unix)]
#[test]
fn settings_from_a_pipe_are_not_read_again_as_empty() {
    let mut command = common::isolated("bash");
    let script = r#"exec "$0" serve --config <(echo access.require_key = true)"#;
    command.args(["-c", script, common::BINARY]);
    let server = Server::spawn(command);
    server.signal("HUP");
    server.await_log("stays as it was");
    server.get(STATS).problem(401, "missing_key");
}

#[test]
fn listening_beyond_loopback_with_no_keys_is_warned_of() {
    let warns = |address, toml: &str| {
        let server = Server::with_config(&["--listen", address], toml);
        server.log().contains("beyond loopback with no keys")
    };
    assert!(warns("0.0.0.0:0", ""));
    assert!(!warns("127.0.0.1:0", "") && !warns("0.0.0.0:0", &Key::new(&["club"]).lines));
}
