//! `checkmate serve`. Running it is the composition root's job.

use crate::store::StoreArgs;

const EXAMPLES: &str = "Examples:
  checkmate serve
  checkmate serve --listen 0.0.0.0:8080 --store postgres://localhost/chess
  checkmate serve --config checkmate.toml --log-format json";

/// Serve the HTTP API and the web page
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to listen [default: localhost:8080]
    #[arg(long, value_name = "HOST:PORT", env = "CHECKMATE_LISTEN")]
    pub listen: Option<String>,

    /// The store, and the file of settings.
    #[command(flatten)]
    pub store: StoreArgs,

    /// Let pages of this site call the API, or of any site with '*'; may be repeated
    #[arg(long, value_name = "ORIGIN", env = "CHECKMATE_CORS_ORIGINS", value_delimiter = ',')]
    pub cors_origin: Vec<String>,

    /// How to write the log on standard error [default: text]
    #[arg(long, value_name = "FORMAT", env = "CHECKMATE_LOG_FORMAT", ignore_case = true)]
    pub log_format: Option<LogFormat>,

    /// How much to log: off, error, warn, info, debug or trace [default: info]
    #[arg(long, value_name = "LEVEL", env = "CHECKMATE_LOG_LEVEL")]
    pub log_level: Option<String>,

    /// Log every request, and not only those that are refused
    #[arg(
        long,
        env = "CHECKMATE_LOG_REQUESTS",
        value_name = "BOOL",
        value_parser = clap::builder::BoolishValueParser::new(),
        hide_possible_values = true,
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "true"
    )]
    pub log_requests: Option<bool>,
}

/// How the log is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    /// Lines for people
    #[default]
    Text,
    /// One JSON object a line
    #[serde(alias = "JSON")]
    Json,
}
