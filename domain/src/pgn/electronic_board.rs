//! An electronic board learns the result from where the kings are put: both on the light squares of
//! the centre if White has won, on the dark ones if Black has, and one on each for a draw. Where that
//! is a legal move, the board records it.

use super::GameResult;
use super::variant_tag::has_pawns_at_home;
use crate::variants::{Chess960, Standard};
use crate::{AnyGame, Color, Move, PlacedPiece, Role, Square};

impl GameResult {
    /// Whether a king is put on `square` to tell an electronic board this result.
    pub fn is_signalled_on(self, square: Square) -> bool {
        let (light, dark) = ([Square::E4, Square::D5], [Square::D4, Square::E5]);
        match self {
            Self::Win(winner) => winner.choose(light, dark).contains(&square),
            Self::Draw => light.contains(&square) || dark.contains(&square),
            Self::Unknown => false,
        }
    }
}

/// The last move of `game`, if it is more likely the signal for `result` than a move.
pub(super) fn false_last_move(game: &dyn AnyGame, result: GameResult) -> Option<Move> {
    let last = match game.downcast::<Standard>() {
        Some(game) => game.moves().next_back(),
        None => game.downcast::<Chess960>()?.moves().next_back(),
    }?;
    let is_signal =
        last.role() == Role::KING && result.is_signalled_on(last.to()) && last.captured().is_none();
    (is_signal && is_unlikely_end(game, result)).then_some(last)
}

#[cold]
fn is_unlikely_end(game: &dyn AnyGame, result: GameResult) -> bool {
    if game.status().is_over() || !game.claimable_draws().is_empty() {
        return false;
    }
    match result {
        // A player resigns in place of a move, and not after one.
        GameResult::Win(winner) if winner == game.turn() => true,
        // Many an ending is won by such a move, but no middle game.
        GameResult::Win(_) => officers(game, game.turn()) >= 4,
        // A study may well end so.
        _ => has_pawns_at_home(&game.start_fen()),
    }
}

fn officers(game: &dyn AnyGame, side: Color) -> usize {
    let is_officer =
        |it: &&PlacedPiece| it.color == side && ![Role::KING, Role::PAWN].contains(&it.role);
    game.pieces().iter().filter(is_officer).count()
}
