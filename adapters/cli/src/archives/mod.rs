//! What `pgn` and `puzzles` share: inputs cut between games, and reports that are printed in order.

mod batches;
mod printer;

pub use self::batches::{Part, Parts};
pub use self::printer::{Printer, Report, counted};
