//! The server's keys and limits, from `[access]`, at the start and on each SIGHUP.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use checkmate_cli::output::Failure;
use checkmate_rest::access::{Access, Key, Limits, Policy, Role};

use crate::config::Config;
use crate::config::access::{AccessConfig, RoleName};

/// Puts `config` in force, or else changes nothing.
pub fn apply(config: &AccessConfig, access: &Access, is_local: bool) -> Result<(), Failure> {
    access.set(policy(config)?);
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

fn policy(config: &AccessConfig) -> Result<Policy, Failure> {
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
        limits: Limits {
            request_interval: config.requests_per_second.map(|rate| rate.0),
            games: config.games_per_client,
            streams: config.streams_per_client,
            analysis_a_minute: config.analysis_seconds_per_minute.map(|time| time.0),
        },
    })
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
    let config = Config::read(file)?.access;
    apply(&config, access, is_local).map(|()| config)
}

#[cfg(not(unix))]
pub fn reload_on_signal(_: PathBuf, _: Access, _: bool) -> io::Result<()> {
    Ok(())
}
