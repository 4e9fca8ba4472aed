use crate::detector::Board;
use crate::patterns::Pattern;
use crate::variants::{Chess960, Standard};
use crate::{AnyGame, PlacedPiece, Setup};

/// How a game was mated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mate {
    /// The pieces that attack the mated king.
    pub attackers: Vec<PlacedPiece>,
    /// The mate's names.
    pub patterns: Vec<Pattern>,
}

impl Mate {
    /// The mate that `game` ends in. Only those of standard chess and Chess960 are described.
    pub fn of(game: &dyn AnyGame) -> Option<Self> {
        let setup = match (game.downcast::<Standard>(), game.downcast::<Chess960>()) {
            (Some(game), _) => (*game.position()).into(),
            // The rules differ only in castling, which is no answer to a check.
            (_, Some(game)) => Setup::from_fen(&game.position().to_string()).ok()?,
            _ => return None,
        };
        let board = Board::judge(setup).ok().filter(|board| board.status().winner().is_some())?;
        Some(Self { attackers: board.attackers().collect(), patterns: Pattern::of(&board) })
    }
}
