//! Finds the games that are there again, as when a round's file is given beside the whole event's,
//! or beside its own pairings.

use std::collections::HashMap;

use checkmate_domain::pgn::Score;

use super::doubt::{DoubtKind, Doubts};
use super::players::Game;
use super::report::GameReport;
use crate::duplicates::hash_of;

/// A game is held against so many of the last ones that share each of its keys.
const MOST_COMPARED: usize = 16;

/// `games` with one copy of each.
pub(super) fn without_copies(games: Vec<Game>, doubts: &mut Doubts) -> Vec<Game> {
    let (mut kept, mut places) = (Vec::<Game>::new(), HashMap::<u64, Vec<usize>>::new());
    for game in games {
        let keys = keys(&game);
        let alike = keys.iter().filter_map(|key| places.get(key));
        let mut alike = alike.flat_map(|places| places.iter().rev().take(MOST_COMPARED)).copied();
        let found = alike.find(|&at| kept[at].0 == game.0 && are_one(&kept[at].1, &game.1));
        let place = found.unwrap_or(kept.len());
        keys.into_iter().for_each(|key| places.entry(key).or_default().push(place));
        match kept.get_mut(place) {
            Some((_, earlier)) => merge(earlier, game.1, doubts),
            None => kept.push(game),
        }
    }
    kept
}

/// A copy shares at least one of these with its original. The surest comes first.
fn keys((players, game): &Game) -> Vec<u64> {
    let GameReport { round, moves, stamps, date, .. } = game;
    let keys = [
        Some(hash_of((players, round, moves, stamps, date))),
        (stamps[0] != 0).then(|| hash_of((players, stamps[0]))),
        (!moves.is_empty()).then(|| hash_of((players, moves))),
        round.first().map(|round| hash_of((players, round))),
    ];
    keys.into_iter().flatten().collect()
}

/// Of two reports with the same players and colours.
fn are_one(one: &GameReport, other: &GameReport) -> bool {
    if one.stamps[0] != 0 && one.stamps[0] == other.stamps[0] {
        return true;
    }
    let stamps_agree =
        one.stamps.into_iter().zip(other.stamps).all(|(a, b)| a == b || a == 0 || b == 0);
    let rounds_agree = one.round.iter().zip(&other.round).all(|(a, b)| a == b);
    let dates_agree = one.date.zip(other.date).is_none_or(|(a, b)| a.may_be(b));
    let share_a_round = !one.round.is_empty() && !other.round.is_empty();
    let share_moves = !one.moves.is_empty() && one.moves == other.moves;
    let is_unfinished = [one.score, other.score].contains(&Score::UNKNOWN);
    let one_goes_on = one.moves.iter().zip(&other.moves).all(|(a, b)| a == b);
    let is_same_occasion =
        one.event == other.event && (is_unfinished || dates_agree && one_goes_on);
    stamps_agree
        && rounds_agree
        && (share_moves && (share_a_round || dates_agree) || share_a_round && is_same_occasion)
}

/// The later result stands, with the longer record of moves.
fn merge(earlier: &mut GameReport, later: GameReport, doubts: &mut Doubts) {
    let scores = [earlier.score, later.score];
    let agree = scores[0] == scores[1] || scores.contains(&Score::UNKNOWN);
    doubts.add(if agree { DoubtKind::Duplicate } else { DoubtKind::DuplicateDisagrees }, &later);
    if later.score != Score::UNKNOWN {
        (earlier.score, earlier.results_disagree) = (later.score, later.results_disagree);
    }
    if later.moves.len() > earlier.moves.len() {
        earlier.moves = later.moves;
    }
    if earlier.round.len() < later.round.len() {
        earlier.round = later.round;
    }
}
