//! The store that the settings choose: opening it, and closing it however the command ends.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::store::StoreArgs;
use checkmate_held_counts::HeldCountsFile;
use checkmate_ports::outbound::{Store, StoreError, StoreResult};
use checkmate_store_kit::{Access, Address, Namespace, Opening};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::config::Config;
use crate::{data_folder, signals, stores};

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(500);

/// A store, and where it is. It has no `Debug`, since the URL may hold a password.
pub struct Chosen {
    url: String,
    namespace: String,
    is_default: bool,
}

impl Chosen {
    /// The store that `config` names, or else the SQLite file in the user's data folder.
    pub fn by(config: &Config) -> Result<Self, Failure> {
        let url = match &config.store {
            Some(url) => url.trim().to_owned(),
            None => {
                let file = data_folder::path()?.join("checkmate.db");
                format!(
                    "sqlite://{}",
                    utf8_percent_encode(&file.to_string_lossy(), NON_ALPHANUMERIC)
                )
            }
        };
        let namespace =
            config.namespace.clone().unwrap_or_else(|| Namespace::default().to_string());
        Ok(Self { url, namespace, is_default: config.store.is_none() })
    }

    /// The store of a command's flags, environment and settings.
    pub fn of(args: &StoreArgs) -> Result<Self, Failure> {
        Self::by(&Config::load(args)?)
    }

    /// The same, for a command that has no use for an empty one in its own memory.
    pub fn database(args: &StoreArgs) -> Result<Self, Failure> {
        let chosen = Self::of(args)?;
        if stores::is_memory(&chosen.url) {
            return Err(Failure::usage(
                "a store in memory lives and ends with its own process, so name a database",
            ));
        }
        Ok(chosen)
    }

    pub async fn open(&self, access: Access) -> Result<Arc<dyn Store>, Failure> {
        self.try_open(access).await.map_err(|error| self.failure(&error, access))
    }

    /// Opens it for writing, and goes on trying for `wait` while its database does not answer.
    pub async fn open_within(&self, wait: Duration) -> Result<Arc<dyn Store>, Failure> {
        let (started, mut last_error) = (Instant::now(), None);
        loop {
            match self.try_open(Access::Write).await {
                Err(error @ StoreError::Unavailable(_)) if started.elapsed() < wait => {
                    if last_error.as_ref() != Some(&error) {
                        let seconds = wait.as_secs_f64();
                        tracing::warn!(%error, "waiting up to {seconds} seconds for the store");
                    }
                    last_error = Some(error);
                    tokio::time::sleep(PAUSE_BETWEEN_TRIES).await;
                }
                opened => return opened.map_err(|error| self.failure(&error, Access::Write)),
            }
        }
    }

    async fn try_open(&self, access: Access) -> StoreResult<Arc<dyn Store>> {
        if self.is_default && access == Access::Write {
            data_folder::create("")
                .map_err(|error| StoreError::Misconfigured(error.to_string()))?;
        }
        stores::open(&self.url, &self.namespace, access).await
    }

    fn failure(&self, error: &StoreError, access: Access) -> Failure {
        Failure::error(match (self.is_default, access) {
            (false, _) => error.to_string(),
            (true, Access::Write) => format!("{error}. --store names another store"),
            (true, Access::Read) => {
                format!("{error}. `checkmate serve` starts this store, and --store names another")
            }
        })
    }

    /// Whether it is plain from their names that the two are one store.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_same_file = self.file().is_some() && self.file() == other.file();
        self.namespace == other.namespace && (self.url == other.url || is_same_file)
    }

    /// Where the data is, for the log.
    pub fn place(&self) -> String {
        match self.file() {
            Some(file) => file.display().to_string(),
            None if stores::is_memory(&self.url) => "this process's memory, until it ends".into(),
            None => Address::parse(&self.url).map(|hosts| hosts.to_string()).unwrap_or_default(),
        }
    }

    /// Where this process keeps the counts that the store has not confirmed. Memory confirms all.
    pub fn held_counts(&self) -> io::Result<Option<Arc<HeldCountsFile>>> {
        if stores::is_memory(&self.url) {
            return Ok(None);
        }
        let opening = Namespace::new(&self.namespace)
            .and_then(|namespace| Opening::new(&self.url, namespace, Access::Write))
            .map_err(io::Error::other)?;
        let database = match self.file() {
            Some(file) => file.display().to_string(),
            None => Address::parse(&opening.url).map_err(io::Error::other)?.identity(),
        };
        let store = format!("{database} {}", opening.namespace);
        Ok(Some(HeldCountsFile::open(&data_folder::create("held")?, &store)?.into()))
    }

    fn file(&self) -> Option<PathBuf> {
        let (scheme, rest) = self.url.split_once(':')?;
        let path = rest.trim_start_matches("//").split('?').next()?;
        let path = PathBuf::from(&*percent_decode_str(path).decode_utf8_lossy());
        scheme.eq_ignore_ascii_case("sqlite").then(|| path.canonicalize().unwrap_or(path))
    }
}

/// Runs `command` and then `finish`, which closes its stores. Ctrl-C runs `finish` too, and a second
/// Ctrl-C cuts that short.
pub async fn finishing<F>(
    finish: impl Fn() -> F + Clone + Send + 'static,
    command: impl Future<Output = Outcome>,
) -> Outcome
where
    F: Future<Output = Result<(), Failure>> + Send,
{
    // Away from a terminal, SIGHUP is one that `nohup` was meant to ignore.
    let stop_requested = signals::stop_requested(io::stderr().is_terminal())?;
    // Held to the end, so that the command reports no failure of the store that is being closed.
    let is_stopping = Arc::new(tokio::sync::Mutex::new(()));
    let (on_signal, stopping) = (finish.clone(), Arc::clone(&is_stopping));
    // In a task of its own, since the command may block.
    tokio::spawn(async move {
        let signal = stop_requested.await;
        let _stopping = stopping.lock().await;
        if let Ok(insisted) = signals::stop_requested(false) {
            tokio::select! {
                _ = on_signal() => {}
                _ = insisted => {}
            }
        }
        signals::end_by(signal)
    });
    let outcome = command.await;
    let _stopping = is_stopping.lock().await;
    finish().await.and(outcome)
}

/// Runs `command` on the store, and closes that.
pub async fn using(
    store: Arc<dyn Store>,
    command: impl AsyncFnOnce(Arc<dyn Store>) -> Outcome,
) -> Outcome {
    let closed = Arc::clone(&store);
    finishing(move || close(Arc::clone(&closed)), command(store)).await
}

pub async fn close(store: Arc<dyn Store>) -> Result<(), Failure> {
    let failed =
        |error| Failure::error(format!("cannot close the {} store: {error}", store.name()));
    store.close().await.map_err(failed)
}
