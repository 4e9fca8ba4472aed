//! Runs the page of recipes from top to bottom, in a folder with the examples.

use std::fs;

use crate::common::{BINARY, Server, finish, isolated};

const PAGE: &str = include_str!("../../docs/recipes.md");

#[test]
fn each_recipe_prints_what_the_page_shows() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    for name in ["club.pgn", "games.pgn", "lichess.csv", "opponents.pgn", "round.pgn"] {
        fs::copy(format!("examples/{name}"), folder.path().join(name)).unwrap();
    }
    let blocks = PAGE.split("```").skip(1).step_by(2);
    let recipes = blocks.flat_map(|block| block.strip_prefix("console\n$ ").unwrap().split("\n$ "));
    let mut count = 0;
    for (command, shown) in recipes.map(|it| it.split_once('\n').unwrap_or((it, ""))) {
        let script = format!("set -o pipefail; checkmate() {{ '{BINARY}' \"$@\"; }}; {command}")
            .replace("localhost:8080", &server.url(""));
        let printed = finish(isolated("bash").args(["-c", &script]).current_dir(&folder), b"");
        let found = (printed.code, printed.stdout.trim_end());
        assert_eq!(found, (0, shown.trim_end()), "{command}\n{}", printed.stderr);
        count += 1;
    }
    assert!(count > 10);
}
