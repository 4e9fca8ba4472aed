mod environment;

use crate::common::{self, Server, file_with};

/// What `serve` says of a file of settings that it must refuse.
#[track_caller]
pub fn refusal(toml: impl AsRef<[u8]>) -> String {
    let file = file_with(toml);
    let path = file.path().to_str().unwrap();
    let run = common::run(&["serve", "--listen", "127.0.0.1:0", "--config", path]);
    assert_eq!(run.code, 2, "{run:?}");
    run.stderr.strip_prefix(&format!("error: {path}: ")).unwrap().trim_end().to_owned()
}

#[test]
fn an_unknown_key_gets_a_suggestion() {
    assert_eq!(refusal("stor = 'memory'"), "line 1: unknown key `stor`; did you mean `store`?");
    assert_eq!(
        refusal("[http]\n\nMax-Connections = 5"),
        "line 3: unknown key `Max-Connections`; did you mean `max_connections`?"
    );
    assert_eq!(refusal("[htpp]"), "line 1: unknown key `htpp`; did you mean `http`?");
    assert_eq!(
        refusal("[log]\nzzz = 1"),
        "line 2: unknown key `zzz`; the keys here are format, level, requests"
    );
}

#[test]
fn a_value_out_of_range_names_its_line() {
    for setting in
        ["max_connections = 0", "idle_seconds = -1", "body_seconds = nan", "idle_seconds = '30s'"]
    {
        assert!(refusal(format!("[http]\n{setting}")).starts_with("line 2: "), "{setting}");
    }
}

#[test]
fn an_error_in_the_file_never_shows_a_password() {
    for toml in [
        "store = \"redis://:hunter2@127.0.0.1",
        "store = redis://:hunter2@127.0.0.1",
        "stor = 'redis://:hunter2@127.0.0.1'",
        "games = 'redis://:hunter2@127.0.0.1'",
    ] {
        let message = refusal(toml);
        assert!(message.starts_with("line 1: ") && !message.contains("hunter2"), "{message}");
    }
}

#[test]
fn help_never_shows_the_stores_password() {
    let mut command = common::checkmate();
    command.args(["serve", "--help"]).env("CHECKMATE_STORE", "redis://:hunter2@127.0.0.1");
    let help = common::finish(&mut command, b"").stdout;
    assert!(help.contains("CHECKMATE_STORE") && !help.contains("hunter2"));
}

#[test]
fn a_missing_or_huge_file_is_refused() {
    let run = common::run(&["serve", "--config", "no-such.toml"]);
    assert!(run.code == 2 && run.stderr.contains("no-such.toml: cannot read"), "{run:?}");
    assert!(refusal("#".repeat(2 << 20)).contains("up to 1048576 bytes"));
}

#[test]
fn a_file_saved_on_windows_reads_like_any_other() {
    let text = "\u{feff}[log]\r\nformat = 'json'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [file_with(text), file_with(utf16)] {
        assert!(Server::start(&["--config", file.path().to_str().unwrap()]).log().starts_with('{'));
    }
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_file() {
    let file = file_with("store = 'file://'");
    let chosen = |flags: &[&str], variable: &str| {
        let mut command = common::checkmate();
        command.arg("stats").args(flags).arg("--config").arg(file.path());
        common::finish(command.env("CHECKMATE_STORE", variable), b"").stderr
    };
    assert!(chosen(&[], "").contains("`file://`"));
    assert!(chosen(&[], "variable://").contains("`variable://`"));
    assert!(chosen(&["--store", "flag://"], "variable://").contains("`flag://`"));
}

#[test]
fn empty_variables_count_as_unset() {
    let names =
        ["STORE", "NAMESPACE", "CONFIG", "CORS_ORIGINS", "LOG_FORMAT", "LOG_LEVEL", "LOG_REQUESTS"];
    let names = names.map(|name| format!("CHECKMATE_{name}"));
    let server = Server::with_env(&[], &names.each_ref().map(|name| (name.as_str(), "")));
    assert_eq!(server.get("/checkmate/stats").json()["store"], "sqlite");
}
