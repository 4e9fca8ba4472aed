//! Why a move cannot be played.

pub(crate) mod drops;
mod obstacle;
mod reason;
pub(crate) mod refusal;

pub use reason::{IllegalMove, IllegalReason};
