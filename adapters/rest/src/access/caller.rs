//! Who sent a request.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use checkmate_documents::problem::Problem;
use checkmate_pool::Work;
use checkmate_ports::inbound::games::{Creator, GameView, Games, NewGame};
use poem::Request;
use poem_openapi::auth::{Bearer, BearerAuthorization};

use super::address;
use super::allowance::{Allowance, Allowances, Client};
use super::places::Place;
use super::policy::{Limits, Policy, Role};

const KEY_HEADER: &str = "X-API-Key";

/// The default is anybody, on a server with no policy.
#[derive(Clone, Default)]
pub(crate) struct Caller {
    pub client: Option<Client>,
    key: PresentedKey,
    requires_key: bool,
    pub(super) allowance: Option<Arc<Allowance>>,
}

/// The key that came with the request.
#[derive(Clone, Copy, Default, PartialEq)]
enum PresentedKey {
    #[default]
    None,
    Wrong,
    Valid(Role),
}

impl Caller {
    pub(super) fn of(request: &Request, policy: &Policy, allowances: &Allowances) -> Self {
        // On a server with no keys, the header may be meant for a gateway in front of it.
        let has_keys = policy.requires_key || !policy.keys.is_empty();
        let text = request.headers().get(KEY_HEADER).filter(|text| has_keys && !text.is_empty());
        let found = text.map(|text| policy.key(text.as_bytes())).or_else(|| {
            let key = policy.key(scrapers_key(request)?.token.as_bytes());
            // Where no key is needed, another token may be a gateway's too.
            (key.is_some() || policy.requires_key).then_some(key)
        });
        let (key, client) = match found {
            Some(Some(key)) => (PresentedKey::Valid(key.role), Client::Key(Arc::clone(&key.name))),
            unknown => {
                let peer = address::peer(request);
                let address = address::client(peer, request.headers(), &policy.trusted_proxies);
                (
                    unknown.map_or(PresentedKey::None, |_| PresentedKey::Wrong),
                    Client::Address(address),
                )
            }
        };
        let has_limits = policy.limits != Limits::default();
        let allowance = has_limits.then(|| allowances.of(&client, policy.limits));
        Self { client: Some(client), key, requires_key: policy.requires_key, allowance }
    }

    pub fn is_admin(&self) -> bool {
        self.key == PresentedKey::Valid(Role::Admin)
    }

    pub(super) fn has_key(&self) -> bool {
        matches!(self.key, PresentedKey::Valid(_))
    }

    /// Counts a request, and refuses a wrong key. It counts first, so that guessing is limited too.
    pub(super) async fn enter(&self) -> Result<(), Problem> {
        self.request().await?;
        match self.key {
            PresentedKey::Wrong => Err(Problem::wrong_key("This server has no such key.")),
            _ => Ok(()),
        }
    }

    /// Refuses a caller with no key, if the server requires one.
    pub(super) fn require_key(&self) -> Result<(), Problem> {
        if self.requires_key && !self.has_key() {
            return Err(Problem::missing_key(format!(
                "This server needs a key: send it as `{KEY_HEADER}: KEY`."
            )));
        }
        Ok(())
    }

    /// Counts a request, or a message on a socket.
    pub async fn request(&self) -> Result<(), Problem> {
        let Some(allowance) = &self.allowance else { return Ok(()) };
        allowance.request().await
    }

    /// Counts one more page of an export, which waits where a request would be refused.
    pub async fn await_turn(&self) {
        if let Some(allowance) = &self.allowance {
            allowance.await_turn().await;
        }
    }

    /// Slows a flood of what is never refused. Its `weight` is about 64 KiB of answer each.
    pub async fn pace(&self, weight: NonZeroU32) {
        if let Some(allowance) = &self.allowance {
            allowance.pace(weight).await;
        }
    }

    pub fn stream(&self) -> Result<Place, Problem> {
        self.allowance.as_ref().map_or(Ok(Place::default()), |allowance| allowance.stream())
    }

    /// Waits until one more of its jobs may go to the pool.
    pub async fn turn(&self, kind: Work, longest_wait: Duration) -> Result<[Place; 2], Problem> {
        let Some(allowance) = &self.allowance else { return Ok(Default::default()) };
        allowance.turn(kind, longest_wait).await
    }

    /// Runs a later part of an analysis, which counts as the first did but is never refused.
    pub async fn go_on_analysing<T>(&self, work: impl Future<Output = T>) -> T {
        match &self.allowance {
            Some(allowance) => allowance.go_on_analysing(work).await,
            None => work.await,
        }
    }

    /// Counts a game that it asks for, and names it as the creator. A game with an engine gets a
    /// place, which goes to [`created`](Self::created).
    pub async fn admit(&self, game: &mut NewGame, games: &dyn Games) -> Result<Place, Problem> {
        let (Some(allowance), Some(client)) = (&self.allowance, &self.client) else {
            return Ok(Place::default());
        };
        let creator =
            |most: NonZeroU32| Creator { name: client.to_string(), max_games: most.get() as usize };
        game.creator = allowance.limits.games.map(creator);
        let place = match game.seats.iter().any(|seat| seat.engine.is_some()) {
            true => allowance.engine_games.admit(games).await?,
            false => Place::default(),
        };
        allowance.new_game().map(|()| place)
    }

    pub fn created(&self, view: &GameView, place: Place) {
        if let Some(allowance) = &self.allowance {
            allowance.engine_games.keep(place, view);
        }
    }
}

/// Prometheus sends its key as a bearer token. On any other route such a token is a game's.
fn scrapers_key(request: &Request) -> Option<Bearer> {
    (request.uri().path() == "/metrics").then(|| Bearer::from_request(request).ok())?
}
