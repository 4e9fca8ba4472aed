//! No text of a file or a store commands the terminal. `script` of util-linux provides one.

use serde_json::{Value, json};

use crate::{Folder, GAMES};

const COMMANDS: &str = "\u{1b}]0;x\u{7}\u{1b}[8m\u{9b}2J\u{7f}\u{202e}\u{2066}\u{200f}\u{2028}";

/// All that the command shows. `$X` is a name with the commands in it.
#[track_caller]
fn shown(folder: &Folder, command: &str) -> String {
    let mut shell = folder.shell(r#"script -qc "$COMMAND" /dev/null"#);
    shell.env("COMMAND", command).env("X", COMMANDS).env("NO_COLOR", "1").env("TERM", "dumb");
    let shown = crate::finish(shell.env("SHELL", "/bin/sh"), b"").stdout.replace("\r\n", "\n");
    let is_command = |symbol: char| COMMANDS.contains(symbol) && !symbol.is_ascii_graphic();
    assert!(!shown.contains(is_command), "{command}: {shown:?}");
    assert!(shown.contains("202e"), "{command} does not show the text: {shown:?}");
    shown
}

fn with_commands() -> Folder {
    let folder = Folder::new();
    let games = GAMES.replace("Ada", COMMANDS).replace("A trap.", &format!("a{COMMANDS}b"));
    folder.write("games.pgn", &games);
    folder.write(&format!("{COMMANDS}.pgn"), format!("Title\n\n{games}"));
    folder
}

#[test]
fn no_command_prints_a_file_s_commands() {
    let folder = with_commands();
    let (fen, text) =
        ("7k/8/6K1/8/8/8/8/R7 w - -", COMMANDS.replace(['\u{1b}', ';', ']', '['], ""));
    folder.write(
        "bad.pgn",
        format!("1. e4 e{text}5 *\n\n[Variant \"{COMMANDS}\"]\n*\n\n[FEN \"{COMMANDS}\"]\n*"),
    );
    folder.write(
        "boards.epd",
        format!("{fen} dm 1; bm R{text}a8; id \"{text}\";\n{fen} moves a{text}1"),
    );
    folder.write(
        "bad.json",
        format!("{}\n{{\"{COMMANDS}\" 1}}", json!({"pieces": [{"type": COMMANDS}]})),
    );
    folder.write(
        "settings.toml",
        format!("{} = 1", json!(COMMANDS).to_string().replace('\u{7f}', "")),
    );
    for command in ["pgn", "puzzles", "detect", "solve --check", "winnability --seconds 0.01"] {
        let boards = if command.starts_with('p') { "" } else { "boards.epd bad.json" };
        for form in ["", "--json"] {
            shown(
                &folder,
                &format!(r#"checkmate {command} {form} "$X.pgn" bad.pgn {boards} "$X.pgn" "no$X""#),
            );
        }
    }
    for command in [
        "pgn --out - games.pgn",
        "pgn -q --out /dev/tty games.pgn",
        "puzzles games.pgn",
        r#"crosstable "$X.pgn" "$X.pgn" bad.pgn "no$X""#,
        r#"crosstable --event "no$X" games.pgn"#,
        "crosstable --json games.pgn",
        "crosstable --csv games.pgn",
        "crosstable --html games.pgn",
        "crosstable --trf games.pgn",
        "position - < boards.epd",
        "position --json - < boards.epd",
        "play --friend < bad.pgn",
        "detect --config settings.toml board.json",
        r#"pgn --out "no/$X" games.pgn"#,
        r#"pgn "--$X""#,
        r#"position "$X""#,
        r#"position --variant "$X""#,
        r#"store import --store memory "$X.pgn""#,
    ] {
        shown(&folder, &format!("checkmate {command}"));
    }
}

#[test]
fn json_keeps_its_meaning_and_a_file_or_a_pipe_its_text() {
    let folder = with_commands();
    let line = shown(&folder, "checkmate pgn --json --pattern smothered games.pgn 2> /dev/null");
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["tags"]["White"], COMMANDS);

    shown(&folder, "checkmate pgn --out out.pgn games.pgn");
    assert!(folder.read("out.pgn").contains(&format!("{{ a{COMMANDS}b }}")));
    assert_eq!(folder.succeeds("checkmate pgn --out - games.pgn").stdout, folder.read("out.pgn"));
}

#[cfg(feature = "sql")]
#[test]
fn no_command_prints_a_store_s_commands() {
    let folder = Folder::new();
    let store = format!("sqlite://{}", folder.path("a.db").display());
    let mut server = crate::common::Server::start(&["--store", &store]);
    let game = json!({"tags": {"Event": "Club\u{202e}night"}});
    server.post("/games", game.to_string()).expect(201);
    server.stop();
    for command in ["games", "games --json", "games --pgn", "store export"] {
        shown(&folder, &format!("checkmate {command} --store sqlite://a.db"));
    }
}
