//! The rule that names each setting's variable: its section and its key, in capitals.

use serde_aux::serde_introspection::serde_introspect as keys_of;

use super::Config;
use super::access::{AccessConfig, KeyConfig};
use super::sections::{EnginesConfig, GamesConfig, Http, Log, Pool, SolverConfig, UciConfig};

const PREFIX: &str = "CHECKMATE_";
/// Stands for the name of a key or an engine.
const NAME: &str = "*";

/// A flag reads each of these.
const OF_FLAGS: [&str; 10] = [
    "CONFIG",
    "CORS_ORIGINS",
    "FROM",
    "LISTEN",
    "LOG_FORMAT",
    "LOG_LEVEL",
    "LOG_REQUESTS",
    "NAMESPACE",
    "STORE",
    "TO",
];

/// What people add to a name, or leave off it.
const ENDINGS: [&str; 7] = ["_ADDR", "_ADDRESS", "_FILE", "_PATH", "_SECONDS", "_URI", "_URL"];

#[derive(Debug, PartialEq)]
pub enum Meaning {
    /// The setting at this path, such as `http.max_connections`.
    Setting(String),
    /// Probably a slip for the variable of this name.
    NearMiss(String),
    /// A flag's, or another program's.
    Other,
}

/// Most variables are plainly not ours, and cost a command's start nothing more.
pub fn may_be_ours(name: &str) -> bool {
    let (start, _) = name.split_once('_').unwrap_or_default();
    start.starts_with(['C', 'c']) && strsim::osa_distance(&start.to_uppercase(), "CHECKMATE") < 2
        || name.starts_with("CHECK_MATE_")
}

pub fn meaning(name: &str) -> Meaning {
    let given = name.to_uppercase();
    let (_, rest) =
        given.strip_prefix("CHECK_").unwrap_or(&given).split_once('_').unwrap_or_default();
    let settings: Vec<_> = paths().map(|path| named_as(&path, rest)).collect();
    let exact = name.strip_prefix(PREFIX);
    if exact.is_some_and(|exact| OF_FLAGS.contains(&exact)) || names_a_service(rest) {
        return Meaning::Other;
    }
    if let Some(path) = settings.iter().find(|path| exact == Some(&variable(path))) {
        return Meaning::Setting(path.clone());
    }
    let known =
        OF_FLAGS.map(String::from).into_iter().chain(settings.iter().map(|it| variable(it)));
    let nearest = known.filter_map(|known| Some((slip(rest, &known)?, known))).min();
    nearest.map_or(Meaning::Other, |(_, known)| Meaning::NearMiss(format!("{PREFIX}{known}")))
}

/// The full name of the variable for the setting at `path`.
pub fn name_of(path: &str) -> String {
    format!("{PREFIX}{}", variable(path))
}

fn variable(path: &str) -> String {
    path.to_uppercase().replace(['.', '-'], "_")
}

/// The path of every setting, from the types that the file is read into.
fn paths() -> impl Iterator<Item = String> {
    let sections = [
        ("", keys_of::<Config>()),
        ("log.", keys_of::<Log>()),
        ("http.", keys_of::<Http>()),
        ("access.", keys_of::<AccessConfig>()),
        ("access.keys.*.", keys_of::<KeyConfig>()),
        ("pool.", keys_of::<Pool>()),
        ("solver.", keys_of::<SolverConfig>()),
        ("games.", keys_of::<GamesConfig>()),
        ("engines.", keys_of::<EnginesConfig>()),
        ("engines.uci.*.", keys_of::<UciConfig>()),
    ];
    let paths = sections
        .into_iter()
        .flat_map(|(section, keys)| keys.iter().map(move |key| format!("{section}{key}")));
    paths.filter(move |path| {
        !sections.iter().any(|(section, _)| section.starts_with(&format!("{path}.")))
    })
}

/// `path` with the name that the variable gives to its key or engine.
fn named_as(path: &str, given: &str) -> String {
    let Some((section, key)) = path.split_once(NAME) else { return path.to_owned() };
    let words: Vec<_> = given.split('_').collect();
    let (before, after) = (section.matches('.').count(), variable(key).matches('_').count());
    let name = words.get(before..words.len().saturating_sub(after)).unwrap_or_default().join("_");
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    path.replace(NAME, if is_plain { &name } else { "NAME" }).to_lowercase()
}

/// Kubernetes sets these for each service whose name starts with ours.
fn names_a_service(name: &str) -> bool {
    name.split('_').any(|word| ["PORT", "SERVICE"].contains(&word)) && !name.contains("_KEYS_")
}

/// How far `given` is from `known`, if a person could have meant that.
fn slip(given: &str, known: &str) -> Option<usize> {
    let distance = strsim::osa_distance(given, known);
    let is_typo = distance <= if known.len() < 8 { 1 } else { 2 };
    let with_ending =
        |long: &str, short| long.strip_prefix(short).is_some_and(|it| ENDINGS.contains(&it));
    let has_other_ending = with_ending(given, known) || with_ending(known, given);
    // A key of one word, such as `threads`, may be anybody's.
    let key = known.split_once('_').map(|(_, key)| key).filter(|key| key.contains('_'));
    let has_other_section =
        key.is_some_and(|key| given == key || given.ends_with(&format!("_{key}")));
    (is_typo || has_other_ending || has_other_section).then_some(distance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_has_a_variable_of_its_own() {
        for path in paths().map(|path| path.replace(NAME, "club_2")) {
            let is_a_flags = OF_FLAGS.contains(&variable(&path).as_str());
            let expected = if is_a_flags { Meaning::Other } else { Meaning::Setting(path.clone()) };
            assert_eq!(meaning(&name_of(&path)), expected);
        }
    }

    #[test]
    fn a_near_miss_is_told_from_another_programs_variable() {
        for (given, meant) in [
            ("CHECKMATE_STOER", "STORE"),
            ("CHEKMATE_STORE", "STORE"),
            ("CHECK_MATE_STORE", "STORE"),
            ("checkmate_store", "STORE"),
            ("CHECKMATE_STORE_URL", "STORE"),
            ("CHECKMATE_STORE_WAIT", "STORE_WAIT_SECONDS"),
            ("CHECKMATE_REQUIRE_KEY", "ACCESS_REQUIRE_KEY"),
            ("CHECKMATE_HTTP_REQUIRE_KEY", "ACCESS_REQUIRE_KEY"),
            ("CHECKMATE_ACCESS__REQUIRE_KEYS", "ACCESS_REQUIRE_KEY"),
            ("CHECKMATE_ACCESS_KEY_ANN_SHA256", "ACCESS_KEYS_ANN_SHA256"),
            ("CHECKMATE_HTTP_HOST", "HTTP_HOSTS"),
        ] {
            assert!(may_be_ours(given), "{given}");
            assert_eq!(meaning(given), Meaning::NearMiss(format!("{PREFIX}{meant}")), "{given}");
        }
        for other in [
            "PORT",
            "PORT_8080_TCP_ADDR",
            "SERVICE_HOST",
            "SERVICE_PORT_HTTP",
            "STORE_PORT",
            "HTTP_PORT",
            "POSTGRES_SERVICE_HOST",
            "HOST",
            "URL",
            "KEY",
            "TOKEN",
            "VERSION",
            "POOL_MODE",
            "DATABASES",
        ] {
            assert_eq!(meaning(&format!("{PREFIX}{other}")), Meaning::Other, "{other}");
        }
    }
}
