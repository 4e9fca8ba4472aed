//! What players send. An unknown field is refused: a misspelt `version` must not pass for none.

use std::collections::BTreeMap;

use checkmate_domain::hosted::{DrawRules, EngineChoice, TimeControl};
use checkmate_ports::inbound::games::{DEFAULT_LEVEL, NewGame, NewSeat};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// The game to create. Every field is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "NewGame", example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct NewGameRequest {
    /// `standard` (the default), `chess960`, `king_of_the_hill`, `antichess`, `atomic`, `crazyhouse`,
    /// `horde`, `racing_kings`, `three_check`, `giveaway`, `suicide`, or a shuffled one such as
    /// `atomic960`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub variant: Option<String>,
    /// The position to start from.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub fen: Option<String>,
    /// The number of a shuffled starting position, in Chess960 or a variant such as `atomic960`.
    /// Random when absent.
    #[cfg_attr(feature = "openapi", oai(nullable, validator(maximum(value = "959"))))]
    pub chess960: Option<u32>,
    /// `5m+2s` (increment), `5md5s` (delay), `5mb5s` (Bronstein) or `40/90m+30s:30m+30s` (periods).
    /// A bare number is seconds, but one that looks like minutes, as in `5+3`, is refused. Absent
    /// means no clock.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub time_control: Option<String>,
    /// `fide` (the default), where threefold repetition and fifty moves are claimed, or `online`,
    /// where they end the game by themselves.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub rules: Option<String>,
    /// Who plays White.
    pub white: Option<SeatRequest>,
    /// Who plays Black.
    pub black: Option<SeatRequest>,
    /// Whether `GET /games` shows it. By default only those who know its id can find it.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub listed: Option<bool>,
    /// Up to 32 PGN tags, such as `Event` and `Round`, each of up to 255 characters.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub tags: Option<BTreeMap<String, String>>,
}

/// Who takes a seat: a person, unless it has an `engine`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "NewSeat", deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct SeatRequest {
    /// The name to show.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub name: Option<String>,
    /// The engine that plays the seat.
    pub engine: Option<EngineDocument>,
}

/// An engine, by one of `level` and `name`. `GET /engines` lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "Engine", skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct EngineDocument {
    /// The built-in engine's level, from 1 (the weakest) to 8. It is 3 if neither field is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub level: Option<u8>,
    /// The name of a UCI engine that the server's operator has set up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub name: Option<String>,
}

impl From<&EngineChoice> for EngineDocument {
    fn from(choice: &EngineChoice) -> Self {
        match choice {
            EngineChoice::Level(level) => Self { level: Some(*level), name: None },
            EngineChoice::Named(name) => Self { level: None, name: Some(name.to_string()) },
        }
    }
}

impl TryFrom<NewGameRequest> for NewGame {
    type Error = Problem;

    fn try_from(request: NewGameRequest) -> Result<Self, Problem> {
        // PGN writes a dash for no clock, and a form leaves an unused field empty.
        let time_control = request.time_control.filter(|text| !matches!(text.trim(), "" | "-"));
        let time_control = time_control.map(|text| TimeControl::for_new_game(&text)).transpose();
        let rules =
            request.rules.map_or(Some(DrawRules::default()), |it| DrawRules::from_name(it.trim()));
        Ok(Self {
            variant: request.variant,
            fen: request.fen,
            chess960: request.chess960,
            time_control: time_control
                .map_err(|error| Problem::malformed_request(error.to_string()))?,
            rules: rules
                .ok_or_else(|| Problem::malformed_request("`rules` is `fide` or `online`."))?,
            seats: [seat(request.white)?, seat(request.black)?],
            is_listed: request.listed.unwrap_or_default(),
            tags: request.tags.into_iter().flatten().collect(),
            creator: None,
        })
    }
}

fn seat(request: Option<SeatRequest>) -> Result<NewSeat, Problem> {
    let SeatRequest { name, engine } = request.unwrap_or_default();
    let engine = match engine.map(|engine| (engine.level, engine.name)) {
        None => None,
        Some((level, None)) => Some(EngineChoice::Level(level.unwrap_or(DEFAULT_LEVEL))),
        Some((None, Some(name))) => Some(EngineChoice::Named(name.into())),
        Some((Some(_), Some(_))) => {
            return Err(Problem::malformed_request(
                "Give an engine's `level` or its `name`, not both: levels are the built-in engine's.",
            ));
        }
    };
    Ok(NewSeat { name, engine })
}

/// A move to play.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    /// In SAN, UCI or long algebraic, as people type them.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "openapi", oai(rename = "move"))]
    pub text: String,
    /// The game's version as last seen. With it, the request can be repeated safely.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub version: Option<u32>,
}

/// A claim of threefold repetition or fifty moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct ClaimRequest {
    /// The move that would bring the draw about, if it does not hold yet.
    #[serde(rename = "move")]
    #[cfg_attr(feature = "openapi", oai(rename = "move", nullable))]
    pub intended: Option<String>,
    /// The game's version as last seen. With it, the request can be repeated safely.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub version: Option<u32>,
}

/// The body of an action that needs nothing more. It may be left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct ActionRequest {
    /// The game's version as last seen. With it, the request can be repeated safely.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub version: Option<u32>,
}
