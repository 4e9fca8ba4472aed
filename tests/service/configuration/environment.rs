use serde_json::Value;

use crate::common::{self, Finished, Server, file_with};

/// The SHA-256 of `knight`.
const KNIGHT: &str = "ce1d801d152db837c0fc85ec31d69aba1a610d18a7759851d8cd07adaee9d8fd";

fn run(args: &[&str], variables: &[(&str, &str)]) -> Finished {
    common::finish(common::checkmate().args(args).envs(variables.iter().copied()), b"")
}

/// What `serve` says of variables that it must refuse.
#[track_caller]
fn refusal(variables: &[(&str, &str)]) -> String {
    let run = run(&["serve", "--listen", "127.0.0.1:0"], variables);
    assert_eq!(run.code, 2, "{run:?}");
    run.stderr.strip_prefix("error: ").unwrap().trim_end().to_owned()
}

#[test]
fn the_environment_closes_a_server_and_a_reload_leaves_it_closed() {
    let file =
        file_with(format!("[access]\nrequire_key = false\nkeys.Club-Site.sha256 = '{KNIGHT}'"));
    let server = Server::with_env(
        &["--config", file.path().to_str().unwrap()],
        &[
            ("CHECKMATE_ACCESS_REQUIRE_KEY", "true"),
            ("CHECKMATE_ACCESS_KEYS_CLUB_SITE_ROLE", "admin"),
            ("CHECKMATE_HTTP_HOSTS", "a.example, b.example"),
            ("CHECKMATE_PORT", "tcp://10.0.0.1:8080"),
            ("CHECKMATE_SERVICE_HOST", "10.0.0.1"),
        ],
    );
    let status = |headers: &[_]| server.send("GET", "/checkmate/stats", headers, "").status;
    let key = ("x-api-key", "knight");
    assert_eq!([status(&[]), status(&[key, ("host", "b.example")])], [401, 200]);
    assert_ne!(status(&[key, ("host", "c.example")]), 200);
    server.signal("HUP");
    server.await_log("reloaded");
    assert_eq!([status(&[]), status(&[key])], [401, 200]);
}

#[test]
fn a_server_takes_a_value_of_every_type_from_its_environment() {
    let variables = [
        ("STORE_WAIT_SECONDS", "0"),
        ("HTTP_CORS_ORIGINS", "https://club.example"),
        ("HTTP_MAX_CONNECTIONS", " 50 "),
        ("ACCESS_TRUSTED_PROXIES", "10.0.0.0/8,::1"),
        ("ACCESS_DEFAULT_LIMITS", "no"),
        ("ACCESS_KEYS_ANN_SHA256", KNIGHT),
        ("POOL_THREADS", "1"),
        ("SOLVER_DEFAULT_SECONDS", "0.5"),
        ("GAMES_MAX_NAME_LENGTH", "3"),
    ]
    .map(|(name, value)| (format!("CHECKMATE_{name}"), value));
    let server = Server::with_env(&[], &variables.each_ref().map(|(name, it)| (&**name, *it)));
    let create = |name| server.post("/games", format!(r#"{{"white": {{"name": "{name}"}}}}"#));
    assert_eq!([create("Ann").status, create("Anna").status], [201, 400]);
}

#[test]
fn a_wrong_value_names_its_variable_and_is_not_quoted() {
    for (name, cause) in [
        ("CHECKMATE_ACCESS_REQUIRE_KEY", "expected a boolean"),
        ("CHECKMATE_HTTP_MAX_CONNECTIONS", "expected an integer"),
        ("CHECKMATE_ACCESS_TRUSTED_PROXIES", "a proxy is an IP address"),
        ("CHECKMATE_ACCESS_KEYS_ANN_SHA256", "not the key but its hash"),
        ("CHECKMATE_ENGINES_UCI_FISH_OPTIONS", "Hash=64"),
    ] {
        let message = refusal(&[(name, "hunter2")]);
        assert!(message.starts_with(name) && message.contains(cause), "{message}");
        assert!(!message.contains("hunter2"), "{message}");
    }
    assert!(refusal(&[("CHECKMATE_HTTP_IDLE_SECONDS", "-1")]).contains("seconds above 0"));
    let message = refusal(&[("CHECKMATE_ENGINES_UCI_FISH_ARGS", "-q")]);
    assert_eq!(message, "CHECKMATE_ENGINES_UCI_FISH_COMMAND: it must be set too");
}

#[test]
fn a_near_miss_stops_every_command_that_has_settings() {
    let typo = [("CHECKMATE_STOER", "memory")];
    assert_eq!(refusal(&typo), "CHECKMATE_STOER is no setting; did you mean CHECKMATE_STORE?");
    for command in [&["stats"][..], &["detect", "examples/check.json"], &["store", "migrate"]] {
        assert_eq!(run(command, &typo).code, 2, "{command:?}");
    }
}

#[test]
fn the_stores_url_can_come_from_a_file() {
    let (secret, settings) = (file_with("secret://\r\n"), file_with("store = 'file://'"));
    let [secret, settings] = [&secret, &settings].map(|file| file.path().to_str().unwrap());
    let from_file = ("CHECKMATE_STORE_FILE", secret);
    assert!(run(&["stats", "--config", settings], &[from_file]).stderr.contains("`secret://`"));
    assert!(run(&["stats", "--store", "flag://"], &[from_file]).stderr.contains("`flag://`"));
    assert!(refusal(&[from_file, ("CHECKMATE_STORE", "memory")]).contains("both set"));

    let empty = file_with("\n");
    for (path, cause) in [
        (empty.path().to_str().unwrap(), "one line"),
        ("no-such-file", "no-such-file: cannot read the store's URL"),
        ("redis://:hunter2@127.0.0.1", "give the URL itself in CHECKMATE_STORE"),
    ] {
        let message = refusal(&[("CHECKMATE_STORE_FILE", path)]);
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
}

#[test]
fn a_json_log_has_a_fatal_error_as_json() {
    let settings = file_with("stor = 'memory'\n[log]\nformat = 'json'");
    for (args, code, cause) in [
        (&["--log-format=json", "--log-level=off", "--store=mysql://"][..], 1, "unknown store"),
        (&["--log-format=json", "--log-level=loud"], 2, "not a log level"),
        (&["--config", settings.path().to_str().unwrap()], 2, "unknown key"),
    ] {
        let run = run(&[&["serve", "--listen=127.0.0.1:0"], args].concat(), &[]);
        let line: Value = run.stderr.parse().unwrap();
        assert_eq!((run.code, &line["level"]), (code, &"ERROR".into()));
        assert!(line["message"].as_str().unwrap().contains(cause), "{line}");
    }
}

#[test]
fn health_asks_the_server_that_the_same_settings_would_start() {
    let mut server = Server::start(&[]);
    let everywhere = server.address.replace("127.0.0.1", "0.0.0.0");
    let alive = run(&["health"], &[("CHECKMATE_LISTEN", &everywhere)]);
    assert_eq!((alive.code, alive.stdout), (0, server.url("/healthz answers 200 OK\n")));
    let health = |flags: &[&str]| run(&[&["health", &server.url("")], flags].concat(), &[]);
    assert_eq!(health(&["--ready"]).code, 0);

    std::fs::remove_file(server.data.path().join("checkmate/checkmate.db")).unwrap();
    let unready = health(&["--ready"]);
    assert!(unready.code == 1 && unready.stderr.contains("503"), "{unready:?}");
    assert_eq!(health(&[]).code, 0);

    server.signal("STOP");
    let frozen = health(&[]);
    assert!(frozen.code == 1 && frozen.stderr.contains("does not answer"), "{frozen:?}");
    server.kill();
}
