//! The game service's settings and engines, from `[games]` and `[engines]`.

use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;
use std::time::Duration;

use checkmate_application::games::{Engines, Settings};
use checkmate_cli::output::Failure;
use checkmate_domain::variants::Variants;
use checkmate_engines::{BuiltIn, Uci, UciSettings};

use crate::config::Config;
use crate::config::sections::{EnginesConfig, Seconds, UciConfig};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub fn for_server(config: &Config, in_memory: bool) -> Settings {
    let Config { games, engines, http, .. } = config;
    let count = |given: Option<NonZeroU32>| given.map(|count| count.get() as usize);
    let small = |given: Option<NonZeroU16>| given.map(|count| usize::from(count.get()));
    let time = |given: Option<Seconds>| given.map(|seconds| seconds.0);
    // Watchers must leave some connections to the players.
    let connections = http.max_connections.get() as usize;

    let usual = Settings::default();
    Settings {
        max_games: count(games.max_games).unwrap_or(usual.max_games),
        max_stored_games: in_memory.then(|| count(games.max_games_in_memory).unwrap_or(200_000)),
        max_watchers: count(games.max_watchers).unwrap_or(connections - connections / 10),
        watcher_backlog: small(games.watcher_backlog).unwrap_or(usual.watcher_backlog),
        max_name_length: small(games.max_name_length).unwrap_or(usual.max_name_length),
        max_changes: games.max_changes.map_or(usual.max_changes, NonZeroU32::get),
        start_within: time(games.abort_seconds).unwrap_or(usual.start_within),
        cache_time: time(games.cache_seconds).unwrap_or(usual.cache_time),
        retention: time(games.retention_seconds).or(in_memory.then_some(DAY)),
        leeway: usual.leeway,
        max_searches: engines.max_searches.map_or(usual.max_searches, |max| max as usize),
        think_time: time(engines.think_seconds).unwrap_or(usual.think_time),
    }
}

/// One game, which waits for its players as long as they like.
pub fn for_terminal(config: &Config) -> Settings {
    let usual = Settings::default();
    let think_time = config.engines.think_seconds.map_or(usual.think_time, |time| time.0);
    Settings { start_within: 365 * DAY, think_time, ..usual }
}

/// The built-in levels, and each configured program once it has answered.
pub fn start_engines(config: &EnginesConfig, variants: &Variants) -> Result<Engines, Failure> {
    let levels = BuiltIn::levels(&crate::wiring::ending_tables());
    let mut engines = Engines { levels, ..Engines::default() };
    for (name, config) in &config.uci {
        let about = |cause: String| format!("the engine `{name}`: {cause}");
        let settings = uci_settings(config, variants).map_err(about).map_err(Failure::usage)?;
        let engine =
            Uci::start(settings).map_err(|error| Failure::error(about(error.to_string())))?;
        engines.named.insert(name.clone(), Arc::new(engine));
    }
    Ok(engines)
}

fn uci_settings(config: &UciConfig, known: &Variants) -> Result<UciSettings, String> {
    let mut settings = UciSettings::new(config.command.clone());
    if let Some(names) = &config.variants {
        let found = names.iter().map(|name| known.find(name).map(|it| it.name().to_owned()));
        settings.variants = found.collect::<Result<_, _>>().map_err(|it| it.to_string())?;
        settings.may_lack_chess960 = false;
    }
    settings.args = config.args.clone();
    settings.options = config.options.iter().map(option).collect::<Result<_, _>>()?;
    settings.patience = config.timeout_seconds.map_or(settings.patience, |seconds| seconds.0);
    Ok(settings)
}

fn option((name, value): (&String, &toml::Value)) -> Result<(String, String), String> {
    let text = match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Array(_) | toml::Value::Table(_) => None,
        plain => Some(plain.to_string()),
    };
    let is_one_line = |text: &String| ![name, text].iter().any(|it| it.contains(char::is_control));
    let unusable =
        || format!("the option {name:?} must be a number, a boolean or one line of text");
    Ok((name.clone(), text.filter(is_one_line).ok_or_else(unusable)?))
}
