//! Hosted games: what players send, and what they and their watchers get.

mod arbiter;
#[cfg(feature = "openapi")]
mod examples;
mod invitation;
mod list;
mod messages;
mod pgn;
mod requests;
mod state;

use std::time::Duration;

use checkmate_domain::hosted::Refusal;
use checkmate_ports::inbound::games::GameError;
use checkmate_ports::outbound::StoreError;

pub use self::arbiter::{AdjudicationRequest, TokenDocument};
pub use self::invitation::{GuestDocument, HeldSeatDocument, InvitationDocument, JoinRequest};
pub use self::list::{GameListDocument, GameSummaryDocument};
pub use self::messages::{
    Answer, ChangeMessage, HEARTBEAT_MESSAGE, SocketRequest, StateMessage, encode,
};
pub use self::pgn::pgn;
pub use self::requests::{ActionRequest, ClaimRequest, MoveRequest, NewGameRequest};
pub use self::state::{CreatedDocument, EnginesDocument, GameDocument, player_name};
use crate::position::bad_fen;
use crate::problem::Problem;

/// The wait that is advised when no game will end by itself.
const NO_END_IN_SIGHT: Duration = Duration::from_secs(24 * 60 * 60);

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        let detail = error.to_string();
        match error {
            GameError::NotFound => Self::not_found(detail),
            GameError::WrongToken | GameError::WrongCode | GameError::NotArbiter => {
                Self::wrong_token(detail)
            }
            GameError::TooManyGames { room_in, .. } => Self::rate_limited(detail)
                .with_reason("too_many_games")
                .with_advice("Finish, cancel, abort or delete one.")
                .with_retry_after(room_in.unwrap_or(NO_END_IN_SIGHT)),
            GameError::BadRequest(_) => Self::malformed_request(detail),
            GameError::Position(error) => bad_fen(&error),
            GameError::Refused(refusal) => refused(&refusal, detail),
            GameError::StaleVersion { .. } => Self::stale_version(detail),
            GameError::TooLong(_) => Self::too_large(detail),
            GameError::AtCapacity(_) => Self::at_capacity(detail),
            // The cause may name hosts, so it is for the log alone.
            GameError::Store(StoreError::Unavailable(_) | StoreError::Refused(_)) => {
                Self::store_unavailable(
                    "The store does not answer. An action may have been stored all the same: send it \
                 again with its `version`.",
                )
            }
            GameError::Store(StoreError::NewerGame(_)) => {
                Self::store_unavailable(format!("This server cannot read it: {detail}."))
            }
            GameError::Store(
                StoreError::Misconfigured(_)
                | StoreError::NewerFormat { .. }
                | StoreError::Corrupt(_),
            )
            | GameError::Internal(_) => Self::internal_error(detail),
        }
    }
}

fn refused(refusal: &Refusal, detail: String) -> Problem {
    match refusal {
        Refusal::GameOver(_) => Problem::game_over(detail),
        Refusal::NotYourTurn(_) => Problem::not_your_turn(detail),
        Refusal::IllegalMove(cause) => cause.into(),
        Refusal::NoOffer(_) | Refusal::NothingToWithdraw(_) => Problem::no_offer(detail),
        Refusal::DrawOfferBinds | Refusal::TooLateToCancel => Problem::too_late(detail),
        Refusal::NothingToUndo => Problem::nothing_to_undo(detail),
        Refusal::NothingToRedo => Problem::nothing_to_redo(detail),
        Refusal::EngineHasSeat(_) => Problem::malformed_request(detail),
        Refusal::TooEarlyToAgree => Problem::invalid_claim(detail).with_reason("too_early"),
        _ => Problem::invalid_claim(detail),
    }
}

fn timestamp(ms: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(ms).unwrap_or_default()
}

/// As `2026-01-31T18:05:09.250Z`.
fn rfc3339(ms: i64) -> String {
    format!("{:.3}", timestamp(ms))
}
