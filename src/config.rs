//! The settings. A flag beats the environment, which beats the TOML file, which beats the default.

use std::io::Read;
use std::num::{NonZeroU8, NonZeroU32, NonZeroUsize};
use std::path::Path;
use std::time::Duration;

use checkmate_cli::output::Failure;
use checkmate_cli::serve::{self, LogFormat};
use checkmate_cli::store::StoreArgs;
use serde::Deserialize;

use crate::wiring::{analysis, games};

const FILE_LIMIT: u64 = 1 << 20;

/// Every setting, in the shape of the file. It has no `Debug`: `store` may hold a password.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub listen: Option<String>,
    pub store: Option<String>,
    pub namespace: Option<String>,
    pub log: Log,
    pub http: Http,
    pub pool: Pool,
    pub solver: analysis::SolverConfig,
    pub games: games::GamesConfig,
    pub engines: games::EnginesConfig,
}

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
        Self { threads: None, queue: checkmate_application::pool::DEFAULT_QUEUE }
    }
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

impl Config {
    /// The settings of a command that uses a store. Clap has already merged in the environment.
    pub fn load(args: &StoreArgs) -> Result<Self, Failure> {
        let mut config = args.config.as_deref().map_or_else(|| Ok(Self::default()), Self::read)?;
        config.store = args.store.clone().or(config.store);
        config.namespace = args.namespace.clone().or(config.namespace);
        Ok(config)
    }

    /// The settings of `serve`.
    pub fn for_server(args: serve::Args) -> Result<Self, Failure> {
        let mut config = Self::load(&args.store)?;
        config.listen = args.listen.or(config.listen);
        config.log.format = args.log_format.unwrap_or(config.log.format);
        config.log.level = args.log_level.or(config.log.level);
        config.log.requests = args.log_requests.unwrap_or(config.log.requests);
        if !args.cors_origin.is_empty() {
            config.http.cors_origins = args.cors_origin;
        }
        Ok(config)
    }

    /// The settings in one file.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let fail = |cause: String| Failure::usage(format!("{}: {cause}", path.display()));
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(FILE_LIMIT + 1).read_to_end(&mut bytes))
            .map_err(|error| fail(format!("cannot read the settings: {error}")))?;
        if bytes.len() as u64 > FILE_LIMIT {
            return Err(fail(format!("a file of settings may have up to {FILE_LIMIT} bytes")));
        }
        let text = checkmate_documents::text::decode(&bytes)
            .map_err(|_| fail("save the file as UTF-8".into()))?;
        toml::from_str(&text).map_err(|error| fail(explain(&error, &text)))
    }
}

/// The parser's own rendering quotes the line, which may hold the store's password.
fn explain(error: &toml::de::Error, text: &str) -> String {
    let before = &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
    let line = before.matches('\n').count() + 1;
    let message = error.message();
    let message = unknown_key(message).unwrap_or_else(|| without_urls(message));
    format!("line {line}: {message}")
}

/// Serde quotes a value of the wrong type, which may be the store's URL under the wrong key.
fn without_urls(message: &str) -> String {
    match (message.split_once('"'), message.rsplit_once('"')) {
        (Some((before, quoted)), Some((_, after))) if quoted.contains("://") => {
            format!("{before}(a URL){after}")
        }
        _ => message.to_owned(),
    }
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`" with a suggestion.
fn unknown_key(message: &str) -> Option<String> {
    let mut quoted = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let key = quoted.next()?;
    let known: Vec<&str> = quoted.collect();
    let likeness = |name: &&str| strsim::jaro_winkler(&key.to_lowercase(), name);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Some(match nearest.filter(|name| likeness(name) > 0.75) {
        Some(name) => format!("unknown key `{key}`; did you mean `{name}`?"),
        None => format!("unknown key `{key}`; the keys here are {}", known.join(", ")),
    })
}
