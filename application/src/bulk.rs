//! The referee on the shared pool.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use checkmate_ports::inbound::WorkError;
use checkmate_ports::inbound::bulk::{BulkReferee, Job};
use checkmate_ports::inbound::referee::Referee;

use crate::pool::{Caller, Pool, Work};

/// Runs a referee's long jobs on the pool.
pub struct QueuedReferee {
    referee: Arc<dyn Referee>,
    pool: Pool,
    longest_wait: Duration,
    search_time: Duration,
}

impl QueuedReferee {
    /// A job is refused if its turn has not come within `longest_wait`. A search may then take
    /// `search_time`.
    pub fn new(
        referee: Arc<dyn Referee>,
        pool: Pool,
        longest_wait: Duration,
        search_time: Duration,
    ) -> Self {
        Self { referee, pool, longest_wait, search_time }
    }

    async fn run(&self, kind: Work, time: Duration, job: Job) -> Result<(), WorkError> {
        let referee = Arc::clone(&self.referee);
        let timed = move |caller: &Caller<'_>| {
            let started = Instant::now();
            job(&*referee, &|| started.elapsed() >= time || caller.is_gone());
        };
        self.pool.submit(kind, Some(self.longest_wait), timed).await
    }
}

#[async_trait]
impl BulkReferee for QueuedReferee {
    async fn check(&self, job: Job) -> Result<(), WorkError> {
        self.run(Work::Batch, Duration::MAX, job).await
    }

    async fn search(&self, job: Job) -> Result<(), WorkError> {
        self.run(Work::Analysis, self.search_time, job).await
    }
}
