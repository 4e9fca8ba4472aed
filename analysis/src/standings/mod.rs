//! Points, tie-breaks and places, by FIDE's rules for a round robin (Handbook C.07).
//!
//! ```
//! use checkmate_analysis::standings::{Pairing, Tiebreaks, standings};
//! use checkmate_domain::pgn::{GameResult, Score};
//! use checkmate_domain::{ByColor, Color};
//!
//! let score = Score::Usual(GameResult::Win(Color::Black));
//! let game = Pairing { round: 1, players: ByColor { white: 0, black: 1 }, score };
//! let first = &standings(2, &[game], &Tiebreaks::default())[0];
//! assert_eq!((first.player, first.points.to_string()), (1, "1".to_owned()));
//! ```

mod direct_encounter;
mod line;
mod points;
mod tiebreak;

use std::cmp::Reverse;

use checkmate_domain::Color;

pub use self::line::{Encounter, Pairing, Standing};
pub use self::points::Points;
pub use self::tiebreak::{BadTiebreak, Tiebreak, Tiebreaks};

/// A line for each of so many `players`, the first place first. Those who share a place stay in the
/// order of their numbers.
///
/// # Panics
///
/// If a pairing has a number that is no player's.
pub fn standings(players: usize, pairings: &[Pairing], tiebreaks: &Tiebreaks) -> Vec<Standing> {
    let mut lines = Vec::from_iter((0..players).map(Standing::new));
    for pairing in pairings {
        for side in Color::ALL {
            lines[pairing.players[side]].add(pairing.encounter_of(side));
        }
    }
    weigh_opponents(&mut lines);

    let mut groups = split(Vec::from_iter(0..players), |player| lines[player].points);
    for &tiebreak in tiebreaks.in_order() {
        let split_further = |tied: Vec<usize>| match tiebreak {
            Tiebreak::DirectEncounter => direct_encounter::split(tied, &mut lines),
            _ => split(tied, |player| lines[player].tiebreak(tiebreak)),
        };
        groups = groups.into_iter().flat_map(split_further).collect();
    }
    for (place, player) in places(&groups) {
        lines[player].rank = place;
    }
    lines.sort_by_key(|line| line.rank);
    lines
}

/// Works out the tie-breaks that need everybody's points. A forfeit counts as a game (article 15.2).
fn weigh_opponents(lines: &mut [Standing]) {
    let scores = Vec::from_iter(lines.iter().map(|line| line.points));
    // A rest is no game, and so does not raise the greatest possible score.
    let most_games = lines.iter().map(|line| line.games).max().unwrap_or(0);
    let half_of_most = Points::from_halves(most_games);
    for line in lines {
        line.encounters.sort_by_key(|encounter| encounter.round);
        for encounter in &line.encounters {
            let (own, opponents) =
                (encounter.points().unwrap_or_default(), scores[encounter.opponent]);
            line.sonneborn_berger += own.times(opponents);
            if opponents >= half_of_most {
                line.koya += own;
            }
        }
    }
}

/// `players` in groups of equal `value`, the highest first.
fn split<V: Ord>(mut players: Vec<usize>, value: impl Fn(usize) -> V) -> Vec<Vec<usize>> {
    players.sort_by_key(|&player| Reverse(value(player)));
    players.chunk_by(|&one, &other| value(one) == value(other)).map(Vec::from).collect()
}

/// Each player of `groups` with a place, counted from 1. A group shares the best of its places.
fn places(groups: &[Vec<usize>]) -> impl Iterator<Item = (usize, usize)> {
    let mut next = 1;
    groups.iter().flat_map(move |group| {
        let place = next;
        next += group.len();
        group.iter().map(move |&player| (place, player))
    })
}
