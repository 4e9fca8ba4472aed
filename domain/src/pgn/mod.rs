//! Games as PGN: read as they are really exported, and written in export format.

mod result;
mod warning;
mod writer;

pub use result::GameResult;
pub use warning::ScoreWarning;
pub use writer::Export;
