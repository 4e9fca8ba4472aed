//! The use cases, as the command line, the API and the bindings see them.
//!
//! A call that only computes runs on the caller's thread, so that each adapter uses the cores in
//! its own way. A long one asks `is_cancelled` now and then, and ends early if it says so.

pub mod arbiter;
pub mod claim;
pub mod crosstable;
pub mod detector;
pub mod explorer;
pub mod finder;
pub mod games;
pub mod mending;
pub mod puzzles;
pub mod reachability;
pub mod referee;
pub mod selection;
pub mod solver;
pub mod statistics;
pub mod transfer;
pub mod winnability;
