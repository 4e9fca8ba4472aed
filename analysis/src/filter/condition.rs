//! One condition of a filter, and how it is written. Every way in uses these names.

use std::ops::RangeInclusive;

use checkmate_domain::patterns::Pattern;
use checkmate_domain::pgn::GameResult;
use checkmate_domain::{Color, MAX_PLIES, Role};

use super::BadFilter;
use super::dates::Dates;
use super::openings::OpeningChoice;
use super::positions::{Diagram, Ending, Material, Pieces};
use super::tags::{TagValue, ratings};
use super::text::by_name;
use crate::names::{Name, plain};

/// The most bytes in a condition's text.
const LONGEST_TEXT: usize = 256;

const MATING_PIECES: [Role; 5] = [Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::PAWN];

/// One thing that a [`Filter`](super::Filter) asks of a game.
#[derive(Clone, Debug)]
pub struct Condition(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Player(Name),
    Side(Color, Name),
    MissedBy(Name),
    ExactNames,
    Tag(TagValue),
    Dates(Dates),
    Ratings(RangeInclusive<u32>),
    Result(&'static str),
    Opening(OpeningChoice),
    Reaches(Diagram),
    Has(Pieces),
    Material(Material),
    Ending(Ending),
    Lasting(usize),
    Mate,
    Pattern(Pattern),
    Piece(Role),
    Unique,
}

impl Condition {
    /// The names of the conditions that have a text.
    pub const NAMES: [&str; 16] = [
        "player",
        "white",
        "black",
        "missed_by",
        "tag",
        "date",
        "elo",
        "result",
        "opening",
        "reaches",
        "has",
        "material",
        "ending",
        "lasting",
        "pattern",
        "piece",
    ];

    /// The names of the conditions that are just on or off.
    pub const FLAGS: [&str; 3] = ["exact_names", "mate", "unique"];

    /// The condition with one of the [`FLAGS`](Self::FLAGS) for its name.
    pub fn flag(name: &str) -> Option<Self> {
        let kinds = Self::FLAGS.into_iter().zip([Kind::ExactNames, Kind::Mate, Kind::Unique]);
        kinds.into_iter().find_map(|(known, kind)| (known == name).then_some(Self(kind)))
    }

    /// The condition with one of the [`NAMES`](Self::NAMES), as `text` gives it.
    pub fn read(name: &str, text: &str) -> Result<Self, BadFilter> {
        let text = text.trim();
        let kind = match name {
            _ if text.len() > LONGEST_TEXT => Err(format!("It has at most {LONGEST_TEXT} bytes.")),
            "player" => player(text).map(Kind::Player),
            "white" => player(text).map(|name| Kind::Side(Color::White, name)),
            "black" => player(text).map(|name| Kind::Side(Color::Black, name)),
            "missed_by" => player(text).map(Kind::MissedBy),
            "tag" => TagValue::read(text).map(Kind::Tag),
            "date" => Dates::read(text).map(Kind::Dates),
            "elo" => ratings(text).map(Kind::Ratings),
            "result" => result(text).map(Kind::Result),
            "opening" => OpeningChoice::read(text).map(Kind::Opening),
            "reaches" => Diagram::read(text).map(Kind::Reaches),
            "has" => Pieces::read(text).map(Kind::Has),
            "material" => Material::read(text).map(Kind::Material),
            "ending" => Ending::read(text).map(Kind::Ending),
            "lasting" => lasting(text).map(Kind::Lasting),
            "pattern" => by_name(text, Pattern::ALL, Pattern::name).map(Kind::Pattern),
            "piece" => by_name(text, &MATING_PIECES, Role::name).map(Kind::Piece),
            _ => Err("No filter has this name.".to_owned()),
        };
        kind.map(Self).map_err(BadFilter)
    }
}

fn player(text: &str) -> Result<Name, String> {
    match plain(text).is_empty() {
        true => Err("Give a name or a part of one, such as Morphy.".to_owned()),
        false => Ok(Name::new(text)),
    }
}

fn result(text: &str) -> Result<&'static str, String> {
    let result = match &*text.to_lowercase() {
        "white" => Some(GameResult::Win(Color::White).as_str()),
        "black" => Some(GameResult::Win(Color::Black).as_str()),
        "draw" => Some(GameResult::Draw.as_str()),
        // In a query, `+` is a space.
        "/-" => Some("+/-"),
        "-/" => Some("-/+"),
        score => GameResult::spelling(score),
    };
    result.ok_or_else(|| "Write 1-0, 0-1, 1/2-1/2 or *, or a forfeit such as +/-.".to_owned())
}

fn lasting(text: &str) -> Result<usize, String> {
    let plies = text.parse().ok().filter(|plies| (1..=MAX_PLIES).contains(plies));
    plies.ok_or_else(|| format!("Give a number of positions from 1 to {MAX_PLIES}, such as 10."))
}
