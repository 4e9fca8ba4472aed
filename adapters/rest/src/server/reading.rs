//! Keeps hyper's read buffer within the budget.
//!
//! Hyper doubles a connection's buffer whenever a read fills it, or a head does, and never shrinks it.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Sleep, sleep};

use super::answering::Answering;
use crate::memory::{Loan, Pace, Purpose, RETRY};

/// The most bytes in a request's line and headers.
pub(super) const HEAD_LIMIT: usize = 64 << 10;
/// One byte less than hyper's first buffer.
const SHORT_READ: usize = (8 << 10) - 1;

/// The connections whose buffers may grow, so that a large body takes fewer reads.
static LONG_READERS: Semaphore = Semaphore::const_new(64);

#[derive(Default)]
pub(super) struct Reading {
    pub answering: Answering,
    long_reads: Option<SemaphorePermit<'static>>,
    /// How much has come of a head.
    head: usize,
    /// For the buffer that a long head has left.
    loan: Loan,
    /// Runs while such a head waits for room.
    retry: Option<Pin<Box<Sleep>>>,
    /// It never advances, since the buffer stays.
    pace: Pace,
}

impl Reading {
    /// A connection that `is_sending` an answer is not given up for its buffer.
    pub fn poll(
        &mut self,
        stream: &mut TcpStream,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
        is_sending: bool,
    ) -> Poll<io::Result<()>> {
        let is_answering = self.answering.is_awaited();
        if is_answering {
            self.head = 0;
        }
        let read = self.poll_within_budget(stream, cx, buffer, is_answering);
        if read.is_pending() && self.loan.bytes() > 0 && !is_answering && !is_sending {
            return self.pace.poll_give_way(cx).map(|()| Err(ErrorKind::OutOfMemory.into()));
        }
        read
    }

    /// Notes that an answer has gone out, so that what comes next is another head.
    pub fn begin_again(&mut self) {
        self.head = 0;
    }

    fn poll_within_budget(
        &mut self,
        stream: &mut TcpStream,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
        is_answering: bool,
    ) -> Poll<io::Result<()>> {
        // The buffer doubles. The wait ends at hyper's deadline for a head.
        while self.head >= SHORT_READ
            && self.loan.cover(2 * self.head.min(HEAD_LIMIT), Purpose::Request).is_err()
        {
            ready!(self.retry.get_or_insert_with(|| Box::pin(sleep(RETRY))).as_mut().poll(cx));
            self.retry = None;
        }
        let most = if self.long_reads.is_some() { HEAD_LIMIT } else { SHORT_READ };
        let before = buffer.filled().len();
        ready!(Pin::new(&mut stream.take(most as u64)).poll_read(cx, buffer))?;
        let count = buffer.filled().len() - before;
        if !is_answering {
            self.head += count;
        } else if count == SHORT_READ && self.long_reads.is_none() {
            self.long_reads = LONG_READERS.try_acquire().ok();
        }
        Poll::Ready(Ok(()))
    }
}
