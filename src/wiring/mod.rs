//! For each area, builds its service from the adapters and hands it to its commands and routes.

pub mod access;
pub mod archives;
pub mod detector;
pub mod games;
pub mod http;
pub mod reachability;
pub mod referee;
pub mod solver;
pub mod statistics;
pub mod store;
mod system_time;
pub mod transfer;
pub mod winnability;

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use checkmate_application::endings::EndingTables;
use checkmate_application::mating::MatingJudge;
use checkmate_chasolver::Chasolver;
use checkmate_cli::output::Outcome;
use checkmate_domain::endings::TableSource;
use checkmate_domain::variants::Variants;
use checkmate_openings::LichessOpenings;
use checkmate_ports::outbound::Store;
use checkmate_ports::outbound::openings::OpeningNames;
use checkmate_rest::Context;
use checkmate_table_cache::FolderCache;

use crate::config::Config;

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

pub fn openings() -> Arc<dyn OpeningNames> {
    Arc::new(LichessOpenings)
}

/// The solver and the engines share them.
pub fn ending_tables() -> Arc<dyn TableSource> {
    static TABLES: LazyLock<Arc<EndingTables>> = LazyLock::new(|| {
        let tables = EndingTables::new(Some(Box::new(FolderCache::of_user())));
        Arc::new(tables.releasing_with(|| {
            #[cfg(feature = "mimalloc")]
            mimalloc::collect(true);
        }))
    });
    TABLES.clone()
}

pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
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
