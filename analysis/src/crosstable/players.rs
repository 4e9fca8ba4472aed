//! Which names in an event's games are of one player.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use checkmate_domain::{ByColor, Color};

use super::doubt::{DoubtKind, Doubts};
use super::report::{Entrant, GameReport};
use crate::names::{Name, plain, words};
use crate::standings::Standing;

/// In a larger field namesakes are usual, and there are too many pairs to compare.
const MOST_COMPARED: usize = 100;

/// A game, with its players' numbers.
pub(super) type Game = (ByColor<usize>, GameReport);

/// The players, the highest rating first, and the games that two of them played.
pub(super) fn identify(
    mut reports: Vec<GameReport>,
    doubts: &mut Doubts,
) -> (Vec<Entrant>, Vec<Game>) {
    reports.retain(|report| {
        let ByColor { white, black } = &report.players;
        let is_game = [white, black].iter().all(|it| !matches!(&*plain(&it.name), "" | "bye"))
            && (white.name != black.name || have_different_ids(white, black));
        if !is_game {
            doubts.add(DoubtKind::NoOpponent, report);
        }
        is_game
    });
    let mut field = Field::new(&reports);
    let numbers = Vec::from_iter(
        reports.iter().map(|report| ByColor::from_fn(|side| field.number(&report.players[side]))),
    );

    let mut seeded = Vec::from_iter(field.players.into_iter().enumerate());
    seeded.sort_by_cached_key(|(_, player)| (Reverse(player.rating), plain(&player.name)));
    let mut seeds = vec![0; seeded.len()];
    seeded.iter().enumerate().for_each(|(seed, &(number, _))| seeds[number] = seed);
    let games = numbers.into_iter().map(|numbers| numbers.map(|it| seeds[it])).zip(reports);
    let mut games = Vec::from_iter(games);
    games.retain(|(players, report)| {
        if players.white == players.black {
            doubts.add(DoubtKind::NoOpponent, report);
        }
        players.white != players.black
    });
    (seeded.into_iter().map(|(_, player)| player).collect(), games)
}

fn have_different_ids(one: &Entrant, other: &Entrant) -> bool {
    one.fide_id.zip(other.fide_id).is_some_and(|(one, other)| one != other)
}

/// The players so far. A FIDE id decides, and otherwise the words of a name in any order.
#[derive(Default)]
struct Field {
    players: Vec<Entrant>,
    by_id: HashMap<u32, usize>,
    by_name: HashMap<Vec<String>, usize>,
    /// The words of names that played each other, as `Li Wei` and `Wei Li` may. Only their exact
    /// spelling tells those apart.
    rivals: HashSet<Vec<String>>,
}

impl Field {
    fn new(reports: &[GameReport]) -> Self {
        let rivals = reports.iter().filter_map(|report| {
            let [white, black] = Color::ALL.map(|side| sorted_words(&report.players[side].name));
            (white == black).then_some(white)
        });
        let mut field = Self { rivals: rivals.collect(), ..Self::default() };
        // Those with an id come first, so that no name has a line of its own before its id is known.
        let players = reports.iter().flat_map(|it| [&it.players.white, &it.players.black]);
        players.filter(|it| it.fide_id.is_some()).for_each(|it| _ = field.number(it));
        field
    }

    fn number(&mut self, player: &Entrant) -> usize {
        let name = match sorted_words(&player.name) {
            words if self.rivals.contains(&words) => vec![player.name.clone()],
            words => words,
        };
        let next = self.players.len();
        let by_id = player.fide_id.map(|id| *self.by_id.entry(id).or_insert(next));
        let by_name = *self.by_name.entry(name).or_insert(by_id.unwrap_or(next));
        let number = by_id.unwrap_or(by_name);
        match self.players.get_mut(number) {
            Some(known) => known.complete(player),
            None => self.players.push(player.clone()),
        }
        number
    }
}

fn sorted_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.sort_unstable();
    words
}

/// Doubts each two players with like names who never met, and never played in the same round.
pub(super) fn doubt_namesakes(
    players: &[Entrant],
    standings: &[Standing],
    has_given_rounds: bool,
    doubts: &mut Doubts,
) {
    if players.len() > MOST_COMPARED {
        return;
    }
    for (place, one) in standings.iter().enumerate() {
        let met = BTreeSet::from_iter(one.encounters.iter().map(|it| it.opponent));
        let rounds = BTreeSet::from_iter(one.encounters.iter().map(|it| it.round));
        for other in standings[place + 1..].iter().filter(|it| !met.contains(&it.player)) {
            let [first, second] = [one, other].map(|line| &players[line.player]);
            let played_at_once =
                || has_given_rounds && other.encounters.iter().any(|it| rounds.contains(&it.round));
            if are_alike(first, second) && !played_at_once() {
                let names = format_args!("{} and {}", first.name, second.name);
                doubts.add(DoubtKind::SimilarNames, names);
            }
        }
    }
}

/// Whether one name is short for the other, or differs from it by a slip of the keyboard.
fn are_alike(one: &Entrant, other: &Entrant) -> bool {
    let [first, second] = [one, other].map(|it| sorted_words(&it.name));
    // `Engine 1` and `Engine 2` are two.
    let has_number = first.iter().chain(&second).any(|word| word.contains(char::is_numeric));
    let holds = |whole: &Entrant, part: &Entrant| Name::new(&part.name).is_in(&whole.name);
    let is_short = || {
        first.iter().any(|word| second.contains(word)) && (holds(one, other) || holds(other, one))
    };
    let is_slip = || {
        let [first, second] = [&first, &second].map(|words| words.concat());
        strsim::osa_distance(&first, &second) <= (first.chars().count() / 5).min(2)
    };
    !have_different_ids(one, other) && !has_number && (is_short() || is_slip())
}
