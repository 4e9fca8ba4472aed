//! Who sent a request.

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::games::Creator;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use poem::http::header;
use poem::{FromRequest, Request, RequestBody};
use tokio::sync::OwnedSemaphorePermit;

use super::address;
use super::allowance::{Allowance, Allowances, Client};
use super::policy::{Limits, Policy, Role};
use super::rules::Needs;

pub(super) const KEY_HEADER: &str = "X-API-Key";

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

/// One of a client's streams, until it is dropped.
pub(crate) struct StreamPlace(Option<OwnedSemaphorePermit>);

impl StreamPlace {
    /// Keeps the place for as long as `stream` exists.
    pub fn hold<T: 'static>(self, stream: BoxStream<'static, T>) -> BoxStream<'static, T> {
        let Some(place) = self.0 else { return stream };
        stream.inspect(move |_| _ = &place).boxed()
    }
}

impl Caller {
    pub(super) fn of(request: &Request, policy: &Policy, allowances: &Allowances) -> Self {
        // On a server with no keys, the header may be meant for a gateway in front of it.
        let has_keys = policy.requires_key || !policy.keys.is_empty();
        let text = request.headers().get(KEY_HEADER).filter(|text| has_keys && !text.is_empty());
        let (key, client) = match text.map(|text| policy.key(text.as_bytes())) {
            Some(Some(key)) => (PresentedKey::Valid(key.role), Client::Key(Arc::clone(&key.name))),
            unknown => {
                let peer = request.remote_addr().as_socket_addr().map(|address| address.ip());
                let peer = peer.unwrap_or(IpAddr::V4(Ipv4Addr::UNSPECIFIED));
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

    /// Tokens are for the game to judge.
    pub(super) fn authorize(&self, needs: Needs, request: &Request) -> Result<(), Problem> {
        let has_token = || request.headers().contains_key(header::AUTHORIZATION);
        match (needs, self.key) {
            (Needs::Nothing, _) => Ok(()),
            (_, PresentedKey::Wrong) => Err(Problem::wrong_key("This server has no such key.")),
            (Needs::Game, _) => Ok(()),
            (Needs::Arbiter, _) if self.is_admin() || has_token() => Ok(()),
            (Needs::Arbiter, PresentedKey::Valid(_)) => Err(Problem::admin_only(
                "This needs an admin key, or the arbiter's token as `Authorization: Bearer TOKEN`.",
            )),
            (_, PresentedKey::None) if self.requires_key => Err(Problem::missing_key(format!(
                "This server needs a key: send it as `{KEY_HEADER}: KEY`."
            ))),
            _ => Ok(()),
        }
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

    pub fn stream(&self) -> Result<StreamPlace, Problem> {
        self.allowance.as_ref().map_or(Ok(None), |allowance| allowance.stream()).map(StreamPlace)
    }

    /// The caller as the creator of games, if it may have only so many.
    pub fn creator(&self) -> Option<Creator> {
        let most = self.allowance.as_ref()?.limits.games?;
        Some(Creator { name: self.client.as_ref()?.to_string(), max_games: most.get() as usize })
    }
}

impl<'a> FromRequest<'a> for Caller {
    async fn from_request(request: &'a Request, _: &mut RequestBody) -> poem::Result<Self> {
        Ok(request.data::<Self>().cloned().unwrap_or_default())
    }
}
