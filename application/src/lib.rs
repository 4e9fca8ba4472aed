//! checkmate's use cases: each module implements the inbound port of its name, on the outbound ones.

pub mod claim;
pub mod crosstable;
pub mod detector;
pub mod endings;
pub mod explorer;
#[cfg(feature = "games")]
pub mod games;
pub mod mating;
pub mod mending;
pub mod puzzles;
#[cfg(feature = "games")]
mod quota;
pub mod reachability;
pub mod referee;
pub mod selection;
pub mod solver;
#[cfg(feature = "statistics")]
pub mod statistics;
#[cfg(feature = "games")]
pub mod transfer;
#[cfg(feature = "pool")]
pub mod winnability;
