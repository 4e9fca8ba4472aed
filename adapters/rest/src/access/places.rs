//! A limit on how many of one thing a client has at once.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use checkmate_documents::problem::Problem;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// The wait that is advised when a place may come free at any moment.
pub(super) const SOON: Duration = Duration::from_secs(1);

/// With no limit, there is always a place.
pub(super) struct Places(Option<(Arc<Semaphore>, NonZeroU32)>);

/// One of them, until it is dropped.
#[derive(Default)]
pub(crate) struct Place(Option<OwnedSemaphorePermit>);

impl Place {
    /// Whether there are only so many.
    pub(super) fn is_limited(&self) -> bool {
        self.0.is_some()
    }

    /// Keeps the place for as long as `stream` exists.
    pub fn hold<T: 'static>(self, stream: BoxStream<'static, T>) -> BoxStream<'static, T> {
        let Some(place) = self.0 else { return stream };
        stream.inspect(move |_| _ = &place).boxed()
    }
}

impl Places {
    pub fn new(most: Option<NonZeroU32>) -> Self {
        let permits = |most: NonZeroU32| Semaphore::MAX_PERMITS.min(most.get() as usize);
        Self(most.map(|most| (Arc::new(Semaphore::new(permits(most))), most)))
    }

    /// A place, or a refusal that calls them `things` and ends with `advice`.
    pub fn take(&self, things: &str, advice: &str, wait: Duration) -> Result<Place, Problem> {
        let Some((places, most)) = &self.0 else { return Ok(Place::default()) };
        let permit = Arc::clone(places).try_acquire_owned().map_err(|_| {
            let detail = format!("You are at your limit of {things}, which is {most}. {advice}");
            Problem::rate_limited(detail).with_retry_after(wait)
        })?;
        Ok(Place(Some(permit)))
    }

    /// A place, once those who asked before have had theirs.
    pub async fn wait(&self) -> Place {
        let Some((places, _)) = &self.0 else { return Place::default() };
        Place(Arc::clone(places).acquire_owned().await.ok())
    }
}
