//! What a game's arbiter may do to it.

use super::{Event, EventKind, HostedGame, Refusal};
use crate::Color;

/// A step by the arbiter, which needs no player's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Intervention {
    /// To give the result.
    Adjudicate {
        /// The side that wins, unless it is a draw.
        winner: Option<Color>,
    },
    /// To end the game with no result.
    Abort,
    /// To give a seat to the holder of another token.
    Reissue {
        /// The seat.
        side: Color,
        /// The new token's hash.
        token_hash: [u8; 32],
    },
}

impl HostedGame {
    /// The event that `intervention` leads to. Apply whatever is [`due`](Self::due) first.
    pub fn intervene(&self, intervention: Intervention, now_ms: i64) -> Result<Event, Refusal> {
        match intervention {
            _ if self.status.is_over() => Err(Refusal::GameOver(self.status)),
            Intervention::Reissue { side, .. } if self.terms.seat(side).engine().is_some() => {
                Err(Refusal::EngineHasSeat(side))
            }
            _ => Ok(self.event(EventKind::Intervened(intervention), now_ms)),
        }
    }

    /// Keeps what the arbiter said of an adjudication. An [`Event`] holds no text.
    pub fn set_note(&mut self, note: Option<&str>) {
        self.note = note.map(Into::into);
    }

    /// What the arbiter said of an adjudication.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Whether the arbiter adjudicated or aborted it.
    pub fn is_ended_by_arbiter(&self) -> bool {
        self.is_ended_by_arbiter
    }
}
