//! What a caller means to do to a game, and whether it may.

use checkmate_domain::hosted::{Action, Decision, EventKind, HostedGame, Intervention};
use checkmate_ports::inbound::arbiter::Authority;
use checkmate_ports::inbound::games::GameError;

use super::replay::Replay;
use super::secrets;

pub(super) struct Intent {
    pub actor: Actor,
    /// The only version of the game that it is meant for.
    pub version: Option<u32>,
    /// Whether it has waited for a ruling, which may have been on this very action.
    pub has_waited: bool,
}

/// Who acts, with what they ask for.
pub(super) enum Actor {
    Person {
        token_hash: [u8; 32],
        action: Action,
    },
    /// Whoever shows an invitation's code, and is to hold its seat by a token.
    Guest {
        code_hash: [u8; 32],
        token_hash: [u8; 32],
    },
    /// An engine's move holds while the board is the same, whatever was offered meanwhile.
    Engine {
        board_token: i64,
        action: Action,
    },
    Arbiter {
        credential: Credential,
        intervention: Intervention,
        note: Option<String>,
    },
}

/// What an arbiter shows: the hash of a token, or nothing for an admin.
#[derive(Clone, Copy)]
pub(super) struct Credential(Option<[u8; 32]>);

impl Credential {
    pub fn of(authority: Authority<'_>) -> Result<Self, GameError> {
        match authority {
            Authority::Token(token) => Ok(Self(Some(secrets::hash(token)))),
            Authority::Admin => Ok(Self(None)),
        }
    }

    pub fn is_admin(self) -> bool {
        self.0.is_none()
    }

    pub fn authorize(self, game: &HostedGame) -> Result<(), GameError> {
        let is_arbiter = self.is_admin() || self.0 == game.terms().arbiter_token_hash;
        if is_arbiter { Ok(()) } else { Err(GameError::NotArbiter) }
    }
}

impl Intent {
    pub fn new(actor: Actor, version: Option<u32>) -> Self {
        Self { actor, version, has_waited: false }
    }

    pub fn authorize(&self, game: &HostedGame) -> Result<(), GameError> {
        match &self.actor {
            Actor::Person { token_hash, .. } => secrets::seat_of(game, token_hash).map(drop),
            Actor::Guest { code_hash, token_hash } => {
                let seat = game.seat_of(*token_hash).or(game.seat_offered_by(*code_hash));
                seat.map(drop).ok_or(GameError::WrongCode)
            }
            Actor::Engine { .. } => Ok(()),
            Actor::Arbiter { credential, .. } => credential.authorize(game),
        }
    }

    /// What follows from it, once it is [authorized](Self::authorize).
    pub fn decide(&self, replay: &Replay, now_ms: i64) -> Result<Decision, GameError> {
        let (game, current) = (&replay.game, replay.game.version());
        let seat = |token_hash| secrets::seat_of(game, token_hash);
        Ok(match (&self.actor, self.version) {
            (Actor::Person { token_hash, action: Action::Resign }, _)
                if self.has_waited && replay.resigned == Some(seat(token_hash)?) =>
            {
                Decision::Unchanged
            }
            (_, Some(sent)) if sent != current => {
                return Err(GameError::StaleVersion { sent, current });
            }
            (Actor::Person { token_hash, action }, _) => {
                game.decide(seat(token_hash)?, action, now_ms)?
            }
            (Actor::Guest { code_hash, token_hash }, _) => match game.seat_offered_by(*code_hash) {
                Some(side) => game.decide(side, &Action::Join(*token_hash), now_ms)?,
                None => Decision::Unchanged,
            },
            (Actor::Engine { board_token, .. }, _) if *board_token != replay.board_token => {
                Decision::Unchanged
            }
            (Actor::Engine { action, .. }, _) => game.decide(game.game().turn(), action, now_ms)?,
            (Actor::Arbiter { intervention, .. }, _) => {
                Decision::Record(game.intervene(*intervention, now_ms)?)
            }
        })
    }

    /// Whether `what`, which followed the game as it was `then`, is just what this asks for.
    pub fn led_to(&self, what: EventKind, then: &HostedGame, now: &HostedGame) -> bool {
        match &self.actor {
            // The seat is today's, since its token may have been reissued.
            Actor::Person { token_hash, action } => secrets::seat_of(now, token_hash)
                .is_ok_and(|side| then.is_outcome_of(side, action, what)),
            Actor::Guest { .. } | Actor::Engine { .. } => false,
            Actor::Arbiter { intervention, .. } => what == EventKind::Intervened(*intervention),
        }
    }

    pub fn note(&self) -> Option<&str> {
        if let Actor::Arbiter { note, .. } = &self.actor { note.as_deref() } else { None }
    }
}
