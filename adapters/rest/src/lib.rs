//! checkmate's HTTP API. It also serves the page of `adapters/web`.
//!
//! Each area has one API struct, which the composition root builds over that area's inbound port
//! and gathers in [`Apis`]. A [`Server`] serves them.

mod accept;
pub mod access;
mod advice;
pub mod archives;
pub mod body;
mod codes;
mod cors;
pub mod detector;
mod flag;
pub mod games;
mod handler;
mod heartbeat;
mod hosts;
pub mod json;
mod log;
mod manual;
mod memory;
pub mod metrics;
mod mistakes;
mod openapi;
pub mod operations;
pub mod page;
pub mod positions;
mod query;
mod queue;
pub mod reachability;
mod reading;
pub mod refusal;
mod response;
mod routes;
mod server;
mod shutdown;
pub mod solver;
pub mod statistics;
mod tag;
pub mod winnability;

pub use cors::{Origin, OriginError};
pub use hosts::{HostName, HostNameError};
pub use queue::Queue;
pub use routes::{Apis, openapi_json, openapi_yaml};
pub use server::{ListenError, Server, Settings};
pub use shutdown::Shutdown;
pub use tag::Tag;

/// What the API structs share with the server.
#[derive(Clone)]
pub struct Context {
    /// Tells streams to end.
    pub shutdown: Shutdown,
    /// What `/metrics` reports.
    pub metrics: metrics::Metrics,
    /// Who may call each route, and how much.
    pub access: access::Access,
    /// Where long requests wait for a thread.
    pub queue: Queue,
}

impl Context {
    /// The context of a server that is starting, with no keys or limits yet.
    pub fn new(queue: Queue) -> Self {
        Self {
            shutdown: Default::default(),
            metrics: Default::default(),
            access: Default::default(),
            queue,
        }
    }
}
