use super::{Movement, PieceType};

/// Slides along its diagonals (article 3.2).
#[derive(Clone, Copy, Debug)]
pub struct Bishop;

impl PieceType for Bishop {
    const NAME: &'static str = "bishop";
    const LETTER: char = 'b';
    const MOVEMENT: Movement = Movement::DIAGONAL;
}
