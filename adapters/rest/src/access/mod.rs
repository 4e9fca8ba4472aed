//! Who may call each route, and how much.
//!
//! [`Access`] finds each request's `Caller` before the request is routed. Each operation's first
//! argument is one of the types in `schemes`, which says in the OpenAPI document who may call it,
//! and refuses anybody else.

mod address;
mod allowance;
mod caller;
mod engine_games;
mod places;
mod policy;
mod schemes;

use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use checkmate_documents::problem::Problem;
use poem::Request;

pub(crate) use self::address::peer;
use self::allowance::Allowances;
pub(crate) use self::allowance::Client;
pub(crate) use self::caller::Caller;
pub(crate) use self::places::Place;
pub use self::policy::{Key, Limits, Policy, Role};
pub(crate) use self::schemes::{
    Analyst, Anybody, Credentials, KeyHolder, Player, Scraper, Spectator,
};

/// The policy in force, which can be replaced while the server runs. Clones share it.
#[derive(Clone, Default)]
pub struct Access(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Spares a server with no policy the lock.
    has_policy: AtomicBool,
    /// Spares the detector the lock, on a server that has only the default limits.
    concerns_every_request: AtomicBool,
    current: RwLock<(Policy, Allowances)>,
}

impl Access {
    /// Applies `policy` from the next request on. What clients have used is kept, unless the limits
    /// have changed.
    pub fn set(&self, policy: Policy) {
        let mut current = self.0.current.write().unwrap_or_else(PoisonError::into_inner);
        if current.0.limits != policy.limits {
            current.1 = Allowances::default();
        }
        self.0.has_policy.store(policy != Policy::default(), Relaxed);
        self.0.concerns_every_request.store(policy.concerns_every_request(), Relaxed);
        current.0 = policy;
    }

    pub(crate) fn is_behind_proxy(&self) -> bool {
        !self.current().0.trusted_proxies.is_empty()
    }

    /// Nobody, if there is no policy, or none that could concern a request for one verdict.
    pub(crate) fn identify(&self, request: &Request, is_for_verdict: bool) -> Option<Caller> {
        let matters =
            if is_for_verdict { &self.0.concerns_every_request } else { &self.0.has_policy };
        matters.load(Relaxed).then(|| {
            let current = self.current();
            Caller::of(request, &current.0, &current.1)
        })
    }

    /// Whom the log names for a request that was not identified.
    pub(crate) fn client_at(&self, peer: IpAddr) -> Option<Client> {
        self.0.has_policy.load(Relaxed).then(|| Client::at(peer))
    }

    /// A place for a new connection. A proxy's are those of many clients, and are not counted.
    pub(crate) fn connection(&self, peer: IpAddr) -> Result<Place, Problem> {
        let (policy, allowances) = &*self.current();
        let is_proxy = policy.trusted_proxies.iter().any(|it| it.contains(&peer.to_canonical()));
        if is_proxy || policy.limits.connections.is_none() {
            return Ok(Place::default());
        }
        allowances.of(&Client::at(peer), policy.limits).connection()
    }

    fn current(&self) -> RwLockReadGuard<'_, (Policy, Allowances)> {
        self.0.current.read().unwrap_or_else(PoisonError::into_inner)
    }
}
