//! Why a move cannot be played.

mod obstacle;
mod reason;
pub(crate) mod refusal;

pub use reason::{IllegalMove, IllegalReason};
