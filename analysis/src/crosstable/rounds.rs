//! Puts an event's games in rounds.

use std::collections::{BTreeMap, HashMap, HashSet};

use checkmate_domain::Color;
use checkmate_domain::pgn::Score;

use super::doubt::{DoubtKind, Doubts};
use super::players::Game;
use super::report::Entrant;
use crate::standings::Pairing;

/// The games as pairings, and whether their rounds are those of their tags. They are if every game has
/// one, and nobody plays twice in it.
pub(super) fn pairings(mut games: Vec<Game>, players: usize) -> (Vec<Pairing>, bool) {
    let mut busy = HashSet::new();
    let has_given_rounds = games.iter().all(|(players, report)| {
        let mut is_free =
            |player| report.round.first().is_some_and(|&it| busy.insert((player, it)));
        is_free(players.white) && is_free(players.black)
    });
    if games.iter().all(|(_, report)| !report.round.is_empty()) {
        games.sort_by(|(_, one), (_, other)| one.round.cmp(&other.round));
    } else if games.iter().all(|(_, report)| report.date.is_some()) {
        games.sort_by_key(|(_, report)| report.date);
    }
    let mut last_rounds = vec![0; players];
    let pair = |(players, report): Game| {
        let round = match has_given_rounds {
            true => report.round[0],
            false => 1 + last_rounds[players.white].max(last_rounds[players.black]),
        };
        (last_rounds[players.white], last_rounds[players.black]) = (round, round);
        Pairing { round, players, score: report.score }
    };
    (games.into_iter().map(pair).collect(), has_given_rounds)
}

/// Doubts each game whose result is unclear, or that its round has no room for.
pub(super) fn doubt_games(games: &[Game], players: &[Entrant], doubts: &mut Doubts) {
    let (mut slots, mut opponents, mut clashes) = (HashSet::new(), HashMap::new(), BTreeMap::new());
    for (numbers, report) in games {
        if let Some(&round) = report.round.first() {
            if !slots.insert((numbers, &report.round)) {
                doubts.add(DoubtKind::SecondGameInRound, report);
            }
            for side in Color::ALL {
                if *opponents.entry((numbers[side], round)).or_insert(numbers[!side])
                    != numbers[!side]
                {
                    clashes.entry(numbers[side]).or_insert(round);
                }
            }
        }
        match (report.score, &*report.unread_result) {
            (Score::UNKNOWN, "") => doubts.add(DoubtKind::Unfinished, report),
            (Score::UNKNOWN, text) => {
                doubts.add(DoubtKind::UnreadResult, format_args!("{text:?} of {report}"))
            }
            _ if report.results_disagree => doubts.add(DoubtKind::ResultsDisagree, report),
            _ => {}
        }
    }
    // Where most players have several opponents in a round, its number is that of a whole cycle.
    if 2 * clashes.len() < players.len() {
        for (player, round) in clashes {
            let case = format_args!("{} in round {round}", players[player].name);
            doubts.add(DoubtKind::TwoOpponents, case);
        }
    }
}
