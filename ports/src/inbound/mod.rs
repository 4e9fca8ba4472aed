//! The use cases, as the command line and the API see them.

pub mod analysis;
pub mod detector;
pub mod games;
pub mod referee;
pub mod statistics;
pub mod workers;
