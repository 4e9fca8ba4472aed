//! Which games belong to one event.

use std::collections::HashMap;
use std::hash::Hash;

use super::doubt::{DoubtKind, Doubts};
use super::report::GameReport;
use crate::date::Date;
use crate::names::plain;

/// A longer pause parts this year's event from the last one of its name.
const LONGEST_PAUSE_MONTHS: i32 = 6;

/// Which games share a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Those with the same event, section and site, and no long pause between them.
    ByEvent,
    /// All of them.
    AsOne,
}

/// What is known of an event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// Its name, with its section.
    pub name: Option<String>,
    /// Where it was played.
    pub site: Option<String>,
    /// When its first and its last game were played.
    pub dates: Option<(Date, Date)>,
}

impl Event {
    pub(super) fn of(games: &[GameReport]) -> Self {
        let dates = games.iter().filter_map(|game| game.date);
        let first = dates.clone().min_by_key(|date| date.last_day());
        Self {
            name: games.iter().map(name).find(|it| !it.is_empty()),
            site: games.iter().map(|game| game.site.clone()).find(|it| !it.is_empty()),
            dates: first.zip(dates.max()),
        }
    }
}

/// Each event's games in the order of the input, and what is in doubt so far.
pub(super) fn group(games: Vec<GameReport>, grouping: Grouping) -> Vec<(Vec<GameReport>, Doubts)> {
    let names =
        games.iter().map(|game| (grouping == Grouping::ByEvent).then(|| plain(&name(game))));
    let mut all = Vec::new();
    for namesakes in group_by(names.collect(), games) {
        let events = match grouping {
            Grouping::ByEvent => by_site(namesakes).into_iter().flat_map(by_season).collect(),
            Grouping::AsOne => vec![namesakes],
        };
        let mut is_shared = events.len() > 1;
        for games in events {
            let mut doubts = Doubts::default();
            if let Some(name) = Some(name(&games[0])).filter(|it| is_shared && !it.is_empty()) {
                doubts.add(DoubtKind::SharedEventName, name);
                is_shared = false;
            }
            all.push((games, doubts));
        }
    }
    all
}

fn name(game: &GameReport) -> String {
    match (&*game.event, &*game.section) {
        (name, "") | ("", name) => name.to_owned(),
        (event, section) => format!("{event}, {section}"),
    }
}

fn by_site(games: Vec<GameReport>) -> Vec<Vec<GameReport>> {
    let sites = games.iter().map(|game| Some(plain(&game.site)).filter(|it| !it.is_empty()));
    group_by(filled_in(sites.collect()), games)
}

fn by_season(games: Vec<GameReport>) -> Vec<Vec<GameReport>> {
    let month = |Date(year, month, _)| 12 * i32::from(year) + i32::from(month);
    let mut dates = Vec::from_iter(games.iter().filter_map(|game| game.date));
    dates.sort_unstable();
    let (mut openings, mut reached) = (Vec::new(), None);
    for date in dates {
        if reached.is_some_and(|last| month(date.first_day()) - last > LONGEST_PAUSE_MONTHS) {
            openings.push(date);
        }
        reached = reached.max(Some(month(date.last_day())));
    }
    let seasons =
        games.iter().map(|game| game.date.map(|it| openings.partition_point(|&day| day <= it)));
    group_by(filled_in(seasons.collect()), games)
}

/// A game that does not say goes with the last one before it that does, or else with the first.
fn filled_in<T: Clone>(mut values: Vec<Option<T>>) -> Vec<Option<T>> {
    let mut last = values.iter().flatten().next().cloned();
    for value in &mut values {
        match value {
            Some(_) => last.clone_from(value),
            None => value.clone_from(&last),
        }
    }
    values
}

/// The games with equal keys, in the order in which the keys first appear.
fn group_by<K: Eq + Hash>(keys: Vec<K>, games: Vec<GameReport>) -> Vec<Vec<GameReport>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::new());
    for (key, game) in keys.into_iter().zip(games) {
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(game);
    }
    groups
}
