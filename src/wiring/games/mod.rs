//! Hosted games and their engines.

mod settings;
mod system_time;

use std::sync::Arc;

use checkmate_application::games::{Background, GameService, Parts, Settings};
use checkmate_application::pool::Pool;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::play;
use checkmate_domain::variants::Variants;
use checkmate_memory::MemoryStore;
use checkmate_ports::outbound::game_log::GameLog;
use checkmate_rest::games::GamesApi;

use self::system_time::SystemTime;
use super::{Shared, analysis, block_on};
use crate::config::Config;

/// `checkmate play`: the same service as a server's, on a store of its own.
pub fn play(args: play::Args, variants: Variants) -> Outcome {
    let config = args.config.as_deref().map_or_else(|| Ok(Config::default()), Config::read)?;
    let settings = settings::for_terminal(&config);
    let parts = parts(&config, variants, Arc::new(MemoryStore::new()), Pool::default(), settings)?;
    block_on(async {
        let (games, background) = GameService::start(parts);
        let outcome = play::run(&args, &games).await;
        background.stop().await;
        outcome
    })
}

/// Builds the service and its routes, and starts its background work.
pub async fn start(shared: &Shared) -> Result<(GamesApi, Background), Failure> {
    let Shared { config, variants, store, pool, context } = shared;
    let settings = settings::for_server(config, store.name() == "memory");
    let (games, background) =
        GameService::start(parts(config, variants.clone(), store.clone(), pool.clone(), settings)?);
    Ok((GamesApi::new(Arc::new(games), context), background))
}

fn parts(
    config: &Config,
    variants: Variants,
    log: Arc<dyn GameLog>,
    pool: Pool,
    settings: Settings,
) -> Result<Parts, Failure> {
    let (time, judge) = (Arc::new(SystemTime), analysis::mating_judge());
    let engines = settings::start_engines(&config.engines, &variants)?;
    let mut parts = Parts::for_variants(variants, log, time, judge, pool);
    (parts.engines, parts.settings) = (engines, settings);
    Ok(parts)
}
