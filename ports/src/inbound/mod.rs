//! The use cases, as the command line and the API see them.

pub mod analysis;
pub mod arbiter;
pub mod bulk;
pub mod detector;
pub mod finder;
pub mod games;
pub mod referee;
pub mod statistics;
pub mod transfer;

#[doc(hidden)]
pub use crate::released::workers;

/// Why long work, such as a batch, gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorkError {
    /// Too much work of its kind is waiting, or it waited too long. It was not begun.
    #[error("too much work is waiting; try again shortly")]
    AtCapacity,
    /// It panicked.
    #[error("the computation failed unexpectedly")]
    Panicked,
}
