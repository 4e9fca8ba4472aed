//! The operator's keys and limits.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// Who may use the server. By default everything is open to everybody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    /// Whether a request with no key is refused, where nothing else gives it the right.
    pub requires_key: bool,
    /// The keys.
    pub keys: Vec<Key>,
    /// The proxies whose `X-Forwarded-For` names the client.
    pub trusted_proxies: Vec<IpNet>,
    /// What each client may use.
    pub limits: Limits,
}

/// What each client may use of one server. By default there is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The time between two requests, on average. A second's worth may come at once.
    pub request_interval: Option<Duration>,
    /// Unfinished games.
    pub games: Option<NonZeroU32>,
    /// Those of its games in which an engine is thinking.
    pub engine_games: Option<NonZeroU32>,
    /// New games in an hour, which may all come at once.
    pub games_an_hour: Option<NonZeroU32>,
    /// Open connections from its address.
    pub connections: Option<NonZeroU32>,
    /// Open event streams, sockets and exports.
    pub streams: Option<NonZeroU32>,
    /// Its analyses and batches that run or wait.
    pub analyses: Option<NonZeroU32>,
    /// How many of its analyses run at once. Its batches, which are short, get one thread more.
    pub threads: Option<NonZeroU32>,
    /// The time that its analyses and batches may take in a minute.
    pub analysis_a_minute: Option<Duration>,
}

/// A key, as the server knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub(super) name: Arc<str>,
    pub(super) role: Role,
    /// As words, which compare in an eighth of the time of bytes.
    hash: [u64; 4],
}

/// What a key's holder may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Call every route.
    Client,
    /// Also act as any game's arbiter, and list private games.
    Admin,
}

impl Key {
    /// The key whose text has the hash `sha256`. The log calls its holder `name`.
    pub fn new(name: &str, sha256: [u8; 32], role: Role) -> Self {
        Self { name: name.into(), role, hash: words(sha256) }
    }
}

impl Policy {
    /// Whether a request that creates nothing and takes no thread still needs its caller found.
    pub(super) fn concerns_every_request(&self) -> bool {
        self.requires_key
            || !self.keys.is_empty()
            || !self.trusted_proxies.is_empty()
            || self.limits.request_interval.is_some()
    }

    /// Every key is compared, each in constant time.
    pub(super) fn key(&self, text: &[u8]) -> Option<&Key> {
        let hash = words(Sha256::digest(text).into());
        let matching = self.keys.iter().filter(|key| key.hash.ct_eq(&hash).into());
        matching.fold(None, |_, key| Some(key))
    }
}

fn words(hash: [u8; 32]) -> [u64; 4] {
    std::array::from_fn(|index| u64::from_le_bytes(hash.as_chunks().0[index]))
}
