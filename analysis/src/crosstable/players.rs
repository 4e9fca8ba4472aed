//! Which names in an event's games are of one player.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use checkmate_domain::{ByColor, Color};

use super::doubt::{DoubtKind, Doubts};
use super::report::{Entrant, GameReport};
use crate::names::{bare, plain};

/// What pairing programs put in the place of an opponent who is not there.
const BYES: [&str; 7] =
    ["bye", "fullpointbye", "halfpointbye", "zeropointbye", "spielfrei", "freilos", "exempt"];

/// A game, with its players' numbers.
pub(super) type Game = (ByColor<usize>, GameReport);

/// The players, the highest rating first, and the games that two of them played.
pub(super) fn identify(
    mut reports: Vec<GameReport>,
    doubts: &mut Doubts,
) -> (Vec<Entrant>, Vec<Game>) {
    let is_somebody = |it: &Entrant| !it.name.is_empty() && !BYES.contains(&&*bare(&it.name));
    let is_no_game = |GameReport { players, .. }: &mut GameReport| {
        !is_somebody(&players.white) || !is_somebody(&players.black)
    };
    reports.extract_if(.., is_no_game).for_each(|it| doubts.add(DoubtKind::NoOpponent, it));
    forget_shared_ids(&mut reports);

    let mut field = Field::new(&reports);
    let mut games = Vec::new();
    for report in reports {
        match ByColor::from_fn(|side| field.number(&report.players[side], doubts)) {
            ByColor { white, black } if white == black => doubts.add(DoubtKind::NoOpponent, report),
            numbers => games.push((numbers, report)),
        }
    }
    let playing = HashSet::<_>::from_iter(games.iter().flat_map(|(it, _)| [it.white, it.black]));
    let mut seeds = vec![0; field.players.len()];
    let numbered = field.players.into_iter().enumerate();
    let mut seeded = Vec::from_iter(numbered.filter(|(number, _)| playing.contains(number)));
    seeded.sort_by_cached_key(|(_, player)| (Reverse(player.rating), plain(&player.name)));
    seeded.iter().enumerate().for_each(|(seed, &(number, _))| seeds[number] = seed);
    games.iter_mut().for_each(|(numbers, _)| *numbers = numbers.map(|it| seeds[it]));
    (seeded.into_iter().map(|(_, player)| player).collect(), games)
}

/// An id that several people have is a placeholder.
fn forget_shared_ids(reports: &mut [GameReport]) {
    let shared = shared(reports, |player| player.fide_id, |player| key(&player.name));
    for ByColor { white, black } in reports.iter_mut().map(|it| &mut it.players) {
        [white, black].into_iter().for_each(|it| _ = it.fide_id.take_if(|id| shared.contains(id)));
    }
}

/// The keys that cannot be one person's, because two `spelling`s with such a key played each other, or
/// played different opponents in one round.
fn shared<K: Clone + Eq + Hash, S: Eq>(
    reports: &[GameReport],
    key_of: impl Fn(&Entrant) -> Option<K>,
    spelling: impl Fn(&Entrant) -> S,
) -> HashSet<K> {
    let (mut shared, mut seats) = (HashSet::new(), HashMap::new());
    for (GameReport { players, round, .. }, side) in
        reports.iter().flat_map(|it| Color::ALL.map(|side| (it, side)))
    {
        let (own, opponent) = (&players[side], &players[!side]);
        let Some(key) = key_of(own) else { continue };
        let seat = round
            .first()
            .map(|round| *seats.entry((key.clone(), round)).or_insert((own, opponent)));
        let is_elsewhere = seat.is_some_and(|(first, their_opponent)| {
            first.name != own.name
                && spelling(first) != spelling(own)
                && !are_same(opponent, their_opponent)
        });
        if is_elsewhere
            || key_of(opponent).as_ref() == Some(&key) && spelling(own) != spelling(opponent)
        {
            shared.insert(key);
        }
    }
    shared
}

fn are_same(one: &Entrant, other: &Entrant) -> bool {
    key(&one.name) == key(&other.name) || one.fide_id.is_some() && one.fide_id == other.fide_id
}

/// A person's words may stand in any order. In the name of an engine or an account, every sign counts.
fn key(name: &str) -> String {
    let name = plain(name);
    if name.contains(|it: char| it.is_ascii() && !it.is_ascii_alphabetic() && !" ,.'-".contains(it))
    {
        return name;
    }
    let mut words = Vec::from_iter(name.split([' ', ',', '.']).filter(|word| !word.is_empty()));
    words.sort_unstable();
    words.join(" ")
}

/// The players so far. A FIDE id decides, and otherwise the name.
#[derive(Default)]
struct Field {
    players: Vec<Entrant>,
    by_id: HashMap<u32, usize>,
    /// The player of each name. One that comes with several ids has none.
    by_name: HashMap<String, Option<usize>>,
    /// Those with an id, for whom a rating has to do where a game leaves it out.
    by_rating: HashMap<(String, Option<u16>), Option<usize>>,
    /// The keys of names that only their exact spelling tells apart, as `Li Wei` and `Wei Li` may be.
    shared: HashSet<String>,
}

impl Field {
    fn new(reports: &[GameReport]) -> Self {
        let shared =
            shared(reports, |player| Some(key(&player.name)), |player| player.name.clone());
        let mut field = Self { shared, ..Self::default() };
        // Those with an id come first, so that no name has a line of its own before its id is known.
        for player in reports.iter().flat_map(|it| [&it.players.white, &it.players.black]) {
            let Some(id) = player.fide_id else { continue };
            let (name, number) =
                (field.key(player), *field.by_id.entry(id).or_insert(field.players.len()));
            let unless_another = |known: &mut Option<usize>| _ = known.take_if(|it| *it != number);
            field
                .by_rating
                .entry((name.clone(), player.rating))
                .and_modify(unless_another)
                .or_insert(Some(number));
            field.by_name.entry(name).and_modify(unless_another).or_insert(Some(number));
            field.note(number, player);
        }
        field
    }

    fn number(&mut self, player: &Entrant, doubts: &mut Doubts) -> usize {
        if let Some(id) = player.fide_id {
            return self.by_id[&id];
        }
        let (name, next) = (self.key(player), self.players.len());
        let number = self.by_name.entry(name.clone()).or_insert(Some(next)).unwrap_or_else(|| {
            let by_rating = self.by_rating.entry((name, player.rating)).or_default();
            *by_rating.get_or_insert_with(|| {
                doubts.add(DoubtKind::Namesakes, &player.name);
                next
            })
        });
        self.note(number, player);
        number
    }

    fn key(&self, player: &Entrant) -> String {
        Some(key(&player.name))
            .filter(|it| !self.shared.contains(it))
            .unwrap_or_else(|| player.name.clone())
    }

    fn note(&mut self, number: usize, player: &Entrant) {
        match self.players.get_mut(number) {
            Some(known) => known.complete(player),
            None => self.players.push(player.clone()),
        }
    }
}
