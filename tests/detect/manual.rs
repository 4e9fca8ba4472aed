//! Runs the examples of the README and of the pages on boards and crosstables.

use crate::common::{Server, finish, isolated};

/// Each `$ command` of the page's `console` blocks, with the output shown under it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands = blocks.flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ "));
    commands.map(|example| example.split_once('\n').unwrap_or((example, ""))).collect()
}

#[test]
fn each_example_prints_what_the_page_shows() {
    let server = Server::start(&[]);
    for page in [
        include_str!("../../README.md"),
        include_str!("../../docs/boards.md"),
        include_str!("../../docs/crosstables.md"),
    ] {
        assert!(!examples(page).is_empty());
        for (command, shown) in examples(page) {
            let script = format!("checkmate() {{ \"$BINARY\" \"$@\"; }}; {command}")
                .replace("cargo quick ", "checkmate ")
                .replace("localhost:8080", &server.url(""));
            let printed = finish(
                isolated("sh").args(["-c", &script]).env("BINARY", env!("CARGO_BIN_EXE_checkmate")),
                b"",
            );
            // The pages break long lines.
            let squeezed = |text: &str| text.split_whitespace().collect::<String>();
            assert_eq!(
                squeezed(&printed.stdout),
                squeezed(shown),
                "{command}\n{}{}",
                printed.stdout,
                printed.stderr
            );
        }
    }
}
