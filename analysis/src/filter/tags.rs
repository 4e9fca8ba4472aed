//! The conditions that a game's tags decide.

use std::ops::RangeInclusive;

use checkmate_domain::Color;
use checkmate_domain::pgn::Tag;

use super::dates::Dates;
use super::passes;
use super::text::ends;
use crate::date::Date;
use crate::names::{Name, plain};
use crate::tags::{rating, value};

#[derive(Clone, Debug, Default)]
pub(super) struct TagFilter {
    pub players: Vec<Name>,
    pub sides: [Vec<Name>; 2],
    pub missed_by: Vec<Name>,
    pub has_exact_names: bool,
    pub tags: Vec<TagValue>,
    pub dates: Vec<Dates>,
    pub ratings: Vec<RangeInclusive<u32>>,
}

/// The sides of a game whose names match a filter's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Players {
    by_player: [bool; 2],
    by_side: [bool; 2],
    by_miss: [bool; 2],
}

impl Players {
    /// Those that any name matches.
    pub fn named(self) -> impl Iterator<Item = Color> {
        let all = [self.by_player, self.by_side, self.by_miss];
        Color::ALL.into_iter().filter(move |side| all.iter().any(|it| it[side.index()]))
    }

    /// Those whose missed mates are wanted, which is both unless the filter says whose.
    pub fn whose_misses(self) -> impl Iterator<Item = Color> {
        let is_anyone = self.by_miss == [false; 2];
        Color::ALL.into_iter().filter(move |side| is_anyone || self.by_miss[side.index()])
    }

    /// The sides that may have the first army of a material: the chosen player's, or else either.
    pub(super) fn first_armies(self) -> [bool; 2] {
        let [white, black] = self.by_side;
        let chosen = [self.by_player, self.by_miss, [white, black && !white]];
        chosen.into_iter().find(|sides| *sides != [false; 2]).unwrap_or([true; 2])
    }
}

impl TagFilter {
    pub fn has_names(&self) -> bool {
        let [white, black] = &self.sides;
        [&self.players, white, black, &self.missed_by].iter().any(|names| !names.is_empty())
    }

    pub fn test(&self, tags: &[Tag<'_>]) -> Option<Players> {
        let is_rated = |wanted: &RangeInclusive<u32>| {
            Color::ALL
                .into_iter()
                .all(|side| rating(tags, side).is_some_and(|it| wanted.contains(&it)))
        };
        let has_tag = |wanted: &TagValue| {
            let mut alike =
                self.tags.iter().filter(|it| it.name.eq_ignore_ascii_case(&wanted.name));
            value(tags, &wanted.name).is_some_and(|value| alike.any(|it| it.is_in(value)))
        };
        let is_wanted =
            passes(&self.dates, |dates| Date::of(tags).is_some_and(|it| dates.contain(it)))
                && passes(&self.ratings, is_rated)
                && self.tags.iter().all(has_tag);
        is_wanted.then(|| self.players_of(tags))?
    }

    fn players_of(&self, tags: &[Tag<'_>]) -> Option<Players> {
        let is_among = |names: &[Name], side: Color| {
            let fits = if self.has_exact_names { Name::is } else { Name::is_in };
            !names.is_empty()
                && value(tags, side.choose("White", "Black"))
                    .is_some_and(|written| names.iter().any(|name| fits(name, written)))
        };
        let either = |names: &[Name]| {
            let sides = Color::ALL.map(|side| is_among(names, side));
            (names.is_empty() || sides != [false; 2]).then_some(sides)
        };
        let by_side = Color::ALL.map(|side| is_among(&self.sides[side.index()], side));
        let has_sides =
            self.sides.iter().zip(by_side).all(|(names, is_met)| is_met || names.is_empty());
        let (by_player, by_miss) = (either(&self.players)?, either(&self.missed_by)?);
        has_sides.then_some(Players { by_player, by_side, by_miss })
    }
}

/// A tag that holds a text.
#[derive(Clone, Debug)]
pub(super) struct TagValue {
    name: String,
    text: String,
}

impl TagValue {
    pub fn read(text: &str) -> Result<Self, String> {
        let is_name = |name: &str| !name.is_empty() && !name.contains(char::is_whitespace);
        let pair = text.split_once('=').filter(|(name, _)| is_name(name.trim()));
        let (name, text) =
            pair.ok_or("Write a tag's name, = and a text, such as Event=Linares.")?;
        Ok(Self { name: name.trim().to_owned(), text: plain(text.trim().trim_matches('"')) })
    }

    fn is_in(&self, value: &str) -> bool {
        let Self { text, .. } = self;
        let is_digit = |it: char| it.is_ascii_digit();
        if text.starts_with(is_digit) && text.chars().all(|it| is_digit(it) || it == '.') {
            // Round 1 is not round 11, nor board 1 of round 3.
            let is_whole = |(at, _)| {
                !value[..at].trim_start_matches('0').trim_end_matches('.').ends_with(is_digit)
                    && (text.ends_with('.') || !value[at + text.len()..].starts_with(is_digit))
            };
            return value.match_indices(text).any(is_whole);
        }
        if !value.is_ascii() || value.contains("  ") || value.contains('`') {
            return plain(value).contains(text);
        }
        match text.as_bytes() {
            [] => !value.is_empty(),
            text => value.as_bytes().windows(text.len()).any(|it| it.eq_ignore_ascii_case(text)),
        }
    }
}

pub(super) fn ratings(text: &str) -> Result<RangeInclusive<u32>, String> {
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = ends(text).and_then(|(least, most)| Some(end(least, 0)?..=end(most, u32::MAX)?));
    match range {
        Some(range) if !range.is_empty() => Ok(range),
        Some(_) => Err("Write the lower rating first, as in 1600..2000.".to_owned()),
        None => Err("Write a range of ratings, such as 2000.., ..1400 or 1600..2000.".to_owned()),
    }
}
