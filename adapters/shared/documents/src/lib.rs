//! The documents that checkmate's command line and API share.

pub mod archive;
#[cfg(feature = "openapi")]
pub mod board;
pub mod claim;
pub mod crosstable;
pub mod game;
pub mod notes;
pub mod opening;
pub mod position;
pub mod problem;
pub mod question;
pub mod reachability;
pub mod repair;
pub mod solver;
pub mod statistics;
pub mod verdict;
pub mod winnability;
