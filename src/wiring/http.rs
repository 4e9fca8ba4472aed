//! The server's settings, from `[http]`.

use checkmate_cli::output::Failure;
use checkmate_rest::Settings;

use crate::config::Config;

pub fn settings(config: &Config) -> Result<Settings, Failure> {
    let http = &config.http;
    let hosts = http.hosts.iter().map(|host| host.parse());
    let origins = http.cors_origins.iter().map(|origin| origin.parse());
    Ok(Settings {
        max_connections: http.max_connections.get(),
        idle_deadline: http.idle_seconds.0,
        body_deadline: http.body_seconds.0,
        shutdown_deadline: http.shutdown_seconds.0,
        hosts: hosts.collect::<Result<_, _>>().map_err(Failure::usage)?,
        cors_origins: origins.collect::<Result<_, _>>().map_err(Failure::usage)?,
        log_every_request: config.log.requests,
    })
}
