//! Who may call each route, and how much.
//!
//! [`Access`] finds each request's `Caller` before the request is routed. The `guard` on every
//! route then holds the caller against that route's entry in `rules`.

mod address;
mod allowance;
mod caller;
mod guard;
mod policy;
mod rules;
mod spec;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use poem::Request;

use self::allowance::Allowances;
pub(crate) use self::allowance::Client;
pub(crate) use self::caller::Caller;
pub(crate) use self::guard::guarded;
pub use self::policy::{Key, Limits, Policy, Role};
pub(crate) use self::spec::{describe_operations, describe_schemes};

/// The policy in force, which can be replaced while the server runs. Clones share it.
#[derive(Clone, Default)]
pub struct Access(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Spares a server with no policy the lock.
    has_policy: AtomicBool,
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
        current.0 = policy;
    }

    pub(crate) fn is_behind_proxy(&self) -> bool {
        !self.0.current.read().unwrap_or_else(PoisonError::into_inner).0.trusted_proxies.is_empty()
    }

    /// Nobody, if there is no policy.
    pub(crate) fn identify(&self, request: &Request) -> Option<Caller> {
        self.0.has_policy.load(Relaxed).then(|| {
            let current = self.0.current.read().unwrap_or_else(PoisonError::into_inner);
            Caller::of(request, &current.0, &current.1)
        })
    }
}
