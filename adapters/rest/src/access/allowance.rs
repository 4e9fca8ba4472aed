//! What each client has left of its limits.

use std::fmt;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use checkmate_documents::problem::Problem;
use checkmate_pool::Work;
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use hashlink::LruCache;
use ipnet::IpNet;
use tokio::sync::OwnedMutexGuard;

use super::address;
use super::engine_games::EngineGames;
use super::places::{Place, Places, SOON};
use super::policy::Limits;

/// The client that was heard from longest ago is forgotten first, and then starts afresh.
const CLIENTS_REMEMBERED: usize = 50_000;

/// How fast a client gets what is not counted: refusals, the page's files and the health routes.
const PACE: Quota =
    Quota::per_second(NonZeroU32::new(200).unwrap()).allow_burst(NonZeroU32::new(1000).unwrap());
/// A refusal is logged too.
const REFUSAL_WEIGHT: NonZeroU32 = NonZeroU32::new(5).unwrap();
const PAUSE: Duration = Duration::from_millis(250);
const MOST_PAUSES: usize = 4;

/// A stream whose client has vanished is found by its next heartbeat.
const STREAM_WAIT: Duration = Duration::from_secs(20);
const MINUTE: Duration = Duration::from_secs(60);

/// Whom limits hold for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Client {
    Key(Arc<str>),
    Address(IpNet),
}

impl Client {
    /// The client that has no key, and no proxy to speak for it.
    pub fn at(peer: IpAddr) -> Self {
        Self::Address(address::network(peer))
    }
}

impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(name) => write!(f, "key {name}"),
            Self::Address(IpNet::V4(single)) => single.addr().fmt(f),
            Self::Address(network) => network.fmt(f),
        }
    }
}

pub(super) struct Allowances(Mutex<LruCache<Client, Arc<Allowance>>>);

impl Default for Allowances {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(CLIENTS_REMEMBERED)))
    }
}

impl Allowances {
    pub fn of(&self, client: &Client, limits: Limits) -> Arc<Allowance> {
        let mut clients = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        clients.get(client).cloned().unwrap_or_else(|| {
            let allowance = Arc::new(Allowance::new(limits));
            clients.insert(client.clone(), Arc::clone(&allowance));
            allowance
        })
    }
}

pub(super) struct Allowance {
    pub limits: Limits,
    requests: Option<DefaultDirectRateLimiter>,
    pace: DefaultDirectRateLimiter,
    new_games: Option<DefaultDirectRateLimiter>,
    pub engine_games: EngineGames,
    connections: Places,
    streams: Places,
    analyses: Places,
    search_threads: Places,
    batch_threads: Places,
    /// When the analysis time that it has used will all have been earned back. It is locked while
    /// an analysis runs, so a client's analyses take turns.
    repaid_at: Arc<tokio::sync::Mutex<Instant>>,
}

impl Allowance {
    fn new(limits: Limits) -> Self {
        let requests = limits.request_interval.and_then(|interval| {
            let burst = NonZeroU32::new(interval.as_secs_f64().recip().round() as u32);
            Some(Quota::with_period(interval)?.allow_burst(burst.unwrap_or(NonZeroU32::MIN)))
        });
        Self {
            limits,
            requests: requests.map(RateLimiter::direct),
            pace: RateLimiter::direct(PACE),
            new_games: limits.games_an_hour.map(Quota::per_hour).map(RateLimiter::direct),
            engine_games: EngineGames::new(limits.engine_games),
            connections: Places::new(limits.connections),
            streams: Places::new(limits.streams),
            analyses: Places::new(limits.analyses),
            search_threads: Places::new(limits.threads),
            batch_threads: Places::new(limits.threads.map(|threads| threads.saturating_add(1))),
            repaid_at: Arc::new(Instant::now().into()),
        }
    }

    /// Counts a request.
    pub async fn request(&self) -> Result<(), Problem> {
        let Some(requests) = &self.requests else { return Ok(()) };
        let Err(refusal) = requests.check() else { return Ok(()) };
        self.pace(REFUSAL_WEIGHT).await;
        let rate = refusal.quota().replenish_interval().as_secs_f64().recip();
        let rate = (rate * 1000.0).round() / 1000.0;
        Err(Problem::rate_limited(format!("You may send {rate} requests a second."))
            .with_retry_after(refusal.wait_time_from(requests.clock().now())))
    }

    /// Waits until a request can be counted.
    pub async fn await_turn(&self) {
        while let Err(refusal) = self.request().await {
            tokio::time::sleep(Duration::from_secs(refusal.retry_after.unwrap_or(1))).await;
        }
    }

    /// Holds up a client that floods. Refusals at full speed would take the cores from the others.
    pub async fn pace(&self, weight: NonZeroU32) {
        for _ in 0..MOST_PAUSES {
            if self.requests.is_none() || matches!(self.pace.check_n(weight), Ok(Ok(()))) {
                return;
            }
            // At random, or its connections would all wake together.
            tokio::time::sleep(PAUSE.mul_f64(0.5 + fastrand::f64() / 2.0)).await;
        }
    }

    /// Counts a game that is about to be created.
    pub fn new_game(&self) -> Result<(), Problem> {
        let Some(games) = &self.new_games else { return Ok(()) };
        games.check().map_err(|refusal| {
            let most = refusal.quota().burst_size();
            Problem::rate_limited(format!("You may create {most} games an hour."))
                .with_retry_after(refusal.wait_time_from(games.clock().now()))
        })
    }

    pub fn connection(&self) -> Result<Place, Problem> {
        self.connections.take("open connections", "Close one.", SOON)
    }

    pub fn stream(&self) -> Result<Place, Problem> {
        self.streams.take("open streams", "Close one.", STREAM_WAIT)
    }

    /// What a job holds while it is in the pool. A client's further jobs wait here and not in the
    /// pool's queue, so another client's job goes ahead of them.
    pub async fn turn(&self, kind: Work, longest_wait: Duration) -> Result<[Place; 2], Problem> {
        let place = self.analyses.take("analyses in progress", "Wait for an answer.", SOON)?;
        let threads = if kind == Work::Batch { &self.batch_threads } else { &self.search_threads };
        let thread = tokio::time::timeout(longest_wait, threads.wait()).await.map_err(|_| {
            Problem::rate_limited("Your earlier analyses are still running.").with_retry_after(SOON)
        })?;
        Ok([place, thread])
    }

    /// Starts an analysis once the client's earlier ones are done, unless they have used up its time.
    ///
    /// The cost is known only afterwards, and a rate limiter cannot be overdrawn, so this keeps a debt.
    pub async fn analysis(&self) -> Result<Option<Meter>, Problem> {
        let Some(share) = self.limits.analysis_a_minute else { return Ok(None) };
        let repaid_at = Arc::clone(&self.repaid_at).lock_owned().await;
        let started = Instant::now();
        if let Some(wait) = repaid_at.saturating_duration_since(started).checked_sub(MINUTE) {
            let seconds = share.as_secs_f64();
            let detail = format!("You may use {seconds} seconds of analysis a minute.");
            return Err(Problem::rate_limited(detail).with_retry_after(wait));
        }
        Ok(Some(Meter { repaid_at, started, share }))
    }

    /// Runs more of an analysis that has started, and charges for it.
    pub async fn go_on_analysing<T>(&self, work: impl Future<Output = T>) -> T {
        let Some(share) = self.limits.analysis_a_minute else { return work.await };
        let repaid_at = Arc::clone(&self.repaid_at).lock_owned().await;
        let _meter = Meter { repaid_at, started: Instant::now(), share };
        work.await
    }
}

/// Charges when it is dropped, so that hanging up is no way to analyse for free.
pub(super) struct Meter {
    repaid_at: OwnedMutexGuard<Instant>,
    started: Instant,
    share: Duration,
}

impl Drop for Meter {
    fn drop(&mut self) {
        let cost = MINUTE.mul_f64(self.started.elapsed().div_duration_f64(self.share));
        *self.repaid_at = self.started.max(*self.repaid_at) + cost;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_of_addresses_takes_bounded_memory_and_frees_no_busy_client() {
        let (allowances, busy) = (Allowances::default(), Client::Key("club".into()));
        let first = allowances.of(&busy, Limits::default());
        for number in 0..CLIENTS_REMEMBERED as u32 + 1000 {
            let address = Client::Address(IpAddr::from(number.to_be_bytes()).into());
            allowances.of(&address, Limits::default());
            if number % 10_000 == 0 {
                allowances.of(&busy, Limits::default());
            }
        }
        assert!(Arc::ptr_eq(&first, &allowances.of(&busy, Limits::default())));
        assert_eq!(allowances.0.lock().unwrap().len(), CLIENTS_REMEMBERED);
    }
}
