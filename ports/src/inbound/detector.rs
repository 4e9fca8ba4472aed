//! Judging boards.

use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup};

/// Says whether a board is checkmate. Judging is synchronous, and takes well under a microsecond.
pub trait Detector: Send + Sync {
    /// Validates and judges `setup`, and counts it in `tally`, valid or not. The caller hands the
    /// tally of one board or of many to [`Statistics`](super::statistics::Statistics).
    fn judge(&self, setup: Setup, tally: &mut Tally) -> Result<Board, InvalidBoard>;
}
