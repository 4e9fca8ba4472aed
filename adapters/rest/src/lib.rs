//! checkmate's HTTP API and web page.
//!
//! Each area has one API struct, which the composition root builds over that area's inbound port
//! and gathers in [`Apis`]. A [`Server`] serves them.

mod accept;
pub mod access;
pub mod analysis;
pub mod body;
mod cors;
pub mod detector;
mod flag;
pub mod games;
mod handler;
pub mod json;
mod manual;
mod memory;
pub mod metrics;
pub mod operations;
pub mod page;
pub mod positions;
mod query;
pub mod refusal;
mod released;
mod response;
mod routes;
mod schemas;
mod server;
mod shutdown;
pub mod statistics;
mod tag;

pub use cors::{Origin, OriginError};
pub use routes::{Apis, openapi_json, openapi_yaml};
pub use server::{ListenError, Server, Settings};
pub use shutdown::Shutdown;
pub use tag::Tag;

/// What the API structs share with the server.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Context {
    /// Tells streams to end.
    pub shutdown: Shutdown,
    /// What `/metrics` reports.
    pub metrics: metrics::Metrics,
    /// Who may call each route, and how much.
    pub access: access::Access,
}
