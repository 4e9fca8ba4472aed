//! Chooses games by their tags, their opening, their positions and their end.
//!
//! ```
//! use checkmate_analysis::filter::{Condition, Filter};
//! use checkmate_domain::{pgn::Reader, variants::Variants};
//!
//! let filter = Filter::new([Condition::read("white", "morphy")?, Condition::read("has", "Pf4")?])?;
//! let (text, variants) = (b"[White \"Morphy, Paul\"] 1. e4 e5 2. f4 *", Variants::built_in());
//! let record = Reader::new(text, &variants).next().unwrap()?;
//! let players = filter.by_tags(record.tags()).unwrap();
//! assert_eq!(filter.by_moves(&record, players, || None).unwrap().ply, Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod condition;
mod dates;
mod openings;
mod positions;
mod tags;
mod text;

use std::fmt;

use checkmate_domain::patterns::Pattern;
use checkmate_domain::pgn::{GameResult, Glance, Mate, RecordedGame, Tag};
use checkmate_domain::{Color, Role, Status};

pub use self::condition::Condition;
use self::condition::Kind;
use self::openings::OpeningChoice;
use self::positions::PositionFilter;
pub use self::tags::Players;
use self::tags::TagFilter;
use crate::opening::Opening;

/// The most conditions in one filter.
pub const MOST_CONDITIONS: usize = 256;

/// A game must pass every kind of condition. Of several of one kind, it must pass any.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    tags: TagFilter,
    positions: PositionFilter,
    openings: Vec<OpeningChoice>,
    results: Vec<&'static str>,
    is_mate: bool,
    patterns: Vec<Pattern>,
    mating_pieces: Vec<Role>,
    is_unique: bool,
    chooses: bool,
}

/// How a game passed a filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The sides whose names it asked for.
    pub players: Players,
    /// How many moves lead to the position that it asked for, if it asked for one.
    pub ply: Option<usize>,
}

/// Why a filter cannot be read. It displays as whole sentences, with an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadFilter(String);

impl fmt::Display for BadFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadFilter {}

impl Filter {
    /// The filter of these conditions. With none, every game passes.
    pub fn new(conditions: impl IntoIterator<Item = Condition>) -> Result<Self, BadFilter> {
        let mut filter = Self::default();
        for (count, Condition(kind)) in conditions.into_iter().enumerate() {
            if count == MOST_CONDITIONS {
                return Err(BadFilter(format!("At most {MOST_CONDITIONS} filters may be given.")));
            }
            filter.chooses |= !matches!(kind, Kind::ExactNames | Kind::Lasting(_));
            filter.add(kind);
        }
        filter.positions.check().map_err(|cause| BadFilter(cause.to_owned()))?;
        Ok(filter)
    }

    fn add(&mut self, kind: Kind) {
        let Self { tags, positions, .. } = self;
        match kind {
            Kind::Player(name) => tags.players.push(name),
            Kind::Side(side, name) => tags.sides[side.index()].push(name),
            Kind::MissedBy(name) => tags.missed_by.push(name),
            Kind::ExactNames => tags.has_exact_names = true,
            Kind::Tag(wanted) => tags.tags.push(wanted),
            Kind::Dates(dates) => tags.dates.push(dates),
            Kind::Ratings(ratings) => tags.ratings.push(ratings),
            Kind::Result(result) => self.results.push(result),
            Kind::Opening(opening) => self.openings.push(opening),
            Kind::Reaches(diagram) => positions.diagrams.push(diagram),
            Kind::Has(pieces) => positions.pieces.push(pieces),
            Kind::Material(material) => positions.materials.push(material),
            Kind::Ending(ending) => positions.endings.push(ending),
            Kind::Lasting(plies) => positions.lasting = plies,
            Kind::Mate => self.is_mate = true,
            Kind::Pattern(pattern) => self.patterns.push(pattern),
            Kind::Piece(role) => self.mating_pieces.push(role),
            Kind::Unique => self.is_unique = true,
        }
    }

    /// Whether it may leave a game out.
    pub fn chooses(&self) -> bool {
        self.chooses
    }

    /// Whether it asks for one copy of each game. See [`duplicates`](crate::duplicates).
    pub fn is_unique(&self) -> bool {
        self.is_unique
    }

    /// Whether it names a player.
    pub fn has_names(&self) -> bool {
        self.tags.has_names()
    }

    /// Whether it asks for the mates that a player missed.
    pub fn has_missed_by(&self) -> bool {
        !self.tags.missed_by.is_empty()
    }

    /// Whether it asks for an opening.
    pub fn has_openings(&self) -> bool {
        !self.openings.is_empty()
    }

    /// The first test, which needs no move to be played. It gives the sides whose names match.
    pub fn by_tags(&self, tags: &[Tag<'_>]) -> Option<Players> {
        if !self.chooses {
            return Some(Players::default());
        }
        // The tag overrules the result after the moves, unless that is a forfeit which says the same.
        let may_pass = |wanted: &&str| {
            let tagged = crate::tags::value(tags, "Result").and_then(GameResult::spelling);
            tagged.is_none_or(|it| {
                it == "*"
                    || winner(it).is_some_and(|side| winner(wanted) == Some(side))
                    || it == *wanted
            })
        };
        passes(&self.results, may_pass).then(|| self.tags.test(tags))?
    }

    /// Whether a game's first moves leave it a chance of passing.
    pub fn may_pass(&self, glance: &Glance<'_, '_>) -> bool {
        self.positions.may_be_reached(glance)
    }

    /// The last test, for a game whose tags gave `players`. It asks for the `opening` only if it must.
    pub fn by_moves(
        &self,
        record: &RecordedGame<'_>,
        players: Players,
        opening: impl FnOnce() -> Option<Opening>,
    ) -> Option<Match> {
        // A win by forfeit is a win too.
        let has_result = |&wanted: &&str| {
            let is_won = matches!(record.result(), GameResult::Win(_));
            wanted == record.result_text() || (is_won && wanted == record.result().as_str())
        };
        if !passes(&self.results, has_result) || !self.has_mate(record) {
            return None;
        }
        let ply = self.positions.test(record.game(), players.first_armies())?;
        let has_opening = |opening| self.openings.iter().any(|wanted| wanted.takes(opening));
        (self.openings.is_empty() || opening().is_some_and(has_opening))
            .then_some(Match { players, ply })
    }

    fn has_mate(&self, record: &RecordedGame<'_>) -> bool {
        let asks_how = !self.patterns.is_empty() || !self.mating_pieces.is_empty();
        let is_wanted = |mate: Mate| {
            passes(&self.patterns, |name| mate.patterns.contains(name))
                && passes(&self.mating_pieces, |&role| {
                    mate.attackers.iter().any(|it| it.role == role)
                })
        };
        (!self.is_mate && !asks_how)
            || (matches!(record.game().status(), Status::Checkmate { .. })
                && (!asks_how || Mate::of(record.game()).is_some_and(is_wanted)))
    }
}

fn passes<T>(wanted: &[T], fits: impl FnMut(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(fits)
}

fn winner(result: &str) -> Option<Color> {
    match result {
        "1-0" | "+/-" => Some(Color::White),
        "0-1" | "-/+" => Some(Color::Black),
        _ => None,
    }
}
