//! An event's games: each once, and in a round.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use checkmate_domain::pgn::Score;

use super::doubt::{DoubtKind, Doubts};
use super::players::Game;
use crate::standings::Pairing;

/// `games` without those that are there again, as when a round's file is given beside the whole
/// event's, or beside an earlier state of itself.
pub(super) fn without_copies(games: Vec<Game>, doubts: &mut Doubts) -> Vec<Game> {
    let (mut kept, mut places) = (Vec::<Game>::new(), HashMap::new());
    let finished = games.iter().filter(|(_, report)| report.score != Score::UNKNOWN);
    let finished = HashSet::<_>::from_iter(finished.filter_map(slot));
    for game in games {
        let (players, report) = &game;
        if report.score == Score::UNKNOWN && slot(&game).is_some_and(|it| finished.contains(&it)) {
            doubts.add(DoubtKind::Duplicate, report);
            continue;
        }
        // With neither a round nor moves, nothing shows that two results are of one game.
        let nothing_shows = report.round.is_none() && report.moves.is_none();
        let occasion = report.round.ok_or((report.date, report.stamp));
        let moves =
            report.moves.filter(|_| report.round.is_none() || report.score != Score::UNKNOWN);
        match places.entry((*players, occasion, moves)) {
            Entry::Occupied(place) if !nothing_shows => {
                let earlier: &mut Game = &mut kept[*place.get()];
                match [earlier.1.score, report.score] {
                    [_, Score::UNKNOWN] => doubts.add(DoubtKind::Duplicate, report),
                    [first, last] => {
                        let agree = first == last || first == Score::UNKNOWN;
                        doubts.add(
                            if agree {
                                DoubtKind::Duplicate
                            } else {
                                DoubtKind::DuplicateDisagrees
                            },
                            report,
                        );
                        *earlier = game;
                    }
                }
            }
            place => {
                place.or_insert(kept.len());
                kept.push(game);
            }
        }
    }
    kept
}

/// The place in the schedule that a game fills, if it says.
fn slot((players, report): &Game) -> Option<impl Eq + std::hash::Hash + use<>> {
    Some((*players, report.round?))
}

/// The games as pairings, and whether their rounds are those of their tags. They are if every game has
/// one, and nobody plays twice in it.
pub(super) fn pairings(
    mut games: Vec<Game>,
    players: usize,
    doubts: &mut Doubts,
) -> (Vec<Pairing>, bool) {
    let (mut slots, mut busy, mut has_given_rounds) = (HashSet::new(), HashSet::new(), true);
    for game @ (players, report) in &games {
        let mut is_free =
            |player| report.round.is_some_and(|(round, _)| busy.insert((player, round)));
        has_given_rounds = has_given_rounds && is_free(players.white) && is_free(players.black);
        let cases = [
            (DoubtKind::SecondGameInRound, slot(game).is_some_and(|it| !slots.insert(it))),
            (DoubtKind::ResultsDisagree, report.results_disagree),
            (DoubtKind::Unfinished, report.score == Score::UNKNOWN),
        ];
        cases.into_iter().filter(|case| case.1).for_each(|(kind, _)| doubts.add(kind, report));
    }
    if games.iter().all(|(_, report)| report.round.is_some()) {
        games.sort_by_key(|(_, report)| report.round);
    } else if games.iter().all(|(_, report)| report.date.is_some()) {
        games.sort_by_key(|(_, report)| report.date);
    }
    let mut last_rounds = vec![0; players];
    let pair = |(players, report): Game| {
        let next = || 1 + last_rounds[players.white].max(last_rounds[players.black]);
        let round = report.round.filter(|_| has_given_rounds).map_or_else(next, |(round, _)| round);
        (last_rounds[players.white], last_rounds[players.black]) = (round, round);
        Pairing { round, players, score: report.score }
    };
    (games.into_iter().map(pair).collect(), has_given_rounds)
}
