//! What the arbiter's routes read and answer.

use checkmate_documents::problem::Problem;
use checkmate_domain::Color;
use checkmate_ports::inbound::arbiter::Authority;
use poem::{FromRequest, Request, RequestBody};
use poem_openapi::auth::{Bearer, BearerAuthorization};
use poem_openapi::{ApiResponse, Enum};

use crate::access::Caller;
use crate::refusal;

/// An admin key, or else what is shown as the arbiter's token.
pub(super) struct Credentials(Option<Bearer>);

impl Credentials {
    pub(super) fn authority(&self) -> Authority<'_> {
        self.0.as_ref().map_or(Authority::Admin, |bearer| Authority::Token(&bearer.token))
    }
}

impl<'a> FromRequest<'a> for Credentials {
    async fn from_request(request: &'a Request, _: &mut RequestBody) -> poem::Result<Self> {
        if request.data().is_some_and(Caller::is_admin) {
            return Ok(Self(None));
        }
        let missing = "Send the arbiter's token as `Authorization: Bearer TOKEN`, or an admin key.";
        let bearer = <Bearer as BearerAuthorization>::from_request(request);
        Ok(Self(Some(bearer.map_err(|_| refusal::error(Problem::missing_token(missing)))?)))
    }
}

/// One side of the board.
#[derive(Clone, Copy, Enum)]
#[oai(rename = "SeatName", rename_all = "lowercase")]
pub(super) enum Seat {
    White,
    Black,
}

impl From<Seat> for Color {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::White => Self::White,
            Seat::Black => Self::Black,
        }
    }
}

#[derive(ApiResponse)]
pub(super) enum Deleted {
    /// The game is gone.
    #[oai(status = 204)]
    Done,
}
