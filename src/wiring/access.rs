//! The server's keys and limits, from `[access]`, at the start and on each SIGHUP.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;

use checkmate_cli::output::Failure;
use checkmate_rest::access::{Access, Key, Limits, Policy, Role};

use crate::config::Config;
use crate::config::access::{AccessConfig, RoleName};

/// Puts `config` in force, or else changes nothing.
pub fn apply(config: &AccessConfig, access: &Access, is_local: bool) -> Result<(), Failure> {
    access.set(policy(config, is_local)?);
    if config.keys.is_empty() && config.require_key {
        tracing::warn!("require_key is set and there are no keys: make one with `checkmate key`");
    } else if config.keys.is_empty() && !is_local {
        tracing::warn!(
            "listening beyond loopback with no keys, so whoever reaches the port can use \
             everything: make one with `checkmate key`, and set require_key under [access]"
        );
    }
    Ok(())
}

fn policy(config: &AccessConfig, is_local: bool) -> Result<Policy, Failure> {
    let mut keys = Vec::new();
    let mut names = HashMap::new();
    for (name, key) in &config.keys {
        if let Some(other) = names.insert(key.sha256.0, name) {
            return Err(Failure::usage(format!("the keys {other:?} and {name:?} are the same")));
        }
        let role = match key.role {
            RoleName::Client => Role::Client,
            RoleName::Admin => Role::Admin,
        };
        keys.push(Key::new(name, key.sha256.0, role));
    }
    Ok(Policy {
        requires_key: config.require_key,
        keys,
        trusted_proxies: config.trusted_proxies.iter().map(|network| network.0).collect(),
        limits: limits(config, is_local),
    })
}

/// The defaults leave most of each of the server's own limits to the other clients, and are enough
/// for a club behind one address.
fn limits(config: &AccessConfig, is_local: bool) -> Limits {
    let is_on_network = !is_local || !config.trusted_proxies.is_empty();
    let has_defaults = config.default_limits.unwrap_or(is_on_network);
    let or = |given: Option<NonZeroU32>, usual| {
        given.or(NonZeroU32::new(usual).filter(|_| has_defaults))
    };
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
    Limits {
        request_interval: config.requests_per_second.map(|rate| rate.0),
        games: or(config.games_per_client, 1000),
        engine_games: or(config.engine_games_per_client, 24),
        games_an_hour: or(config.games_per_hour, 2000),
        connections: or(config.connections_per_client, 2000),
        streams: or(config.streams_per_client, 1000),
        analyses: or(config.analyses_per_client, 48),
        threads: or(config.threads_per_client, (cores - 1).max(1)),
        analysis_a_minute: config.analysis_seconds_per_minute.map(|time| time.0),
    }
}

/// Reads `file` again on each SIGHUP. The file is not watched, since one that is half written
/// could open the server to everybody.
#[cfg(unix)]
pub fn reload_on_signal(file: PathBuf, access: Access, is_local: bool) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut hangups = signal(SignalKind::hangup())?;
    tokio::spawn(async move {
        while hangups.recv().await.is_some() {
            match reload(&file, &access, is_local) {
                Ok(AccessConfig { keys, require_key, .. }) => {
                    tracing::info!(keys = keys.len(), require_key, "reloaded [access]");
                }
                Err(Failure::Usage(cause)) => tracing::error!(cause, "[access] stays as it was"),
                Err(other) => tracing::error!(cause = ?other, "[access] stays as it was"),
            }
        }
    });
    Ok(())
}

#[cfg(unix)]
fn reload(
    file: &std::path::Path,
    access: &Access,
    is_local: bool,
) -> Result<AccessConfig, Failure> {
    // A pipe reads as empty the second time, which would mean no keys and no limits.
    if file.exists() && !file.is_file() {
        return Err(Failure::usage(format!("{} is not a file to read again", file.display())));
    }
    let config = Config::read(Some(file))?.access;
    apply(&config, access, is_local).map(|()| config)
}

#[cfg(not(unix))]
pub fn reload_on_signal(_: PathBuf, _: Access, _: bool) -> io::Result<()> {
    Ok(())
}
