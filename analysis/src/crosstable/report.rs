//! What a crosstable keeps of a game.

use std::fmt;

use checkmate_domain::pgn::{GameResult, Score, Scoresheet, Tag};
use checkmate_domain::{ByColor, Color};

use crate::date::Date;
use crate::duplicates::hash_of;
use crate::names::bare;
use crate::tags::{rating, value};

/// As the PGN standard has it.
const LONGEST_VALUE: usize = 255;

/// What a `Termination` tag has if a game with no moves was not played.
const WORDS_OF_A_FORFEIT: [&str; 6] =
    ["forfeit", "default", "unplayed", "walkover", "abandoned", "noshow"];

/// The tags that tell two games apart if both have them. The first is a game's own name.
pub(super) const STAMPS: [&str; 7] =
    ["GameId", "Site", "Link", "FEN", "UTCTime", "GameStartTime", "EndTime"];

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
        self.federation = self.federation.take().or_else(|| other.federation.clone());
    }
}

/// The players and the result of a game. Its moves are not played, so a slip among them loses nobody
/// a point. A text that is not known is empty. It displays as `Ada - Ben in round 3`.
#[derive(Clone, Debug)]
pub struct GameReport {
    /// With its section.
    pub(super) event: String,
    pub(super) site: String,
    pub(super) event_date: Option<Date>,
    pub(super) date: Option<Date>,
    /// The round, and the numbers after its dots, as of a board or of a match's game.
    pub(super) round: Vec<u32>,
    pub(super) players: ByColor<Entrant>,
    pub(super) score: Score,
    /// The text of a `Result` tag that is no result.
    pub(super) unread_result: String,
    pub(super) results_disagree: bool,
    /// A hash of each move.
    pub(super) moves: Box<[u16]>,
    /// A hash of each of the [`STAMPS`] that it has, or else 0.
    pub(super) stamps: [u64; STAMPS.len()],
}

impl GameReport {
    /// Of `sheet`.
    pub fn of(sheet: &Scoresheet<'_>) -> Self {
        let (tags, text) = (sheet.tags(), |name| known(sheet.tag(name)));
        // Each game of a broadcast may have an event of its own.
        let name = Some(text("BroadcastName")).filter(|it| !it.is_empty());
        let event = [name.unwrap_or_else(|| text("Event")), text("Section")];
        let moves = sheet.entries().iter().filter(|entry| !entry.is_mark);
        let moves = Box::from_iter(moves.map(|entry| move_hash(&entry.word)));
        let stamp = |name| {
            let given = value(tags, name).filter(|it| name != "Site" || is_address(it));
            given.filter(|it| it.contains(char::is_alphanumeric)).map_or(0, hash_of)
        };
        let is_unread = GameResult::spelling(&text("Result")).is_none();
        Self {
            event: Vec::from_iter(event.into_iter().filter(|it| !it.is_empty())).join(", "),
            site: Some(text("Site")).filter(|site| !is_address(site)).unwrap_or_default(),
            event_date: Date::of_event(tags),
            date: Date::of(tags),
            round: round(&text("Round")),
            players: ByColor::from_fn(|side| Entrant::of(tags, side)),
            score: score(sheet, moves.len()),
            unread_result: if is_unread { text("Result") } else { String::new() },
            // A tag that was never filled in says nothing.
            results_disagree: sheet.results_disagree().is_some() && text("Result") != "*",
            moves,
            stamps: STAMPS.map(stamp),
        }
    }

    /// The name of its event, with its section.
    pub fn event(&self) -> &str {
        &self.event
    }
}

impl fmt::Display for GameReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|side| match &*self.players[side].name {
            "" => "?",
            name => name,
        });
        write!(f, "{white} - {black}")?;
        self.round.first().iter().try_for_each(|round| write!(f, " in round {round}"))
    }
}

fn known(value: Option<&str>) -> String {
    let value = value.map(str::trim).filter(|it| !it.trim_matches(['?', '-']).is_empty());
    value.unwrap_or_default().chars().take(LONGEST_VALUE).collect()
}

/// A server puts each game's own address where the site belongs.
fn is_address(site: &str) -> bool {
    let is_a_path = site.split_once('/').is_some_and(|(host, _)| host.contains(['.', ':']));
    is_a_path && !site.contains(' ')
}

/// `3`, `3.2`, `R3` or `Round 3`.
fn round(text: &str) -> Vec<u32> {
    let parts = text.trim_start_matches(char::is_alphabetic).split('.');
    parts.map_while(|part| part.trim().parse().ok().filter(|&it| it > 0)).collect()
}

/// It is the same with or without the move's signs, and for `0-0` and `O-O`.
fn move_hash(word: &str) -> u16 {
    let letters = word.bytes().filter(|&it| it.is_ascii_alphanumeric() && it != b'x');
    let letters = letters.map(|it| if it == b'0' { b'O' } else { it });
    letters.fold(0, |hash, letter| hash.wrapping_mul(251).wrapping_add(letter.into()))
}

/// Programs that keep to PGN's four results have to say in other ways that a game was not played.
fn score(sheet: &Scoresheet<'_>, plies: usize) -> Score {
    let termination = bare(sheet.tag("Termination").unwrap_or_default());
    // PGN's words for a loss on time.
    let termination = termination.replace("timeforfeit", "");
    let is_unplayed = plies < 2 && WORDS_OF_A_FORFEIT.iter().any(|it| termination.contains(it));
    match sheet.score() {
        Score::Usual(GameResult::Win(winner)) if is_unplayed => Score::Forfeit(Some(winner)),
        Score::BothLose if plies == 0 => Score::Forfeit(None),
        score => score,
    }
}
