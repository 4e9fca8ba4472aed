//! How the choosing of games went.

use checkmate_ports::inbound::selection::SelectionSummary;
use serde::Serialize;

/// How a filter chose among a file's games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Selection"))]
pub struct SelectionDocument {
    /// How many games the file has, good or bad.
    pub games: usize,
    /// How many were chosen.
    pub chosen: usize,
    /// How many were ruled out by their tags or first moves, so that their moves were not checked.
    pub not_replayed: usize,
    /// The players whose names matched, the commonest first, and at most 1,000.
    pub players: Vec<MatchedPlayerDocument>,
    /// The games that `unique` dropped.
    pub duplicates: Vec<DuplicateDocument>,
}

impl SelectionDocument {
    /// For a file of so many `games`.
    pub fn new(
        games: usize,
        summary: &SelectionSummary,
        duplicates: Vec<DuplicateDocument>,
    ) -> Self {
        let player =
            |(name, games): (&str, usize)| MatchedPlayerDocument { name: name.to_owned(), games };
        let players = summary.players().into_iter().map(player).collect();
        Self {
            games,
            chosen: summary.chosen,
            not_replayed: summary.not_replayed,
            players,
            duplicates,
        }
    }
}

/// A name that a filter matched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "MatchedPlayer"))]
pub struct MatchedPlayerDocument {
    /// As the games spell it.
    pub name: String,
    /// How many of the chosen games have it.
    pub games: usize,
}

/// A game that was dropped, since another copy of it was kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Duplicate"))]
pub struct DuplicateDocument {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The place of the copy that was kept.
    pub duplicate_of: usize,
}
