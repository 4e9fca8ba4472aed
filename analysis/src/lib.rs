//! What can be worked out about a position, a problem or an archive of games from the rules of chess alone.
//!
//! Like the domain, the crate has no I/O, clock or thread. It uses only the domain's public API.

pub mod claim;
pub mod crosstable;
pub mod date;
pub mod duplicates;
pub mod explorer;
pub mod filter;
pub mod flaws;
pub mod mending;
pub mod names;
pub mod opening;
pub mod reachability;
pub mod standings;
mod tags;
pub mod winnability;
