//! What the arbiter's routes read and answer.

use checkmate_domain::Color;
use poem_openapi::{ApiResponse, Enum};

/// One side of the board.
#[derive(Clone, Copy, Enum)]
#[oai(rename = "SeatName", rename_all = "lowercase")]
pub(super) enum Seat {
    White,
    Black,
}

impl From<Seat> for Color {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::White => Self::White,
            Seat::Black => Self::Black,
        }
    }
}

#[derive(ApiResponse)]
pub(super) enum Deleted {
    /// The game is gone.
    #[oai(status = 204)]
    Done,
}
