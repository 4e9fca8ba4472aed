//! Passing a seat on by a code that is good once. Nothing here has `Debug`, since all is secret.

use checkmate_domain::Color;
use serde::{Deserialize, Serialize};

/// An invitation to one seat.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Invitation", example))]
pub struct InvitationDocument {
    /// Give it to the guest. It is good for one join.
    pub code: String,
}

/// What a guest sends to take up an invitation.
#[derive(Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct JoinRequest {
    /// The invitation's code.
    pub code: String,
    /// At least 16 random characters, kept secret. With them, the request can be repeated safely.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub nonce: Option<String>,
}

/// The seat that a token holds.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "HeldSeat", example))]
pub struct HeldSeatDocument {
    /// `white` or `black`.
    pub seat: String,
}

impl From<Color> for HeldSeatDocument {
    fn from(seat: Color) -> Self {
        Self { seat: seat.name().to_owned() }
    }
}

/// The seat that a guest has joined.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Guest", example))]
pub struct GuestDocument {
    /// `white` or `black`.
    pub seat: String,
    /// The guest's own token for it.
    pub token: String,
}

impl From<(Color, String)> for GuestDocument {
    fn from((seat, token): (Color, String)) -> Self {
        Self { seat: seat.name().to_owned(), token }
    }
}
