//! For each area, builds its service from the adapters and hands it to its commands and routes.

pub mod access;
pub mod detector;
pub mod games;
pub mod http;
pub mod referee;
pub mod solver;
pub mod statistics;
mod system_time;
pub mod transfer;
pub mod winnability;

use std::num::NonZeroUsize;
use std::sync::Arc;

use checkmate_application::mating::MatingJudge;
use checkmate_chasolver::Chasolver;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::store::StoreArgs;
use checkmate_domain::variants::Variants;
use checkmate_ports::outbound::Store;
use checkmate_rest::Context;

use crate::config::Config;
use crate::stores;

/// What the areas of one server share.
pub struct Shared {
    pub config: Config,
    pub variants: Variants,
    pub store: Arc<dyn Store>,
    pub context: Context,
}

pub fn mating_judge() -> MatingJudge {
    MatingJudge::new(Arc::new(Chasolver))
}

pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Opens the configured store, which is memory unless one is named.
pub async fn open_store(config: &Config) -> Result<Arc<dyn Store>, Failure> {
    let url = config.store.as_deref().unwrap_or("memory");
    let namespace = config.namespace.as_deref().unwrap_or("checkmate");
    stores::open(url, namespace).await.map_err(Failure::error)
}

/// Whether a command may create the store that it is given.
#[derive(Clone, Copy, PartialEq)]
pub enum IfMissing {
    Refuse,
    Create,
}

/// Opens the store of a command that has no use for an empty one in its own memory.
pub async fn open_named_store(
    args: &StoreArgs,
    if_missing: IfMissing,
) -> Result<Arc<dyn Store>, Failure> {
    let mut config = Config::load(args)?;
    let Some(url) = &mut config.store else {
        return Err(Failure::usage(
            "name the store with --store URL or CHECKMATE_STORE; \
             a server that stores in memory shows its data only at /checkmate/stats and /games",
        ));
    };
    // A mistyped path must not become a new file that reports nothing.
    if if_missing == IfMissing::Refuse
        && url.trim().to_ascii_lowercase().starts_with("sqlite:")
        && !url.contains('?')
    {
        *url = format!("{}?mode=rw", url.trim());
    }
    open_store(&config).await
}

/// Runs a command that needs async. The others start no runtime, and so start sooner.
pub fn block_on(command: impl Future<Output = Outcome>) -> Outcome {
    // One worker, so that connections and timers stay alive while the command itself blocks.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let outcome = runtime.block_on(command);
    // A task may be blocked on standard input.
    runtime.shutdown_background();
    outcome
}
