use super::{Bishop, Movement, PieceType, Rook};

/// Slides along its file, its rank and its diagonals (article 3.4).
#[derive(Clone, Copy, Debug)]
pub struct Queen;

impl PieceType for Queen {
    const NAME: &'static str = "queen";
    const LETTER: char = 'q';
    const MOVEMENT: Movement = Rook::MOVEMENT.and(Bishop::MOVEMENT);
}
