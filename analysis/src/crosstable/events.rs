//! Which games belong to one event.

use std::collections::HashMap;
use std::hash::Hash;

use super::doubt::{DoubtKind, Doubts};
use super::report::GameReport;
use crate::date::Date;
use crate::names::plain;

/// A longer pause parts this year's event from the last one of its name.
const LONGEST_PAUSE_DAYS: i32 = 183;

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
            name: games.iter().map(|game| game.event.clone()).find(|it| !it.is_empty()),
            site: games.iter().map(|game| game.site.clone()).find(|it| !it.is_empty()),
            dates: first.zip(dates.max()),
        }
    }
}

/// Each event's games in the order of the input, and what is in doubt so far.
pub(super) fn group(games: Vec<GameReport>, grouping: Grouping) -> Vec<(Vec<GameReport>, Doubts)> {
    if grouping == Grouping::AsOne && !games.is_empty() {
        return vec![(games, Doubts::default())];
    }
    let mut all = Vec::new();
    for namesakes in group_by(games.iter().map(|game| plain(&game.event)).collect(), games) {
        let events = (by_site(namesakes).into_iter())
            .flat_map(|games| by_season(games, |game| game.event_date))
            .flat_map(|games| by_season(games, |game| game.date));
        let mut events = Vec::from_iter(events.map(|games| (games, Doubts::default())));
        if let [(first, doubts), _, ..] = &mut events[..]
            && !first[0].event.is_empty()
        {
            doubts.add(DoubtKind::SharedEventName, &first[0].event);
        }
        all.extend(events);
    }
    all
}

fn by_site(games: Vec<GameReport>) -> Vec<Vec<GameReport>> {
    let sites = games.iter().map(|game| Some(plain(&game.site)).filter(|it| !it.is_empty()));
    group_by(filled_in(sites.collect()), games)
}

/// Cuts at each long pause between the days that `date_of` gives.
fn by_season(
    games: Vec<GameReport>,
    date_of: fn(&GameReport) -> Option<Date>,
) -> Vec<Vec<GameReport>> {
    let about_days =
        |Date(year, month, day)| 365 * i32::from(year) + 61 * i32::from(month) / 2 + i32::from(day);
    let mut dates = Vec::from_iter(games.iter().filter_map(date_of));
    dates.sort_unstable();
    let is_pause = |earlier: Date, later: Date| match (earlier, later) {
        (Date(one, 0, _), Date(other, 0, _)) => one != other,
        _ => about_days(later.first_day()) - about_days(earlier.last_day()) > LONGEST_PAUSE_DAYS,
    };
    let openings = dates.windows(2).filter(|pair| is_pause(pair[0], pair[1]));
    let openings = Vec::from_iter(openings.map(|pair| pair[1]));
    let season = |date| openings.partition_point(|&opening| opening <= date);
    let seasons = games.iter().map(|game| date_of(game).map(season));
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
