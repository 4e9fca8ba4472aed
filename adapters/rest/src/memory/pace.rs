//! Which transfers are given up when memory is short.

use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::loan::{GRACE, SHORTAGE};

/// A step is this share of the memory that the transfer holds, so a trickle keeps nothing large.
const STEPS: usize = 64;
const LEAST_STEP: usize = 16 << 10;

pub(super) fn step(held: usize) -> usize {
    LEAST_STEP.max(held / STEPS)
}

/// How one transfer is getting on.
#[derive(Default)]
pub(crate) struct Pace {
    /// From the first wait of this step until a shortage after its time is up.
    watch: Option<BoxFuture<'static, ()>>,
    moved: usize,
}

impl Pace {
    /// Notes that `bytes` have moved, in a transfer that holds `held`.
    pub(crate) fn advance(&mut self, bytes: usize, held: usize) {
        self.moved += bytes;
        if self.moved >= step(held) {
            *self = Self::default();
        }
    }

    /// To be polled while the client keeps us waiting. It is ready when the transfer must give way.
    pub(crate) fn poll_give_way(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let watch = self.watch.get_or_insert_with(|| {
            tokio::time::sleep(GRACE).then(|()| SHORTAGE.notified()).boxed()
        });
        ready!(watch.poll_unpin(cx));
        self.watch = None;
        Poll::Ready(())
    }
}
