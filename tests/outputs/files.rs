//! `pgn --out`, `detect --svg`, `store export --out` and `man`.

use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::process::Stdio;

use crate::{Folder, GAMES, signal, with_room};

#[test]
fn an_input_is_never_replaced_under_any_name() {
    let folder = Folder::new();
    folder.write("settings.toml", "namespace = 'club'\n");
    folder.succeeds(
        "mkdir in; ln -s ../games.pgn in/r1.pgn; ln -s games.pgn soft.pgn; ln games.pgn hard.pgn",
    );
    for script in [
        "checkmate pgn --mate --out games.pgn games.pgn",
        "checkmate pgn --mate --out soft.pgn games.pgn",
        "checkmate pgn --mate --out hard.pgn games.pgn",
        "checkmate pgn --mate --out games.pgn in",
        "checkmate pgn --mate --out games.pgn < games.pgn",
        "checkmate pgn --mate --out games.pgn /dev/stdin < games.pgn",
        "CHECKMATE_CONFIG=settings.toml checkmate pgn --out settings.toml games.pgn",
        "checkmate detect --svg board.json board.json",
        "checkmate detect --svg board.json < board.json",
        "checkmate detect --config settings.toml --svg settings.toml board.json",
    ] {
        for force in ["", " --force"] {
            assert_eq!(folder.refuses(&[script, force].concat(), "among the inputs").code, 2);
        }
    }
    folder.write("all.pgn", GAMES);
    folder.refuses("checkmate pgn --out /dev/stdout games.pgn >> all.pgn", "standard output");
}

#[cfg(feature = "sql")]
#[test]
fn a_store_and_its_side_files_are_never_replaced() {
    let folder = Folder::new();
    folder.succeeds("for s in a b; do checkmate detect --store sqlite://$s.db board.json; done");
    folder.write("settings.toml", "store = 'sqlite://a.db'\n");
    let totals =
        |store| folder.succeeds(&format!("checkmate stats --store sqlite://{store}")).stdout;
    for command in [
        "pgn --force games.pgn --out",
        "detect --force board.json --svg",
        "detect --force --config settings.toml board.json --svg",
        "store export --force --config settings.toml --out",
        "play --friend --pgn",
    ] {
        for name in ["a.db", "a.db-wal", "a.db-shm", "a.db-journal", "b.db", "link"] {
            let refused = folder.run(&format!("ln -sf a.db-wal link; checkmate {command} {name}"));
            assert!(
                refused.code == 1 && refused.stderr.contains("SQLite"),
                "{command} {name}: {refused:?}"
            );
        }
    }
    assert!(["a.db", "b.db"].iter().all(|store| totals(store).starts_with("1 board ")));
    let refused =
        folder.run("checkmate store export --force --config settings.toml --out settings.toml");
    assert!(refused.stderr.contains("among the inputs"), "{refused:?}");
}

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    let folder = Folder::new();
    for (command, name, start) in [
        ("pgn games.pgn --out=notes.pgn", "notes.pgn", "[Event"),
        ("pgn games.pgn --out=notes.md", "notes.md", "[Event"),
        ("detect board.json --svg notes.svg", "notes.svg", "<svg"),
        ("man .", "checkmate-pgn.1", ".ie"),
    ] {
        let markdown = format!("My game\n\n{GAMES}");
        let quotes_games = (name == "notes.md").then_some(&*markdown);
        for other in ["My notes\n", "{\"a\": 1}", "<html><svg/></html>", "\0\u{1}\u{2}"]
            .into_iter()
            .chain(quotes_games)
        {
            folder.write(name, other);
            folder.refuses(&format!("checkmate {command}"), "or add --force");
        }
        folder.succeeds(&format!("checkmate {command} --force"));
        assert!(folder.read(name).starts_with(start), "{name}");
        // It is now of the same kind.
        folder.succeeds(&format!("checkmate {command}; chmod a-w {name}"));
        folder.refuses(&format!("checkmate {command}"), "read-only");
    }
}

#[test]
fn any_pgn_file_is_of_the_same_kind() {
    let folder = Folder::new();
    let utf16 =
        Vec::from_iter("\u{feff}[Event \"a\"]\r\n*".encode_utf16().flat_map(u16::to_le_bytes));
    for (name, old) in [
        ("old", &b"; mine\n[White \"M\xfcller\"]\n1. e5 *"[..]),
        ("old", b"{ First. } 1. e4 *\n\n"),
        ("old", &utf16),
        ("old", b"\xef\xbb\xbf\r\n"),
        ("old.PGN", b"My book\n\n[Event \"a\"]\n*"),
    ] {
        folder.write(name, old);
        folder.succeeds(&format!("checkmate pgn games.pgn --out {name}"));
        assert!(folder.read(name).contains("Club night"));
    }
}

#[test]
fn a_file_is_not_replaced_with_nothing_or_after_a_failure() {
    let folder = Folder::new();
    folder.write("good.pgn", GAMES);
    folder.write("late.pgn", format!("{}\n1. e5 *", GAMES.repeat(2_000)));
    for (script, words) in [
        ("echo '1. e5 *' | checkmate pgn --out good.pgn -", "invalid or unreadable"),
        ("checkmate pgn --player nobody --out good.pgn games.pgn", "no game was chosen"),
        ("checkmate pgn --out good.pgn games.pgn missing.pgn", "invalid or unreadable"),
        (
            "set -o pipefail; checkmate pgn --out=good.pgn late.pgn | head -1",
            "invalid or unreadable",
        ),
        (
            &with_room(1, "checkmate pgn -q --force --out=good.pgn late.pgn"),
            "cannot write good.pgn",
        ),
        ("checkmate pgn --out new.pgn missing.pgn", "cannot be opened"),
    ] {
        assert_eq!(folder.refuses(script, words).code, 1);
    }
    folder.succeeds("checkmate detect --svg mate.svg board.json");
    folder
        .refuses("checkmate detect --force --svg mate.svg --fen 8/8/8/8/8/8/8/8", "invalid board");
    folder.refuses(&with_room(1, "checkmate detect --svg mate.svg board.json"), "cannot write");

    assert_eq!(folder.run("checkmate pgn -q --out new.pgn late.pgn").code, 1);
    assert_eq!(folder.read("new.pgn").matches("[White ").count(), 6_000);
    folder.succeeds("checkmate pgn --force --player nobody --out good.pgn games.pgn");
    assert_eq!(folder.read("good.pgn"), "");
}

#[test]
fn the_first_file_of_a_pattern_is_not_taken_for_the_output() {
    let folder = Folder::new();
    folder.succeeds(
        "mkdir 2025 2026 club; for f in r1 r2 r3 r9 r10 2025/all 2026/all; do checkmate pgn games.pgn --out $f.pgn; done; \
         cp games.pgn club/Ann.pgn; cp games.pgn club/ben.pgn",
    );
    for pattern in ["r?.pgn", "r[12].pgn", "r{9,10}.pgn", "20*/all.pgn", "club/*.pgn", "[gr]*.pgn"]
    {
        assert_eq!(
            folder.refuses(&format!("checkmate pgn --mate --out {pattern}"), "pattern").code,
            2
        );
    }
    for _again in 0..2 {
        folder.succeeds(
            "checkmate pgn --out all.pgn r?.pgn && checkmate pgn --mate --out best.pgn games.pgn",
        );
    }
    for meant in ["--out=r1.pgn r2.pgn", "r2.pgn --out r1.pgn", "--force --out r?.pgn"] {
        folder.succeeds(&format!("cp games.pgn r1.pgn; checkmate pgn --mate {meant}"));
        assert_ne!(folder.read("r1.pgn"), GAMES);
    }
}

#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
    let folder = Folder::new();
    folder.succeeds("umask 022; ln -s new.pgn link.pgn; checkmate pgn games.pgn --out link.pgn");
    let mode = || folder.path("new.pgn").metadata().unwrap().mode() & 0o777;
    assert_eq!(mode(), 0o644);
    folder.succeeds("chmod 640 new.pgn; checkmate pgn --mate games.pgn --out link.pgn");
    assert!(mode() == 0o640 && folder.path("link.pgn").is_symlink());
    let piped = folder.succeeds("checkmate pgn -q --mate games.pgn --out >(cat)");
    assert_eq!(piped.stdout, folder.read("new.pgn"));
}

#[test]
fn no_signal_leaves_a_temporary_file() {
    // A background job ignores SIGINT, and so would our children. A handler is not passed on.
    let (interrupt, always) = (signal_hook::consts::SIGINT, std::sync::Arc::new(true.into()));
    signal_hook::flag::register_conditional_default(interrupt, always).unwrap();
    let folder = Folder::new();
    folder.write("old.pgn", GAMES);
    let before = folder.files();
    for command in
        ["pgn -q --out old.pgn", "pgn -q --out new.pgn", "store import --store sqlite://a.db"]
    {
        for name in ["INT", "KILL"] {
            let mut shell = folder.shell(&format!("TMPDIR=. exec checkmate {command}"));
            let mut child = shell.stdin(Stdio::piped()).spawn().unwrap();
            // It is far more than a pipe holds, so the command is at work when this returns.
            child.stdin.as_mut().unwrap().write_all(GAMES.repeat(4_000).as_bytes()).unwrap();
            let _still_open = child.stdin.take();
            signal(&child, name);
            assert_eq!(child.wait().unwrap().code(), None);
            assert!(folder.files() == before, "{command} after {name}");
        }
    }
}

#[cfg(feature = "sql")]
#[test]
fn a_backup_is_private_and_is_written_whole() {
    let folder = Folder::new();
    folder.write("old.jsonl", include_str!("../fixtures/backup-format-1.jsonl"));
    folder.succeeds("cat old.jsonl | checkmate store import --store sqlite://a.db");
    let export = "checkmate store export --store sqlite://a.db --out games.pgn";
    assert!(folder.run(export).stderr.contains("is no backup"));
    assert_eq!(folder.read("games.pgn"), GAMES);
    folder.succeeds(&format!(
        "{export} --force && checkmate store import --store sqlite://b.db games.pgn"
    ));
    assert_eq!(folder.path("games.pgn").metadata().unwrap().mode() & 0o777, 0o600);
}
