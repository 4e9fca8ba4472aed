//! The flags that choose a store.

use std::fmt;
use std::path::PathBuf;

// Each beats its environment variable, which beats the file.
#[expect(missing_docs, reason = "a comment here would replace the help of the command")]
#[derive(Clone, Default, clap::Args)]
pub struct StoreArgs {
    /// The store: memory, sqlite://FILE, postgres://, redis://, cassandra://, mongodb:// or neo4j://
    /// [default: checkmate/checkmate.db in your data folder; detect counts only in a store that is named]
    #[arg(long, value_name = "URL", env = "CHECKMATE_STORE", hide_env_values = true)]
    pub store: Option<String>,

    /// Keeps several installations apart in one database [default: checkmate]
    #[arg(long, value_name = "NAME", env = "CHECKMATE_NAMESPACE")]
    pub namespace: Option<String>,

    /// A TOML file of settings, which flags and the environment override
    #[arg(long, value_name = "FILE", env = "CHECKMATE_CONFIG")]
    pub config: Option<PathBuf>,
}

// By hand, because the URL may hold a password.
impl fmt::Debug for StoreArgs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoreArgs").field("namespace", &self.namespace).finish_non_exhaustive()
    }
}
