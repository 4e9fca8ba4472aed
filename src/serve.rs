//! `checkmate serve`: builds every service, serves them, and stops them in order.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::pin::pin;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use checkmate_application::statistics::StatisticsService;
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
use crate::wiring::store::Chosen;
use crate::wiring::{self, Shared};
use crate::{logging, signals};

/// Descriptors kept back from clients, for the store and the engines.
const SPARE_FILES: u64 = 256;
/// How long a request may wait for a thread.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// How often an idle server asks the store, so that its metrics and log show an outage.
const STORE_CHECK_INTERVAL: Duration = Duration::from_secs(5);

pub fn run(args: &Args, variants: Variants) -> ExitCode {
    match Config::for_server(args) {
        Ok(config) => {
            logging::finish(config.log.format, start(config, args.store.config.clone(), variants))
        }
        Err(failure) => logging::finish(Config::log_format(args), Err(failure)),
    }
}

fn start(mut config: Config, file: Option<PathBuf>, variants: Variants) -> Outcome {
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
    let server = Server::bind(config.listen()).await.map_err(Failure::error)?;
    let pool = Pool::new(config.pool.threads.map(Into::into), config.pool.queue);
    let longest_wait = config.solver.queue_seconds.map_or(LONGEST_WAIT, |seconds| seconds.0);
    let context = Context::new(Queue { pool: pool.clone(), longest_wait });
    wiring::access::apply(&config.access, &context.access, server.is_local())?;
    // Away from a terminal, SIGHUP comes from `nohup` or from a wish to reload, and ends nothing.
    let is_hangup_final = file.is_none() && io::stderr().is_terminal();
    if let Some(file) = file {
        wiring::access::reload_on_signal(file, context.access.clone(), server.is_local())?;
    }
    context.metrics.gauge("checkmate_waiting_jobs", "Jobs that wait for a thread.", move || {
        pool.waiting() as u64
    });

    let chosen = Chosen::by(&config)?;
    let mut stop_requested = pin!(signals::stop_requested(is_hangup_final)?);
    let store = tokio::select! {
        store = chosen.open_within(config.store_wait_seconds.0) => store?,
        _ = &mut stop_requested => {
            tracing::info!("stopped before the store was open");
            return Ok(Exit::Answered);
        }
    };
    tracing::info!(store = store.name(), "the data is in {}", chosen.place());
    let held = chosen.held_counts().unwrap_or_else(|error| {
        tracing::warn!(%error, "counts that are held in an outage will be in memory only");
        None
    });
    for file in held.iter().flat_map(|held| held.of_other_stores()) {
        tracing::warn!(file = %file.display(), "counts are held for another store, and wait for a start on it");
    }
    let statistics = Arc::new(wiring::statistics::service(store.clone(), held.clone()));
    let shared = Shared { config, variants, store, context };
    let outcome = serve_until_stopped(&shared, server, settings, statistics, stop_requested).await;
    held.inspect(|held| held.close());
    wiring::store::close(shared.store).await.and(outcome)
}

async fn serve_until_stopped(
    shared: &Shared,
    server: Server,
    settings: Settings,
    statistics: Arc<StatisticsService>,
    stop_requested: impl Future,
) -> Outcome {
    let context = &shared.context;
    let (games_api, games) = wiring::games::start(shared).await?;
    let apis = (
        wiring::detector::api(shared, statistics.clone()),
        StatisticsApi::new(statistics.clone(), context),
        wiring::solver::api(shared)?,
        wiring::winnability::api(shared),
        wiring::reachability::api(shared)?,
        wiring::referee::api(shared),
        wiring::archives::api(shared)?,
        games_api,
        PageApi,
        OperationsApi::new(statistics.clone(), context),
    );

    let (version, store) = (env!("CARGO_PKG_VERSION"), statistics.store_name());
    tracing::info!(version, store, "starting; the web page is at / and the API's manual at /docs");
    let until_stopped = async {
        tokio::select! {
            _ = stop_requested => tracing::info!("stopping"),
            () = watch_store(&*statistics) => {}
        }
        context.shutdown.begin();
        // At once: nobody can send a move from now on, so no flag may fall while requests drain.
        games.stop().await;
    };
    tokio::join!(server.run(apis, settings, context), until_stopped);

    let flushed = statistics.flush().await;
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
        // The service logs each change in the store's health, and stores what it finds missing.
        let _ = statistics.check().await;
        tokio::time::sleep(STORE_CHECK_INTERVAL).await;
    }
}
