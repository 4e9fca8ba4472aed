use super::{Movement, PieceType};

/// Steps to an adjoining square (article 3.8.1), and may not be left attacked (article 3.9).
#[derive(Clone, Copy, Debug)]
pub struct King;

impl PieceType for King {
    const NAME: &'static str = "king";
    const LETTER: char = 'k';
    const MOVEMENT: Movement = Movement::leap(0, 1).and(Movement::leap(1, 1));
}
