//! The sections of the file of settings, as plain data.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use checkmate_cli::serve::LogFormat;
use serde::Deserialize;

/// `[log]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Log {
    pub format: LogFormat,
    pub level: Option<String>,
    pub requests: bool,
}

/// `[http]`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Http {
    pub hosts: Vec<String>,
    pub cors_origins: Vec<String>,
    pub max_connections: NonZeroU32,
    pub idle_seconds: Seconds,
    pub body_seconds: Seconds,
    pub shutdown_seconds: Seconds,
}

impl Default for Http {
    fn default() -> Self {
        let usual = checkmate_rest::Settings::default();
        Self {
            hosts: Vec::new(),
            cors_origins: Vec::new(),
            max_connections: NonZeroU32::new(usual.max_connections).unwrap_or(NonZeroU32::MIN),
            idle_seconds: Seconds(usual.idle_deadline),
            body_seconds: Seconds(usual.body_deadline),
            shutdown_seconds: Seconds(usual.shutdown_deadline),
        }
    }
}

/// `[pool]`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pool {
    /// One for each core when absent.
    pub threads: Option<NonZeroU8>,
    pub queue: NonZeroUsize,
}

impl Default for Pool {
    fn default() -> Self {
        Self { threads: None, queue: checkmate_pool::DEFAULT_QUEUE }
    }
}

/// `[solver]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolverConfig {
    pub default_seconds: Option<Seconds>,
    pub max_seconds: Option<Seconds>,
    pub queue_seconds: Option<Seconds>,
    pub table_megabytes: Option<NonZeroU16>,
    pub winnability_seconds: Option<Seconds>,
    pub winnability_searches: Option<NonZeroUsize>,
}

/// `[games]`. What is absent keeps the service's default.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GamesConfig {
    pub max_games: Option<NonZeroU32>,
    pub max_games_in_memory: Option<NonZeroU32>,
    pub max_watchers: Option<NonZeroU32>,
    pub watcher_backlog: Option<NonZeroU16>,
    pub max_name_length: Option<NonZeroU16>,
    pub max_changes: Option<NonZeroU32>,
    pub abort_seconds: Option<Seconds>,
    pub cache_seconds: Option<Seconds>,
    pub retention_seconds: Option<Seconds>,
}

/// `[engines]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EnginesConfig {
    pub max_searches: Option<u32>,
    pub think_seconds: Option<Seconds>,
    pub uci: BTreeMap<String, UciConfig>,
}

/// `[engines.uci.NAME]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UciConfig {
    pub command: PathBuf,
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default)]
    pub options: BTreeMap<String, toml::Value>,
    pub variants: Option<Vec<String>>,
    pub timeout_seconds: Option<Seconds>,
}

/// A length of time above zero, written in seconds, whole or not.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        // The upper bound keeps a deadline from overflowing the clock.
        if seconds > 0.0 && seconds <= 1e9 {
            Ok(Self(Duration::from_secs_f64(seconds)))
        } else {
            Err("expected a number of seconds above 0 and up to 1000000000")
        }
    }
}

/// How long `serve` waits for its database, which may be not at all.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Wait(pub Duration);

impl Default for Wait {
    fn default() -> Self {
        Self(Duration::from_secs(60))
    }
}

impl TryFrom<f64> for Wait {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let wait = (0.0..=1e9).contains(&seconds).then(|| Duration::from_secs_f64(seconds));
        wait.map(Self).ok_or("expected a number of seconds from 0 to 1000000000")
    }
}
