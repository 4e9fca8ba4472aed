//! Forced mates, and whether a side can mate at all.

mod cores;
mod judge;
mod queued;
mod service;

pub use judge::{Busy, MatingJudge, SearchLimits};
pub use queued::{QueueLimits, QueuedAnalysis};
pub use service::{AnalysisService, SolverBudget};
