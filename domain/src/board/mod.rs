//! The board: its squares, the two sides, where the pieces stand, and a move.

pub(crate) mod bitboard;
pub(crate) mod by_color;
pub(crate) mod color;
pub(crate) mod geometry;
pub(crate) mod move_list;
pub(crate) mod moves;
pub(crate) mod placement;
pub(crate) mod pockets;
pub(crate) mod square;
