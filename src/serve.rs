//! `checkmate serve`: builds every service, serves them, and stops them in order.

use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use checkmate_cli::output::{Exit, Failure, Outcome};
use checkmate_cli::serve::Args;
use checkmate_domain::variants::Variants;
use checkmate_pool::Pool;
use checkmate_ports::inbound::statistics::Statistics;
use checkmate_rest::operations::OperationsApi;
use checkmate_rest::page::PageApi;
use checkmate_rest::statistics::StatisticsApi;
use checkmate_rest::{Context, Queue, Server, Settings};

use crate::config::Config;
use crate::logging;
use crate::wiring::{self, Shared};

const DEFAULT_ADDRESS: &str = "localhost:8080";
/// Descriptors kept back from clients, for the store and the engines.
const SPARE_FILES: u64 = 256;
/// How long a request may wait for a thread.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// How often an idle server asks the store, so that its metrics and log show an outage.
const STORE_CHECK_INTERVAL: Duration = Duration::from_secs(5);

pub fn run(args: Args, variants: Variants) -> Outcome {
    let file = args.store.config.clone();
    let mut config = Config::for_server(args)?;
    logging::start(&config.log)?;
    config.http.max_connections = connection_limit(config.http.max_connections);
    let settings = wiring::http::settings(&config)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(config, file, variants, settings));
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

async fn serve(
    config: Config,
    file: Option<PathBuf>,
    variants: Variants,
    settings: Settings,
) -> Outcome {
    let address = config.listen.as_deref().unwrap_or(DEFAULT_ADDRESS);
    let server = Server::bind(address).await.map_err(Failure::error)?;
    let pool = Pool::new(config.pool.threads.map(Into::into), config.pool.queue);
    let longest_wait = config.solver.queue_seconds.map_or(LONGEST_WAIT, |seconds| seconds.0);
    let context = Context::new(Queue { pool: pool.clone(), longest_wait });
    wiring::access::apply(&config.access, &context.access, server.is_local())?;
    if let Some(file) = file {
        wiring::access::reload_on_signal(file, context.access.clone(), server.is_local())?;
    }
    let store = wiring::open_store(&config).await?;
    let stop_requested = stop_requested()?;

    let statistics = Arc::new(wiring::statistics::service(store.clone()));
    let shared = Shared { config, variants, store, context };
    let context = &shared.context;
    context.metrics.gauge("checkmate_waiting_jobs", "Jobs that wait for a thread.", move || {
        pool.waiting() as u64
    });

    let (games_api, games) = wiring::games::start(&shared).await?;
    let apis = (
        wiring::detector::api(&shared, statistics.clone()),
        StatisticsApi::new(statistics.clone(), context),
        wiring::solver::api(&shared)?,
        wiring::winnability::api(&shared),
        wiring::referee::api(&shared)?,
        games_api,
        PageApi,
        OperationsApi::new(statistics.clone(), context),
    );

    let (version, store) = (env!("CARGO_PKG_VERSION"), statistics.store_name());
    tracing::info!(version, store, "starting; the web page is at / and the API's manual at /docs");
    let until_stopped = async {
        tokio::select! {
            () = stop_requested => tracing::info!("stopping"),
            () = watch_store(&*statistics) => {}
        }
        context.shutdown.begin();
    };
    tokio::join!(server.run(apis, settings, context), until_stopped);

    let ((), flushed) = tokio::join!(games.stop(), statistics.flush());
    match &flushed {
        Ok(()) => tracing::info!("stopped"),
        Err(unstored) => tracing::error!(store, "stopped, but {unstored}"),
    }
    Ok(Exit::faulty_if(flushed.is_err()))
}

/// Raises the limit on open files as far as `wanted` connections need, and allows fewer if the
/// system will not go that far.
fn connection_limit(wanted: NonZeroU32) -> NonZeroU32 {
    let needed = u64::from(wanted.get()) + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(needed).unwrap_or(needed);
    if files >= needed {
        return wanted;
    }
    let allowed = files.saturating_sub(SPARE_FILES).max(files / 2).min(wanted.get().into()) as u32;
    tracing::warn!(files, connections = allowed, "the limit on open files allows few connections");
    NonZeroU32::new(allowed).unwrap_or(NonZeroU32::MIN)
}

async fn watch_store(statistics: &dyn Statistics) {
    loop {
        tokio::time::sleep(STORE_CHECK_INTERVAL).await;
        // The service logs each change in the store's health.
        let _ = statistics.check().await;
    }
}

/// Listens from this call on, so that a signal during the rest of start-up is not fatal.
#[cfg(unix)]
fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
