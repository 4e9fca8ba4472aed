//! The moves that check and the move that mates, which the solver and the puzzle finder share.

mod mate_in_one;
mod squares;

pub(crate) use mate_in_one::{is_checkmate, mating_move};
pub(crate) use squares::CheckSquares;
