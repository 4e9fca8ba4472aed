//! Works out the weights of `analysis/src/mending/sense`: those by which the moves that were played
//! are the likeliest among the legal ones.

use checkmate_analysis::mending::sense::{Scene, TRAITS};
use checkmate_domain::{AnyGame, Bitboard, Game};

use crate::slips::Played;

const PASSES: usize = 12;
const STEP: f64 = 0.3;
/// Holds a trait that is seldom seen near 0, as this many contrary moves would.
const CAUTION: f64 = 6.0;

/// The traits of each legal move of a position, that of the move played first.
type Choice = Vec<Vec<u16>>;

/// The text of `weights.rs`.
pub fn weights(games: &[Played]) -> String {
    let mut choices = Vec::from_iter(games.iter().flat_map(choices));
    let (mut weights, mut squares) = ([0f64; TRAITS], [1f64; TRAITS]);
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..PASSES {
        rng.shuffle(&mut choices);
        let mut loss = 0.0;
        for batch in choices.chunks(64) {
            let mut slopes =
                weights.map(|it| CAUTION * it * batch.len() as f64 / choices.len() as f64);
            loss +=
                batch.iter().map(|choice| add_slopes(choice, &weights, &mut slopes)).sum::<f64>();
            for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(slopes) {
                *square += slope * slope;
                *weight -= STEP * slope / square.sqrt();
            }
        }
        eprintln!("a move costs {:.1}", 10.0 * loss / choices.len() as f64);
    }
    let costs = weights.map(|weight| (10.0 * weight).round() as i8);
    format!(
        "//! Written by `checkmate-bench-mending --fit`, from {} moves.\n\n\
         pub(super) static WEIGHTS: [i8; super::TRAITS] = {costs:?};\n",
        choices.len()
    )
}

fn choices(game: &Played) -> Vec<Choice> {
    let mut line = <Game>::default().search_line();
    let choice = |(ply, &played): (usize, _)| {
        let scene = Scene::new(&*line, &game.moves[..ply]);
        let mut moves = line.moves_between(Bitboard::ALL, Bitboard::ALL);
        moves.sort_by_key(|&m| m != played);
        line.push(played);
        moves.into_iter().map(|m| scene.traits(m).map(|it| it as u16).into()).collect()
    };
    game.moves.iter().enumerate().map(choice).collect()
}

/// Adds how each weight changes the cost of `choice`, and gives that cost.
fn add_slopes(choice: &Choice, weights: &[f64], slopes: &mut [f64]) -> f64 {
    let odds =
        |traits: &Vec<u16>| traits.iter().map(|&it| weights[usize::from(it)]).sum::<f64>().exp();
    let odds = Vec::from_iter(choice.iter().map(odds));
    let all: f64 = odds.iter().sum();
    for (place, (traits, odds)) in choice.iter().zip(&odds).enumerate() {
        let slope = odds / all - f64::from(place == 0);
        traits.iter().for_each(|&it| slopes[usize::from(it)] += slope);
    }
    (all / odds[0]).ln()
}
