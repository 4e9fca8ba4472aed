//! The messages of the event stream and the WebSocket.

use std::borrow::Cow;

use checkmate_domain::Color;
use checkmate_domain::hosted::{Action, EventKind, Intervention, Offer};
use checkmate_ports::inbound::games::{EventReport, GameView, WatcherMessage};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rfc3339;
use super::state::{GameDocument, PlayedMoveDocument, ProgressDocument};
use crate::problem::Problem;

/// An update's version, and its message as one line of JSON.
pub fn encode(update: &WatcherMessage) -> (u32, Cow<'_, str>) {
    match update {
        WatcherMessage::State(view) => {
            (view.game.version(), json(&StateMessage::from(&**view)).into())
        }
        WatcherMessage::Change(change) => {
            (change.live_state.version, json(&ChangeMessage::from(&**change)).into())
        }
    }
}

/// The sign of life that a socket may ask for, since a browser shows its page no ping.
pub const HEARTBEAT_MESSAGE: &str = r#"{"type":"heartbeat"}"#;

fn json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is only strings and numbers")
}

/// The whole game: the first message of a stream, and again if the store has gone back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(example))]
pub struct StateMessage {
    /// `state`.
    #[serde(rename = "type")]
    #[cfg_attr(feature = "openapi", oai(rename = "type"))]
    pub kind: String,
    /// The game's version.
    pub version: u32,
    /// The game.
    pub game: GameDocument,
}

impl From<&GameView> for StateMessage {
    fn from(view: &GameView) -> Self {
        Self { kind: "state".to_owned(), version: view.game.version(), game: view.into() }
    }
}

/// One change to a game. Whatever its `type`: add `new_moves` to the game's `moves`, keep the first
/// `ply` of them, and take every other field that a game has from the message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(example))]
pub struct ChangeMessage {
    /// `moved`, `offered`, `accepted`, `declined`, `withdrawn`, `claimed`, `resigned`,
    /// `flagged`, `engine_failed`, `illegal_move`, `dead_position`, `aborted`, `adjudicated`,
    /// `reissued`, `invited` or `joined`. New ones may appear.
    #[serde(rename = "type")]
    #[cfg_attr(feature = "openapi", oai(rename = "type"))]
    pub kind: String,
    /// Who acted, or whose flag fell: `white`, `black`, `arbiter` or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub by: Option<String>,
    /// When it happened.
    pub at: String,
    /// What was offered, accepted, declined or withdrawn: `draw`, `undo`, `redo` or null.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub offer: Option<String>,
    /// Whose token was reissued: `white` or `black`. Only `reissued` has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub seat: Option<String>,
    /// The moves that it adds: one for a move, and up to two for a redo.
    pub new_moves: Vec<PlayedMoveDocument>,
    /// The game after it.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", oai(flatten))]
    pub progress: ProgressDocument,
}

impl From<&EventReport> for ChangeMessage {
    fn from(change: &EventReport) -> Self {
        let what = change.event.what;
        let (by, seat) = match what {
            EventKind::Intervened(Intervention::Reissue { side, .. }) => {
                (Some("arbiter"), Some(side.name()))
            }
            EventKind::Intervened(_) => (Some("arbiter"), None),
            _ => (what.side().map(Color::name), None),
        };
        Self {
            kind: what.name().to_owned(),
            by: by.map(str::to_owned),
            seat: seat.map(str::to_owned),
            at: rfc3339(change.event.at_ms),
            offer: what.offer().map(|offer| offer.name().to_owned()),
            new_moves: change.new_moves.iter().cloned().map(Into::into).collect(),
            progress: ProgressDocument::new(&change.summary, &change.live_state, change.opening),
        }
    }
}

/// What a player sends on the socket. It has no `Debug`, since it may hold a token.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SocketRequest {
    /// `authenticate` first; then `move`, `resign`, `cancel`, `claim`, `offer`, `accept`, `decline`
    /// or `withdraw`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Any value, which the answer repeats.
    pub id: Option<Value>,
    /// The seat's token, for `authenticate`.
    pub token: Option<String>,
    /// The move, for `move` and optionally for `claim`.
    #[serde(rename = "move")]
    pub text: Option<String>,
    /// `draw`, `undo` or `redo`, for `offer`, `accept`, `decline` and `withdraw`.
    pub offer: Option<String>,
    /// The game's version as last seen. With it, the action can be repeated safely.
    pub version: Option<u32>,
}

impl SocketRequest {
    /// The action that it asks for, unless it is `authenticate`.
    pub fn action(&self) -> Result<Option<Action>, Problem> {
        let malformed = Problem::malformed_request;
        let offer = || {
            let offer = self.offer.as_deref().and_then(Offer::from_name);
            offer.ok_or_else(|| malformed("`offer` must be `draw`, `undo` or `redo`."))
        };
        Ok(Some(match self.kind.as_str() {
            "authenticate" => return Ok(None),
            "move" => {
                Action::Move(self.text.clone().ok_or_else(|| malformed("`move` is missing."))?)
            }
            "resign" => Action::Resign,
            "cancel" => Action::Cancel,
            "claim" => Action::Claim(self.text.clone()),
            "offer" => Action::Offer(offer()?),
            "accept" => Action::Accept(offer()?),
            "decline" => Action::Decline(offer()?),
            "withdraw" => Action::Withdraw(offer()?),
            _ => {
                return Err(malformed(
                    "`type` must be authenticate, move, resign, cancel, claim, offer, accept, \
                     decline or withdraw.",
                ));
            }
        }))
    }
}

/// The answer to one message on the socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    /// `result` or `problem`: the field that it has.
    #[serde(rename = "type")]
    pub kind: String,
    /// The `id` of the message, or null.
    pub id: Option<Value>,
    /// What came of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
    /// Why it was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
}

/// What came of a message on the socket. The change itself arrives as it does for any watcher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// The seat that the socket plays: `white` or `black`.
    pub seat: String,
    /// The game's version after an action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

impl Answer {
    /// Answers the message `id` with its seat and the version that it led to, or with a problem.
    pub fn new(id: Option<Value>, outcome: Result<(Color, Option<u32>), Problem>) -> Self {
        let kind = if outcome.is_ok() { "result" } else { "problem" }.to_owned();
        let (result, problem) = match outcome {
            Ok((seat, version)) => (Some(Outcome { seat: seat.name().to_owned(), version }), None),
            Err(problem) => (None, Some(problem)),
        };
        Self { kind, id, result, problem }
    }

    /// As one line of JSON.
    pub fn encode(&self) -> String {
        json(self)
    }
}
