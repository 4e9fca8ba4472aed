//! Choosing games from an archive.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use checkmate_analysis::duplicates::{Identity, Kept, Place};
use checkmate_analysis::filter::{Filter, Match};
use checkmate_analysis::opening::Opening;
use checkmate_domain::pgn::{Batch, PgnError, RecordedGame};

/// The most names that a summary keeps.
const MOST_PLAYERS: usize = 1_000;

/// Chooses games by a filter.
pub trait GameSelector: Send + Sync {
    /// Begins to choose from one archive. The chosen games get their openings if it `names_openings`,
    /// or chooses by them.
    fn begin(&self, filter: Filter, names_openings: bool) -> Box<dyn Selection>;
}

/// The choosing from one archive, which may come in many inputs. The caller gives each a number.
/// Many threads may each work on a batch at once.
pub trait Selection: Send + Sync {
    /// What it chooses by.
    fn filter(&self) -> &Filter;

    /// For a [unique](Filter::is_unique) filter: what must be remembered of a batch before it is sifted.
    fn survey(&self, input: u32, batch: &Batch) -> Survey;

    /// Call it in the order of the games. So long as it `is_before_sifting` of any batch, a copy with
    /// more annotations takes an earlier one's place.
    fn remember(&self, survey: Survey, is_before_sifting: bool);

    /// What becomes of each game of a batch. A game with a broken tag is always an error, and one
    /// with an illegal move if its tags pass.
    fn sift<'a>(&'a self, input: u32, batch: &'a Batch) -> SiftedGames<'a>;
}

/// The games of a batch that pass the filter.
pub struct Survey(pub Vec<(Identity, Kept)>);

/// The games of a batch, each read when it is asked for.
pub type SiftedGames<'a> = Box<dyn Iterator<Item = Result<Sifted<'a>, PgnError>> + 'a>;

/// What becomes of a game.
#[derive(Clone, Debug)]
pub enum Sifted<'a> {
    /// Its tags or its first moves rule it out, so it was not replayed.
    NotReplayed,
    /// Its moves rule it out.
    Unchosen(RecordedGame<'a>),
    /// It passes, but another copy of it is kept.
    Duplicate(RecordedGame<'a>, Original),
    /// It is chosen.
    Chosen(RecordedGame<'a>, Choice),
}

/// The copy that is kept in place of a duplicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Original {
    /// Where it begins.
    pub place: Place,
    /// Whether it has fewer annotations, as may happen if it was sifted before the other was met.
    pub is_less_annotated: bool,
}

/// What was found out in choosing a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// How it passed the filter.
    pub found: Match,
    /// If openings are named: its own, if it has one.
    pub opening: Option<Option<Opening>>,
}

/// How the choosing went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SelectionSummary {
    /// How many games were chosen.
    pub chosen: usize,
    /// How many more were dropped as duplicates.
    pub duplicates: usize,
    /// How many were ruled out without being replayed.
    pub not_replayed: usize,
    /// Whether more names matched than are kept.
    pub has_more_players: bool,
    players: BTreeMap<String, usize>,
    openings: BTreeMap<&'static str, usize>,
}

impl SelectionSummary {
    /// Counts a game.
    pub fn add(&mut self, game: &Sifted<'_>) {
        match game {
            Sifted::NotReplayed => self.not_replayed += 1,
            Sifted::Unchosen(_) => {}
            Sifted::Duplicate(..) => self.duplicates += 1,
            Sifted::Chosen(record, choice) => {
                self.chosen += 1;
                if let Some(Some(opening)) = choice.opening {
                    *self.openings.entry(opening.family()).or_default() += 1;
                }
                for side in choice.found.players.named() {
                    self.add_player(
                        record.tag(side.choose("White", "Black")).unwrap_or_default().trim(),
                        1,
                    );
                }
            }
        }
    }

    /// The names that matched, as the games spell them, each with its number of chosen games. The
    /// commonest comes first.
    pub fn players(&self) -> Vec<(&str, usize)> {
        commonest_first(self.players.iter().map(|(name, &games)| (&**name, games)))
    }

    /// Likewise the chosen games' openings, if they were named, without their variations.
    pub fn openings(&self) -> Vec<(&str, usize)> {
        commonest_first(self.openings.iter().map(|(&name, &games)| (name, games)))
    }

    fn add_player(&mut self, name: &str, games: usize) {
        let is_full = self.players.len() == MOST_PLAYERS;
        match self.players.get_mut(name) {
            Some(count) => *count += games,
            None if is_full => self.has_more_players = true,
            None => _ = self.players.insert(name.to_owned(), games),
        }
    }
}

fn commonest_first<'a>(counts: impl Iterator<Item = (&'a str, usize)>) -> Vec<(&'a str, usize)> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    counts
}

impl AddAssign for SelectionSummary {
    fn add_assign(&mut self, other: Self) {
        self.chosen += other.chosen;
        self.duplicates += other.duplicates;
        self.not_replayed += other.not_replayed;
        self.has_more_players |= other.has_more_players;
        other.players.iter().for_each(|(name, &games)| self.add_player(name, games));
        for (name, games) in other.openings {
            *self.openings.entry(name).or_default() += games;
        }
    }
}
