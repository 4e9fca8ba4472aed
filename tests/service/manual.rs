//! The manual's pages on the service, held against the service.

use serde_json::Value;

use crate::common::{self, Server};
use crate::configuration::refusal;

const API: &str = include_str!("../../docs/api.md");
const CONFIGURATION: &str = include_str!("../../docs/configuration.md");
const DEPLOYMENT: &str = include_str!("../../docs/deployment.md");

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

/// The first cell of each row that starts with code.
fn first_column(text: &str) -> Vec<&str> {
    let mut names: Vec<_> =
        text.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    names.sort_unstable();
    names
}

#[test]
fn each_request_in_the_api_page_gets_the_answer_shown() {
    let server = Server::start(&[]);
    assert_eq!(blocks(API, "sh").count(), blocks(API, "json").count());
    for (command, shown) in blocks(API, "sh").zip(blocks(API, "json")) {
        let target = command.trim().strip_prefix("curl localhost:8080").unwrap();
        let reply = match target.split_once(" -d ") {
            None => server.get(target),
            Some((path, data)) => match data.strip_prefix('@') {
                Some(file) => server.post(path, std::fs::read(file).unwrap()),
                None => server.post(path, data.trim_matches('\'')),
            },
        };
        assert_eq!(reply.json(), serde_json::from_str::<Value>(shown).unwrap(), "{command}");
    }
}

#[test]
fn the_configuration_page_lists_exactly_the_keys_that_exist() {
    let keys = |header: &str| -> Vec<String> {
        let message = refusal(format!("{header}\nzzz = 1"));
        message.split_once("the keys here are ").unwrap().1.split(", ").map(str::to_owned).collect()
    };
    for key in keys("") {
        assert!(
            [format!("| `{key}` |"), format!("## `[{key}]`")]
                .iter()
                .any(|entry| CONFIGURATION.contains(entry)),
            "{key}"
        );
    }
    for section in CONFIGURATION.split("\n## ").filter_map(|section| section.strip_prefix('`')) {
        let mut keys = keys(section.split('`').next().unwrap());
        keys.sort_unstable();
        assert_eq!(first_column(section), keys);
    }
}

#[test]
fn the_example_of_a_file_is_accepted() {
    let file = common::file_with(blocks(CONFIGURATION, "toml").next().unwrap());
    let server = Server::start(&["--store", "memory", "--config", file.path().to_str().unwrap()]);
    assert!(server.log().starts_with('{'));
}

#[test]
fn the_example_of_access_is_accepted() {
    let toml = blocks(include_str!("../../docs/access.md"), "toml").next().unwrap();
    Server::with_config(&[], toml).get("/checkmate/stats").problem(401, "missing_key");
}

#[test]
fn the_deployment_page_lists_exactly_the_metrics_that_exist() {
    let page = Server::start(&[]).get("/metrics").text;
    let mut metrics: Vec<_> =
        page.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()).collect();
    metrics.sort_unstable();
    assert_eq!(first_column(DEPLOYMENT.split_once("## Metrics").unwrap().1), metrics);
}
