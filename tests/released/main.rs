//! What was released goes on working. `scripts/record-release` wrote what is in `recorded`.

#[path = "../common/mod.rs"]
mod common;
mod openapi;

use serde_json::Value;

use crate::common::{finish, isolated, run};

#[test]
fn each_command_has_the_flags_that_it_had() {
    for line in include_str!("recorded/flags.txt").lines() {
        let (flags, command): (Vec<_>, Vec<_>) =
            line.split(' ').partition(|it| it.starts_with('-'));
        let help = run(&[&command[..], &["--help"]].concat()).stdout;
        let words: Vec<_> = help.split([' ', ',', '[', '\n']).collect();
        for flag in flags {
            assert!(words.contains(&flag), "`checkmate {}` has lost {flag}", command.join(" "));
        }
    }
}

#[test]
fn each_command_gives_the_answer_that_it_gave() {
    for line in include_str!("recorded/answers.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [command, then] = ["command", "answer"].map(|key| case[key].as_str().unwrap());
        let script = format!("checkmate() {{ \"$BINARY\" \"$@\"; }}; {command}");
        let mut shell = isolated("sh");
        let now =
            finish(shell.args(["-c", &script]).env("BINARY", env!("CARGO_BIN_EXE_checkmate")), b"");
        assert_eq!(now.code, case["status"], "{command}\n{}", now.stderr);
        // PGN may gain tags, as JSON may gain fields.
        let is_new_tag = |line: &str| {
            let name = line.strip_prefix('[').and_then(|it| it.split_once(" \""));
            name.is_some_and(|(name, _)| !then.contains(&format!("[{name} \"")))
        };
        let lines = Vec::from_iter(now.stdout.trim_end().lines().filter(|line| !is_new_tag(line)));
        assert_eq!(lines.len(), then.lines().count(), "{command}");
        for (then, now) in then.lines().zip(lines) {
            match (serde_json::from_str(then), serde_json::from_str(now)) {
                (Ok(then), Ok(now)) => assert!(holds(&now, &then), "{command}\n{then}\n{now}"),
                _ => assert_eq!(then, now, "{command}"),
            }
        }
    }
}

/// Whether `now` says all that `then` did. It may have gained fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}
