//! Hosted games and their engines.

mod settings;

use std::sync::Arc;

use checkmate_application::games::{
    Background, Dependencies, FinderService, GameService, Settings,
};
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::{games, play};
use checkmate_domain::variants::Variants;
use checkmate_memory::MemoryStore;
use checkmate_pool::Pool;
use checkmate_ports::outbound::Store;
use checkmate_rest::games::GamesApi;
use checkmate_store_kit::Access;

use super::store::{Chosen, using};
use super::system_time::SystemTime;
use super::{Shared, block_on, mating_judge, openings};
use crate::config::Config;

/// `checkmate play`: the same service as a server's, on a store of its own.
pub fn play(args: play::Args, variants: Variants) -> Outcome {
    let config = Config::read(args.config.as_deref())?;
    let settings = settings::for_terminal(&config);
    let dependencies =
        dependencies(&config, variants, Arc::new(MemoryStore::new()), Pool::default(), settings)?;
    block_on(async {
        let (games, background) = GameService::start(dependencies);
        let outcome = play::run(&args, &games).await;
        background.stop().await;
        outcome
    })
}

/// `checkmate games`.
pub fn list(args: &games::Args, variants: Variants) -> Outcome {
    block_on(async {
        let store = Chosen::of(&args.store)?.open(Access::Read).await?;
        let finder =
            |store| FinderService::new(store, variants, openings(), Arc::new(SystemTime), None);
        using(store, async |store| games::run(args, &finder(store)).await).await
    })
}

/// Builds the service and its routes, and starts its background work.
pub async fn start(shared: &Shared) -> Result<(GamesApi, Background), Failure> {
    let Shared { config, variants, store, context } = shared;
    let pool = &context.queue.pool;
    let settings = settings::for_server(config, store.name() == "memory");
    let (games, background) = GameService::start(dependencies(
        config,
        variants.clone(),
        store.clone(),
        pool.clone(),
        settings,
    )?);
    let games = Arc::new(games);
    let (store, time) = (store.clone(), Arc::new(SystemTime));
    let finder = Arc::new(FinderService::new(
        store,
        variants.clone(),
        openings(),
        time,
        Some(games.clone()),
    ));
    let api = GamesApi::new(games.clone(), finder.clone(), games, context);
    // It holds nothing that a stop could lose, and ends with the runtime.
    tokio::spawn(async move { finder.catch_up().await });
    Ok((api, background))
}

fn dependencies(
    config: &Config,
    variants: Variants,
    store: Arc<dyn Store>,
    pool: Pool,
    settings: Settings,
) -> Result<Dependencies, Failure> {
    let (time, judge) = (Arc::new(SystemTime), mating_judge());
    let engines = settings::start_engines(&config.engines, &variants)?;
    Ok(Dependencies {
        log: store.clone(),
        marks: store,
        time,
        variants,
        engines,
        judge,
        openings: openings(),
        pool,
        settings,
    })
}
