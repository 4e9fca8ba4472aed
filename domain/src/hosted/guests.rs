//! Who holds a seat: the bearer of its own token, and one guest who came by invitation.

use super::{HostedGame, Player};
use crate::Color;

/// The hashes that a seat has besides its own token's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guest {
    /// Of the code that is still good.
    pub invitation: Option<[u8; 32]>,
    /// Of the token of whoever joined last.
    pub token: Option<[u8; 32]>,
}

impl HostedGame {
    /// The seat that the token with this hash holds.
    pub fn seat_of(&self, token_hash: [u8; 32]) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| {
            self.terms.seat(side).player == Player::Person { token_hash }
                || self.guest(side).token == Some(token_hash)
        })
    }

    /// The seat that the code with this hash is still good for.
    pub fn seat_offered_by(&self, code_hash: [u8; 32]) -> Option<Color> {
        Color::ALL.into_iter().find(|&side| self.guest(side).invitation == Some(code_hash))
    }

    fn guest(&self, side: Color) -> Guest {
        self.guests.as_ref().map(|guests| guests[side.index()]).unwrap_or_default()
    }

    pub(super) fn guest_mut(&mut self, side: Color) -> &mut Guest {
        &mut self.guests.get_or_insert_default()[side.index()]
    }
}
