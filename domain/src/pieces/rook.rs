use super::{Movement, PieceType};

/// Slides along its file and its rank (article 3.3).
#[derive(Clone, Copy, Debug)]
pub struct Rook;

impl PieceType for Rook {
    const NAME: &'static str = "rook";
    const LETTER: char = 'r';
    const MOVEMENT: Movement = Movement::ORTHOGONAL;
}
