//! Forced mates, and whether a side can mate at all.

mod judge;
mod time_box;

pub use judge::{MatingJudge, SearchLimits};
