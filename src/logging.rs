//! The server's log, on standard error.

use std::process::ExitCode;

use checkmate_cli::output::{self, Failure, Outcome, Palette};
use checkmate_cli::serve::LogFormat;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Layer, Registry};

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
    tracing_subscriber::registry().with(lines(log.format)).with(filter).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "a bug")));
    Ok(())
}

/// Reports how a server ended. A JSON log has a fatal error at any level, and before it starts.
pub fn finish(format: LogFormat, outcome: Outcome) -> ExitCode {
    if format == LogFormat::Text {
        return output::finish(outcome);
    }
    output::finish_with(outcome, |message| {
        let log = tracing_subscriber::registry().with(lines(format));
        tracing::subscriber::with_default(log, || tracing::error!("{message}"));
    })
}

fn lines(format: LogFormat) -> Box<dyn Layer<Registry> + Send + Sync> {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        // Otherwise a closed standard error makes every logged request panic.
        .log_internal_errors(false);
    match format {
        LogFormat::Text => lines.with_ansi(Palette::for_stderr().colored).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    }
}
