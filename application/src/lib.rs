//! checkmate's use cases: the inbound ports, built on the outbound ones.

pub mod analysis;
pub mod detector;
pub mod games;
pub mod pool;
pub mod referee;
pub mod statistics;
