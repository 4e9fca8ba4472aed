//! checkmate's use cases: the inbound ports, built on the outbound ones.

pub mod analysis;
pub mod bulk;
pub mod detector;
pub mod games;
pub mod pool;
mod quota;
pub mod referee;
mod released;
pub mod statistics;
mod threads;
pub mod transfer;
