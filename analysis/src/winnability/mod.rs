//! Quick looks at whether a side can still mate (articles 5.1.2, 5.2.2 and 6.9). They settle the
//! ordinary positions, so that a full search is left with the hard ones.

mod open_play;

use checkmate_domain::{Color, Move, Position, Role};

pub use self::open_play::is_wide_open;

/// How many moves [`has_easy_helpmate`] plays in all, and how many before it starts afresh.
const MOST_PLIES: usize = 20_000;
const PLIES_A_GAME: usize = 200;

/// Whether a fixed amount of aimless play comes upon a mate by `winner`. True is a proof, and false
/// proves nothing. A position always gets the same answer.
pub fn has_easy_helpmate(start: &Position, winner: Color) -> bool {
    let (mut position, mut plies) = (*start, 0);
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..MOST_PLIES {
        let mut moves = position.legal_moves();
        let mates = |m: &Move| position.play(*m).is_checkmate();
        if position.turn() == winner && moves.iter().any(mates) {
            return true;
        }
        // Each side does what it can to give the winner the pieces for a mate.
        let helps = |m: &Move| match position.turn() == winner {
            true => m.promotion().is_none_or(|role| role == Role::QUEEN),
            false => m.captured().is_none(),
        };
        if moves.iter().any(helps) {
            moves.retain(helps);
        }
        (position, plies) = match random.choice(moves) {
            Some(m) if plies < PLIES_A_GAME => (position.play(m), plies + 1),
            _ => (*start, 0),
        };
    }
    false
}
