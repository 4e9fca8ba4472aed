//! Hosted games and their engines.

use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::play;
use checkmate_rest::games::GamesApi;
use serde::Deserialize;

use super::Shared;

/// `[games]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GamesConfig {}

/// `[engines]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EnginesConfig {}

/// The games service's background work.
pub struct Running {}

pub fn play(args: play::Args) -> Outcome {
    play::run(&args)
}

/// Builds the service, starts its background tasks and registers its gauges with
/// `shared.context.metrics`.
pub async fn start(shared: &Shared) -> Result<(GamesApi, Running), Failure> {
    let (GamesConfig {}, EnginesConfig {}) = (&shared.config.games, &shared.config.engines);
    Ok((GamesApi::new(&shared.context), Running {}))
}

impl Running {
    /// Ends the background work, within a few seconds. The last request has been answered by now.
    pub async fn stop(self) {}
}
