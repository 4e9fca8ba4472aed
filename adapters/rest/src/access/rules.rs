//! What each route needs of its caller, and what it costs. A route that is not named needs a key.

use std::num::NonZeroU32;

use poem::http::Method;

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub needs: Needs,
    pub cost: Cost,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Needs {
    Nothing,
    /// The game's id, and for an action a seat's token.
    Game,
    /// The arbiter's token, or an admin key.
    Arbiter,
    /// Any key, if the server requires one.
    Key,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cost {
    /// Never refused, but slowed in a flood, by this weight.
    Paced(NonZeroU32),
    Request,
    /// A request, and the time that it takes.
    Analysis,
}

const SMALL: Cost = Cost::Paced(NonZeroU32::MIN);
const LARGE: Cost = Cost::Paced(NonZeroU32::new(25).unwrap());

impl Rule {
    /// The rule for a path as the router or the OpenAPI document writes it.
    pub fn of(method: &Method, pattern: &str) -> Self {
        let fixed = |part| if str::starts_with(part, [':', '{', '*']) { "*" } else { part };
        let parts: Vec<&str> = pattern.split('/').skip(1).map(fixed).collect();
        let (needs, cost) = match (method.as_str(), &parts[..]) {
            ("GET", ["" | "healthz" | "readyz"] | ["assets" | "problems" | "docs", "*"]) => {
                (Needs::Nothing, SMALL)
            }
            ("GET", ["docs" | "openapi.yaml" | "openapi.json"]) => (Needs::Nothing, LARGE),
            ("GET", ["games", "*"] | ["games", "*", "pgn" | "events" | "socket"])
            | ("GET", ["games", "*", "positions", "*"])
            | ("POST", ["games", "*", "moves" | "resign" | "claim" | "invitations" | "join"])
            | (
                "POST",
                ["games", "*", "offers", "*"] | ["games", "*", "offers", "*", "accept" | "decline"],
            ) => (Needs::Game, Cost::Request),
            ("POST", ["games", "*", "adjudicate" | "abort"] | ["games", "*", "tokens", "*"])
            | ("DELETE", ["games", "*"]) => (Needs::Arbiter, Cost::Request),
            (
                "POST",
                ["checkmate", "solver"] | ["positions", "winnability"] | ["pgn"] | [.., "batch"],
            ) => (Needs::Key, Cost::Analysis),
            _ => (Needs::Key, Cost::Request),
        };
        Self { needs, cost }
    }
}
