//! The server's log, on standard error.

use checkmate_cli::output::{Failure, Palette};
use checkmate_cli::serve::LogFormat;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::config::sections::Log;

/// Starts the log. Panics go to it too, so that a JSON log stays JSON.
pub fn start(log: &Log) -> Result<(), Failure> {
    let name = log.level.as_deref().unwrap_or("info");
    let level: LevelFilter = name.parse().map_err(|_| {
        Failure::usage(format!(
            "{name:?} is not a log level: use off, error, warn, info, debug or trace"
        ))
    })?;
    // Drivers log each query, and at their finer levels what they send, credentials included.
    let filter =
        Targets::new().with_default(level.min(LevelFilter::ERROR)).with_target("checkmate", level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        // Otherwise a closed standard error makes every logged request panic.
        .log_internal_errors(false);
    let lines = match log.format {
        LogFormat::Text => lines.with_ansi(Palette::for_stderr().colored).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "a bug")));
    Ok(())
}
