//! Keeps long requests off the threads that answer the others.

use std::time::{Duration, Instant};

use checkmate_documents::problem::Problem;
use checkmate_pool::{Pool, Work, WorkError};

use crate::access::Caller;
use crate::refusal;

/// Where long requests wait for a thread.
#[derive(Clone)]
pub struct Queue {
    /// The server's threads.
    pub pool: Pool,
    /// A request is refused if its turn has not come within this time.
    pub longest_wait: Duration,
}

impl Queue {
    /// Works out `answer` in its turn. Its argument says whether the client has gone.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        caller: &Caller,
        kind: Work,
        answer: impl FnOnce(&dyn Fn() -> bool) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let asked = Instant::now();
        let turn = caller.turn(kind, self.longest_wait).await?;
        let wait = self.longest_wait.saturating_sub(asked.elapsed());
        let job = self.pool.submit(kind, Some(wait), move |is_cancelled| {
            let _turn = turn;
            answer(is_cancelled)
        });
        job.await.map_err(|error| match error {
            WorkError::AtCapacity => Problem::at_capacity("Too much work is waiting."),
            WorkError::Panicked => refusal::bug(),
        })?
    }
}
