//! The default store, and its file as people copy, restore and damage it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use checkmate_sql::driver::sqlx::{self, AssertSqlSafe, Connection, SqliteConnection};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Game;
use crate::common::{self, BINARY, Finished, Server, eventually};

const MATE: &str = "examples/scholars-mate.json";

fn file_of(server: &Server) -> PathBuf {
    server.data.path().join("checkmate/checkmate.db")
}

fn url(file: &Path) -> String {
    format!("sqlite://{}", file.display())
}

fn run_on(file: &Path, words: &[&str]) -> Finished {
    common::run(&[words, &["--store", &url(file)]].concat())
}

fn white_wins(file: &Path) -> Value {
    run_on(file, &["stats", "--json"]).json_lines()[0]["win_distribution"]["white"].clone()
}

fn is_stored(server: &Server) -> bool {
    server.post("/checkmate/detector", fs::read(MATE).unwrap()).header("statistics")
        == Some("stored")
}

/// Returns how many it sent.
fn judge_until_stored(server: &Server) -> usize {
    let mut sent = 0;
    eventually("a count is stored", || {
        sent += 1;
        is_stored(server).then_some(sent)
    })
}

fn files_beside(file: &Path) -> Vec<String> {
    let entries = fs::read_dir(file.parent().unwrap()).unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    let mut names: Vec<_> = files.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// As the `sqlite3` shell would.
fn shell(file: &Path, statement: &str) {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut connection = SqliteConnection::connect(&url(file)).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}

#[test]
fn with_no_setting_everything_is_kept_in_a_private_file_that_every_command_finds() {
    let mut server = Server::start(&[]);
    let (file, wins) = (file_of(&server), judge_until_stored(&server));
    let path = Game::create(&server, json!({})).path;
    assert!(server.await_log("the data is in").contains("checkmate/checkmate.db"));
    for name in files_beside(&file) {
        let mode = file.with_file_name(&name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
    server.restart();
    server.get(&path).expect(200);

    let run = |words: &[&str]| {
        common::finish(
            common::checkmate().args(words).env("XDG_DATA_HOME", server.data.path()),
            b"",
        )
    };
    assert_eq!(run(&["detect", MATE]).code, 0);
    assert_eq!(run(&["stats", "--json"]).json_lines()[0]["win_distribution"]["white"], wins);
    assert_eq!(run(&["games", "--json"]).json_lines().len(), 1);
    assert_eq!(run(&["store", "export"]).json_lines().len(), 4);
}

#[test]
fn a_command_that_reads_starts_no_default_store() {
    let data = TempDir::new().unwrap();
    for words in [&["stats"][..], &["games"], &["store", "export"]] {
        let finished =
            common::finish(common::checkmate().args(words).env("XDG_DATA_HOME", data.path()), b"");
        assert!(
            finished.code == 1 && finished.stderr.contains("`checkmate serve` starts"),
            "{finished:?}"
        );
    }
    assert_eq!(fs::read_dir(data.path()).unwrap().count(), 0);
}

#[test]
fn every_command_leaves_one_whole_file_and_those_that_read_leave_it_as_it_was() {
    let mut server = Server::start(&[]);
    let (file, wins) = (file_of(&server), judge_until_stored(&server));
    Game::create(&server, json!({})).play("e4");
    assert!(server.stop().success());
    assert_eq!(files_beside(&file), ["checkmate.db"]);

    let (before, elsewhere) = (fs::read(&file).unwrap(), TempDir::new().unwrap());
    let [backup, imported, copied] =
        ["b.jsonl", "i.db", "c.db"].map(|it| elsewhere.path().join(it));
    let backup = backup.to_str().unwrap();
    for words in [&["stats"][..], &["games"], &["store", "export", "--out", backup]] {
        assert_eq!(run_on(&file, words).code, 0);
    }
    assert_eq!(
        common::run(&["store", "copy", "--from", &url(&file), "--to", &url(&copied)]).code,
        0
    );
    assert!(fs::read(&file).unwrap() == before && files_beside(&file) == ["checkmate.db"]);

    assert_eq!(run_on(&imported, &["store", "import", backup]).code, 0);
    assert_eq!(run_on(&imported, &["detect", MATE]).code, 0);
    assert_eq!(files_beside(&copied), ["b.jsonl", "c.db", "i.db"]);
    assert_eq!([white_wins(&copied), white_wins(&imported)], [wins, wins + 1]);
}

#[test]
fn ctrl_c_closes_the_file_too() {
    let folder = TempDir::new().unwrap();
    let (file, mut detect) = (folder.path().join("a.db"), common::checkmate());
    detect.args(["detect", "--json", "-", "--store", &url(&file)]);
    let mut detect = detect.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = detect.stdin.take().unwrap();
    input.write_all(&fs::read(MATE).unwrap()).unwrap();
    BufReader::new(detect.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(
        Command::new("kill").args(["-INT", &detect.id().to_string()]).status().unwrap().success()
    );
    assert_eq!(detect.wait().unwrap().signal(), Some(2));
    assert_eq!((files_beside(&file), white_wins(&file)), (vec!["a.db".into()], json!(1)));
}

/// The steps of docs/backups.md, after the worst of stops.
#[test]
fn a_copy_is_restored_as_the_manual_says() {
    let mut server = Server::start(&[]);
    let (file, wins) = (file_of(&server), judge_until_stored(&server));
    let copy = server.data.path().join("copy.db");
    shell(&file, &format!("VACUUM INTO '{}'", copy.display()));
    judge_until_stored(&server);
    server.kill();

    let manual = fs::read_to_string("docs/backups.md").unwrap();
    let steps =
        manual.lines().filter(|line| ["rm -f ", "cp "].iter().any(|it| line.starts_with(it)));
    let steps = Vec::from_iter(steps).join(" && ").replace("copy.db", copy.to_str().unwrap());
    let mut restore = Command::new("sh");
    assert!(
        restore
            .args(["-c", &steps])
            .current_dir(file.parent().unwrap())
            .status()
            .unwrap()
            .success()
    );
    server.restart();
    assert_eq!(server.get("/checkmate/stats").expect(200)["win_distribution"]["white"], wins);
}

#[test]
fn a_file_that_is_copied_over_the_store_is_noticed_and_left_whole() {
    for kind in
        ["an earlier copy", "a new vacuumed copy", "one from before a checkpoint", "another store"]
    {
        let mut server = Server::start(&[]);
        let (file, mut wins) = (file_of(&server), judge_until_stored(&server));
        let copy = server.data.path().join("copy.db");
        match kind {
            "an earlier copy" => {
                assert!(server.stop().success());
                fs::copy(&file, &copy).unwrap();
                server.restart();
            }
            "a new vacuumed copy" => shell(&file, &format!("VACUUM INTO '{}'", copy.display())),
            "one from before a checkpoint" => {
                shell(&file, &format!("VACUUM INTO '{}'", copy.display()));
                let game = Game::create(&server, json!({}));
                let arbiter = format!("Bearer {}", game.arbiter_token);
                assert_eq!(
                    server.send("DELETE", &game.path, &[("authorization", &arbiter)], "").status,
                    204
                );
                server.get("/readyz").expect(200);
            }
            _ => wins = usize::from(run_on(&copy, &["detect", MATE]).code == 0),
        }
        if kind != "one from before a checkpoint" {
            Game::create(&server, json!({})).play("e4 e5");
        }
        fs::copy(&copy, &file).unwrap();
        assert!(!is_stored(&server), "{kind}");
        server.post("/games", "{}").problem(503, "store_unavailable");
        assert!(!server.stop().success());
        assert_eq!(run_on(&file, &["store", "export"]).code, 0, "{kind}");
        assert_eq!(white_wins(&file), wins, "{kind}");
    }
}

#[test]
fn what_others_may_do_to_the_file_is_no_overwrite() {
    let server = Server::start(&[]);
    let file = file_of(&server);
    let mut wins = judge_until_stored(&server);
    for statement in ["PRAGMA wal_checkpoint(TRUNCATE)", "CREATE TABLE theirs (a)", "VACUUM"] {
        shell(&file, &format!("{statement}; PRAGMA wal_checkpoint"));
        wins += judge_until_stored(&server);
    }
    assert!(Command::new("touch").arg(&file).status().unwrap().success());
    assert_eq!(run_on(&file, &["detect", MATE, "--namespace", "another"]).code, 0);
    wins += judge_until_stored(&server);
    assert_eq!(white_wins(&file), wins);
    assert!(!server.log().contains("replaced"), "{}", server.log());
}

#[test]
fn a_damaged_file_gives_no_backup() {
    let mut server = Server::start(&[]);
    let id = Game::create(&server, json!({})).first["id"].take();
    assert!(server.stop().success());
    // One of the places that name the game: a row, or an entry of an index.
    let (file, id) = (file_of(&server), id.as_str().unwrap().as_bytes());
    let whole = fs::read(&file).unwrap();
    let places: Vec<_> = (0..whole.len()).filter(|&at| whole[at..].starts_with(id)).collect();
    assert!(places.len() > 3);
    for at in places {
        let mut damaged = whole.clone();
        damaged[at] = b'0';
        fs::write(&file, damaged).unwrap();
        let finished = run_on(&file, &["store", "export"]);
        assert!(finished.code == 1 && finished.stderr.contains("damaged"), "{at}: {finished:?}");
    }
}

#[test]
fn a_deleted_game_s_names_leave_the_files() {
    let server = Server::start(&[]);
    let game = Game::create(&server, json!({"white": {"name": "Zukertort"}}));
    game.play("Nf3 d5");
    let file = file_of(&server);
    let has_name = || {
        let bytes = files_beside(&file)
            .into_iter()
            .flat_map(|it| fs::read(file.with_file_name(it)).unwrap());
        String::from_utf8_lossy(&Vec::from_iter(bytes)).to_lowercase().contains("zukertort")
    };
    assert!(has_name());
    let arbiter = format!("Bearer {}", game.arbiter_token);
    assert_eq!(server.send("DELETE", &game.path, &[("authorization", &arbiter)], "").status, 204);
    assert!(!has_name());
}

#[test]
fn a_limit_on_the_size_of_files_is_a_full_disk() {
    let mut limited = common::isolated("sh");
    limited.args(["-c", r#"ulimit -f 1000 && exec "$0" serve"#, BINARY]);
    let mut server = Server::spawn(limited);
    let mut sent = 0;
    eventually("the disk is full", || {
        sent += 20;
        ((0..20).filter(|_| is_stored(&server)).count() == 0).then_some(())
    });
    server.await_log("holding counts");
    assert!(server.is_running());
    server.kill();

    let mut detect = common::checkmate();
    detect.args(["detect", MATE, "--store", &url(&file_of(&server))]);
    assert_eq!(common::finish(detect.env("XDG_DATA_HOME", server.data.path()), b"").code, 0);
    assert_eq!(white_wins(&file_of(&server)), sent + 1);
}

#[test]
fn no_flag_falls_while_a_stopping_server_waits_for_a_request() {
    let mut server = Server::with_config(&[], "http.shutdown_seconds = 5");
    let game = Game::create(&server, json!({"time_control": "4s"}));
    let path = game.path.clone();
    game.play("e4 e5");
    let mut slow = server.connect();
    slow.write_all(b"POST /pgn HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n1.")
        .unwrap();
    server.get(&path).expect(200);
    assert!(server.stop().success());
    server.restart();
    assert_eq!(server.get(&path).expect(200)["status"], "active");
}
