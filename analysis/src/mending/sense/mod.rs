//! How likely a player is to choose a move. Where two repairs are as like the writing, the wrong one
//! tends to have an aimless move, or to leave a piece hanging with neither player noticing.
//!
//! Each move has some [traits](Scene::traits), and each trait a weight. A move's chance among the legal ones grows
//! with the sum of its weights. `checkmate-bench-mending --fit` works the weights out from games.

mod traits;
mod weights;

use checkmate_domain::{Bitboard, Move, SearchLine};

pub use self::traits::{Scene, TRAITS};
use self::weights::WEIGHTS;
use super::slip::{Cost, chance};

/// What the choice of a move costs on average.
pub(super) const USUAL: Cost = 24;
/// Anybody may overlook anything, once.
const MOST: Cost = 75;

/// What it costs that `m` is chosen in the position of `line`, after the moves `earlier`.
pub(super) fn oddness(line: &dyn SearchLine, m: Move, earlier: &[Move]) -> Cost {
    let scene = Scene::new(line, earlier);
    let weight =
        |m: Move| scene.traits(m).into_iter().map(|it| i32::from(WEIGHTS[it])).sum::<i32>();
    let weights =
        Vec::from_iter(line.moves_between(Bitboard::ALL, Bitboard::ALL).into_iter().map(weight));
    let best = weights.iter().copied().max().unwrap_or(0);
    let all: u64 = weights.iter().map(|weight| u64::from(chance(best.abs_diff(*weight)))).sum();
    // The cost of the best move, at which its share of them all is 1.
    let of_best =
        (0..MOST).find(|&cost| all * u64::from(chance(cost)) <= u64::from(chance(0)).pow(2));
    (of_best.unwrap_or(MOST) + best.abs_diff(weight(m))).min(MOST)
}
