//! The settings. A flag beats the environment, which beats the TOML file, which beats the default.

pub mod access;
mod environment;
mod file;
pub mod sections;
mod variables;

use std::path::{Path, PathBuf};

use checkmate_cli::output::Failure;
use checkmate_cli::serve::{self, LogFormat};
use checkmate_cli::store::StoreArgs;
use serde::Deserialize;

use self::access::AccessConfig;
use self::sections::{EnginesConfig, GamesConfig, Http, Log, Pool, SolverConfig, Wait};

const DEFAULT_ADDRESS: &str = "localhost:8080";

/// Every setting, in the shape of the file. It has no `Debug`: `store` may hold a password.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    listen: Option<String>,
    pub store: Option<String>,
    store_file: Option<PathBuf>,
    pub store_wait_seconds: Wait,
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
    /// The settings in a file and in the environment, but for the variables that flags read.
    pub fn read(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else { return environment::over(Self::default(), "") };
        let text = file::read(path, "the settings")?;
        let config: Self = file::parse(path, &text)?;
        if config.store.is_some() && config.store_file.is_some() {
            let path = path.display();
            return Err(Failure::usage(format!("{path}: give `store` or `store_file`, not both")));
        }
        environment::over(config, &text)
    }

    /// The settings of a command that uses a store.
    pub fn load(args: &StoreArgs) -> Result<Self, Failure> {
        let mut config = Self::read(args.config.as_deref())?;
        config.store = match (&args.store, &config.store_file) {
            (Some(url), _) => Some(url.clone()),
            (None, Some(path)) => Some(file::store_url(path)?),
            (None, None) => config.store,
        };
        config.namespace = args.namespace.clone().or(config.namespace);
        Ok(config)
    }

    /// The settings of `serve`.
    pub fn for_server(args: &serve::Args) -> Result<Self, Failure> {
        let mut config = Self::load(&args.store)?;
        config.listen = args.listen.clone().or(config.listen);
        config.log.format = args.log_format.unwrap_or(config.log.format);
        config.log.level = args.log_level.clone().or(config.log.level);
        config.log.requests = args.log_requests.unwrap_or(config.log.requests);
        if !args.cors_origin.is_empty() {
            config.http.cors_origins.clone_from(&args.cors_origin);
        }
        Ok(config)
    }

    /// How `serve` was asked to log, when its other settings are wrong.
    pub fn log_format(args: &serve::Args) -> LogFormat {
        let in_file = || {
            let path = args.store.config.as_deref().filter(|path| path.is_file())?;
            let file: toml::Table = file::read(path, "the settings").ok()?.parse().ok()?;
            file.get("log")?.get("format")?.clone().try_into().ok()
        };
        args.log_format.or_else(in_file).unwrap_or_default()
    }

    pub fn listen(&self) -> &str {
        self.listen.as_deref().unwrap_or(DEFAULT_ADDRESS)
    }
}
