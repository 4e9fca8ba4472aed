//! Hosted games: through the real binary, and in process where a test must move the time.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "sql")]
mod backups;
mod client;
#[cfg(unix)]
mod engines;
mod finding;
mod limits;
mod play;
mod service;
#[cfg(feature = "sql")]
mod shared_store;
mod streams;
mod terminal;
mod variants;
