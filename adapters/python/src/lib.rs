//! The compiled half of the Python package. `checkmate/_native.pyi` describes it.

mod answers;
mod arrays;
mod board;
mod errors;
mod move_index;
mod moves;
mod pgn;
mod pieces;
mod squares;
mod training;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::answers::{claim, detect, reachability, solve};
    #[pymodule_export]
    use super::arrays::{count_moves, is_checkmate, legal_move_mask, planes, states};
    #[pymodule_export]
    use super::board::{Board, LegalMoves};
    #[pymodule_export]
    use super::move_index::{index_of, move_at};
    #[pymodule_export]
    use super::moves::Move;
    #[pymodule_export]
    use super::pgn::{MendedGames, Record, Records, explore};
    #[pymodule_export]
    use super::pieces::Piece;
    #[pymodule_export]
    use super::squares::SquareSet;
    #[pymodule_export]
    use super::training::TrainingRows;
}
