//! What a crosstable keeps of a game.

use std::fmt;

use checkmate_domain::pgn::{GameResult, Score, Scoresheet, Tag};
use checkmate_domain::{ByColor, Color};

use crate::date::Date;
use crate::duplicates::hash_of;
use crate::names::{bare, plain};
use crate::tags::{rating, value};

/// As the PGN standard has it.
const LONGEST_VALUE: usize = 255;

/// What a `Termination` tag has if a game with no moves was not played.
const WORDS_OF_A_FORFEIT: [&str; 6] =
    ["forfeit", "default", "unplayed", "walkover", "abandoned", "noshow"];

/// A player of a tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    /// The name to show.
    pub name: String,
    /// A rating of up to four digits.
    pub rating: Option<u16>,
    /// Three capitals, such as `NOR`.
    pub federation: Option<String>,
    /// The player's number at FIDE.
    pub fide_id: Option<u32>,
}

impl Entrant {
    fn of(tags: &[Tag<'_>], side: Color) -> Self {
        let own = |name: &str| value(tags, &format!("{side}{name}"));
        let is_code = |it: &&str| it.len() == 3 && it.bytes().all(|it| it.is_ascii_alphabetic());
        let mut federations = ["Fed", "Federation", "Country"].into_iter().filter_map(own);
        Self {
            name: known(own("")),
            rating: rating(tags, side).filter(|&it| it < 10_000).map(|it| it as u16),
            federation: federations.find(is_code).map(str::to_ascii_uppercase),
            fide_id: own("FideId").and_then(|it| it.parse().ok()).filter(|&it| it > 0),
        }
    }

    /// Takes from another game what this one did not say.
    pub(super) fn complete(&mut self, other: &Self) {
        self.rating = self.rating.or(other.rating);
        self.fide_id = self.fide_id.or(other.fide_id);
        self.federation = self.federation.take().or_else(|| other.federation.clone());
    }
}

/// The players and the result of a game. Its moves are not played, so a slip among them loses nobody
/// a point. A text that is not known is empty. It displays as `Ada - Ben in round 3`.
#[derive(Clone, Debug)]
pub struct GameReport {
    pub(super) event: String,
    pub(super) section: String,
    pub(super) site: String,
    pub(super) date: Option<Date>,
    /// The round, and the board or the game of a match that follows its dot.
    pub(super) round: Option<(u32, Option<u32>)>,
    pub(super) players: ByColor<Entrant>,
    pub(super) score: Score,
    pub(super) results_disagree: bool,
    /// A hash of its moves, if it has any.
    pub(super) moves: Option<u64>,
    /// A hash of what a server adds to tell its games apart.
    pub(super) stamp: Option<u64>,
}

impl GameReport {
    /// Of `sheet`.
    pub fn of(sheet: &Scoresheet<'_>) -> Self {
        let (tags, text) = (sheet.tags(), |name| known(sheet.tag(name)));
        // Lichess and others put each game's own address there.
        let site = Some(text("Site")).filter(|site| !site.contains("://")).unwrap_or_default();
        let moves = sheet.entries().iter().filter(|entry| !entry.is_mark);
        let moves = Vec::from_iter(moves.map(|it| it.word.trim_end_matches(['+', '#', '!', '?'])));
        Self {
            event: text("Event"),
            section: text("Section"),
            site,
            date: Date::of(tags),
            round: value(tags, "Round").and_then(round),
            players: ByColor::from_fn(|side| Entrant::of(tags, side)),
            score: score(sheet, moves.len()),
            results_disagree: sheet.results_disagree().is_some(),
            moves: (!moves.is_empty()).then(|| hash_of(&moves)),
            stamp: ["GameId", "UTCTime"]
                .into_iter()
                .find_map(|name| value(tags, name))
                .map(hash_of),
        }
    }

    /// Whether its event's name or its section holds `text`, whatever their letter case and accents.
    pub fn is_of_event(&self, text: &str) -> bool {
        plain(&format!("{} {}", self.event, self.section)).contains(&plain(text))
    }
}

impl fmt::Display for GameReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|side| match &*self.players[side].name {
            "" => "?",
            name => name,
        });
        write!(f, "{white} - {black}")?;
        self.round.iter().try_for_each(|(round, _)| write!(f, " in round {round}"))
    }
}

fn known(value: Option<&str>) -> String {
    let value = value.map(str::trim).filter(|it| !it.trim_matches(['?', '-']).is_empty());
    value.unwrap_or_default().chars().take(LONGEST_VALUE).collect()
}

/// `3`, `3.2`, `R3` or `Round 3`.
fn round(text: &str) -> Option<(u32, Option<u32>)> {
    let mut parts = text.trim_start_matches(char::is_alphabetic).split('.').map(str::trim);
    let round = parts.next()?.parse().ok().filter(|&it| it > 0)?;
    Some((round, parts.next().and_then(|it| it.parse().ok())))
}

/// Programs that keep to PGN's four results have to say in other ways that a game was not played.
fn score(sheet: &Scoresheet<'_>, plies: usize) -> Score {
    let termination = bare(sheet.tag("Termination").unwrap_or_default());
    let is_unplayed = plies < 2 && WORDS_OF_A_FORFEIT.iter().any(|it| termination.contains(it));
    match sheet.score() {
        Score::Usual(GameResult::Win(winner)) if is_unplayed => Score::Forfeit(Some(winner)),
        Score::BothLose if plies == 0 => Score::Forfeit(None),
        score => score,
    }
}
