use super::{Movement, PieceType};

/// Leaps to the nearest squares off its file, rank and diagonals (article 3.6).
#[derive(Clone, Copy, Debug)]
pub struct Knight;

impl PieceType for Knight {
    const NAME: &'static str = "knight";
    const LETTER: char = 'n';
    const MOVEMENT: Movement = Movement::leap(1, 2);
}
