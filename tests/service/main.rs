//! The service as an operator meets it: the real binary, over real sockets.

#[path = "../common/mod.rs"]
mod common;

#[path = "../games/client.rs"]
#[allow(dead_code, unused_imports, reason = "the games' own tests use the rest")]
mod client;

mod bodies;
mod commands;
mod configuration;
mod connections;
mod cors;
mod departures;
mod detector;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod mistakes;
mod openapi;
mod operations;
mod sites;
#[cfg(all(unix, feature = "sql"))]
mod sqlite;
mod statistics;
mod wire;
