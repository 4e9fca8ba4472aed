//! Lays the environment's settings over the file's. No error quotes a value, which may be a key.

use std::env;

use checkmate_cli::output::Failure;
use config::{ConfigError, File, FileFormat, Map, Value};

use super::Config;
use super::variables::{self, Meaning};

/// The keys whose values are lists.
const LISTS: [&str; 5] = ["args", "cors_origins", "hosts", "trusted_proxies", "variants"];

/// The settings of a file, whose `text` has been read as `config`, with those of the environment.
pub fn over(config: Config, text: &str) -> Result<Config, Failure> {
    let settings = settings()?;
    if settings.is_empty() {
        return Ok(config);
    }
    let mut layers = config::Config::builder().add_source(File::from_str(text, FileFormat::Toml));
    for (path, text) in settings {
        let value = value(&path, &text)?;
        layers = layers.set_override(as_in_file(&config, path), value).map_err(explain)?;
    }
    layers.build().and_then(config::Config::try_deserialize).map_err(explain)
}

/// The path and the text of each setting that has a variable. An empty one counts as unset.
fn settings() -> Result<Vec<(String, String)>, Failure> {
    let mut settings = Vec::new();
    for (name, value) in env::vars_os().filter(|(_, value)| !value.is_empty()) {
        let Some(name) = name.to_str().filter(|name| variables::may_be_ours(name)) else {
            continue;
        };
        let refuse = |cause: &str| Failure::usage(format!("{name} {cause}"));
        match variables::meaning(name) {
            Meaning::Setting(path) if path == "store_file" && is_set("CHECKMATE_STORE") => {
                return Err(refuse("and CHECKMATE_STORE are both set: give one of them"));
            }
            Meaning::Setting(path) => {
                settings.push((path, value.into_string().map_err(|_| refuse("is not UTF-8"))?));
            }
            Meaning::NearMiss(meant) => {
                return Err(refuse(&format!("is no setting; did you mean {meant}?")));
            }
            Meaning::Other => {}
        }
    }
    Ok(settings)
}

fn is_set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !value.is_empty())
}

fn value(path: &str, text: &str) -> Result<Value, Failure> {
    let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
    Ok(match path.rsplit('.').next().unwrap_or(path) {
        key if LISTS.contains(&key) => Vec::from_iter(items).into(),
        "options" => {
            let option = |item: &str| {
                let (name, value) = item.split_once('=')?;
                Some((name.trim().to_owned(), value.trim().to_owned()))
            };
            let options: Option<Map<_, _>> = items.map(option).collect();
            options.ok_or_else(|| wrong(path, "expected options such as Hash=64,Threads=2"))?.into()
        }
        _ => text.trim().into(),
    })
}

/// A variable cannot spell the name of the file's `[access.keys.Club-Site]`.
fn as_in_file(config: &Config, path: String) -> String {
    let key = path.rsplit('.').next().unwrap_or_default();
    let keys = config.access.keys.keys().map(|name| format!("access.keys.{name}.{key}"));
    let engines = config.engines.uci.keys().map(|name| format!("engines.uci.{name}.{key}"));
    let same = keys.chain(engines).find(|it| variables::name_of(it) == variables::name_of(&path));
    same.unwrap_or(path)
}

fn explain(error: ConfigError) -> Failure {
    match error {
        ConfigError::Type { key: Some(key), expected, .. } => {
            wrong(&key, &format!("expected {expected}"))
        }
        ConfigError::At { key: Some(key), error, .. } => wrong(&key, &error.to_string()),
        ConfigError::NotFound(key) => wrong(&key, "it must be set too"),
        other => Failure::usage(format!("the environment's settings cannot be read: {other}")),
    }
}

/// The path may end with a place in a list.
fn wrong(path: &str, cause: &str) -> Failure {
    let path = path.split('[').next().unwrap_or(path);
    Failure::usage(format!("{}: {cause}", variables::name_of(path)))
}
