//! Judging boards.

use checkmate_domain::detector::Board;
use checkmate_domain::tally::Tally;
use checkmate_domain::{InvalidBoard, Setup};
use checkmate_ports::inbound::detector::Detector;

/// The detector. It needs nothing from the world.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DetectorService;

impl Detector for DetectorService {
    fn judge(&self, setup: Setup, tally: &mut Tally) -> Result<Board, InvalidBoard> {
        let judged = Board::judge(setup);
        *tally += judged.as_ref().map_or_else(InvalidBoard::tally, Board::tally);
        judged
    }
}
