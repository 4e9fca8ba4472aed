use std::process::Stdio;

use crate::common::{self, Server, run};

fn commands() -> Vec<String> {
    let help = run(&["--help"]).stdout;
    let listed = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .lines()
        .map_while(|line| line.split_whitespace().next());
    listed.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_commands_help_has_an_example() {
    assert!(commands().len() > 8);
    for command in commands() {
        let help = run(&[&command, "--help"]).stdout;
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("checkmate {command}")), "{help}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in [&[][..], &["judge"], &["serve", "--port", "1"], &["stats", "--by", "moon"]] {
        assert_eq!(run(args).code, 2, "{args:?}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for args in
        [&["openapi"][..], &["completions", "bash"], &["man"], &["stats", "--store", "memory"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            common::checkmate().args(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args:?}");
    }
}

#[test]
fn stats_prints_what_the_route_answers() {
    let printed = run(&["stats", "--store", "memory", "--json"]).json_lines();
    assert_eq!(printed, [Server::start(&["--store", "memory"]).get("/checkmate/stats").json()]);
}

#[test]
fn every_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&["man", folder.path().to_str().unwrap()]).code, 0);
    for command in commands() {
        assert!(folder.path().join(format!("checkmate-{command}.1")).exists(), "{command}");
    }
}

#[cfg(feature = "sql")]
#[test]
fn stats_creates_no_file_for_a_mistyped_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typo.db");
    let ended = run(&["stats", "--store", &format!("sqlite://{}", path.display())]);
    assert!(ended.code == 1 && ended.stderr.contains("typo.db") && !path.exists(), "{ended:?}");
}
