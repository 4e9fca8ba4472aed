//! The settings. A flag beats the environment, which beats the TOML file, which beats the default.

pub mod access;
pub mod sections;

use std::io::Read;
use std::path::Path;

use checkmate_cli::output::Failure;
use checkmate_cli::serve;
use checkmate_cli::store::StoreArgs;
use serde::Deserialize;

use self::access::AccessConfig;
use self::sections::{EnginesConfig, GamesConfig, Http, Log, Pool, SolverConfig};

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
    pub access: AccessConfig,
    pub pool: Pool,
    pub solver: SolverConfig,
    pub games: GamesConfig,
    pub engines: EnginesConfig,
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
        let text = checkmate_readers::text::decode(&bytes)
            .map_err(|_| fail("save the file as UTF-8".into()))?;
        toml::from_str(&text).map_err(|error| fail(explain(&error, &text)))
    }
}

/// The parser's own rendering quotes the line, which may hold the store's password or a key.
fn explain(error: &toml::de::Error, text: &str) -> String {
    let before = &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
    let line = before.matches('\n').count() + 1;
    let message = error.message();
    let message = unknown_key(message).unwrap_or_else(|| without_value(message));
    format!("line {line}: {message}")
}

/// Serde quotes a text of the wrong type, which may be a key or the store's URL in the wrong place.
fn without_value(message: &str) -> String {
    match (message.split_once(" \""), message.rsplit_once('"')) {
        (Some((before, _)), Some((_, after))) if before.ends_with(": string") => {
            format!("{before}{after}")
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
