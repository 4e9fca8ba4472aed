//! One connection's socket, which a client can neither stall nor lose its last answer on.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, Sleep, sleep};

use super::answering::Answering;
use super::departure::Departure;
use super::reading::Reading;
use crate::access::Place;
use crate::memory::{Loan, Pace, Purpose, SMALL};

/// A closing socket is read until it has been quiet this long, or for `LINGER` in all.
const QUIET: Duration = Duration::from_millis(250);
const LINGER: Duration = Duration::from_secs(5);

pub(super) struct Socket {
    stream: TcpStream,
    write_deadline: Duration,
    reading: Reading,
    departure: Departure,
    /// From when a write has to wait for the client, until everything is written.
    backlog: Option<Box<Backlog>>,
    /// Once closing: the quiet timer, and when to stop regardless.
    closing: Option<(Pin<Box<Sleep>>, Instant)>,
    /// The server's and the client's, held here so that they last through an upgrade to a WebSocket.
    _places: (OwnedSemaphorePermit, Place),
}

/// An answer that its client has yet to read.
struct Backlog {
    /// Starts again whenever the client takes some.
    deadline: Pin<Box<Sleep>>,
    pace: Pace,
    /// The size of its largest part, when it first had to wait.
    bytes: usize,
    _loan: Loan,
}

impl Backlog {
    fn new(bytes: usize, deadline: Duration) -> io::Result<Box<Self>> {
        // A large answer has borrowed for itself. Of a small one, we see only what is left to send.
        let loan = Loan::of(if bytes > SMALL { 0 } else { SMALL }, Purpose::Sending);
        let _loan = loan.map_err(|_| ErrorKind::OutOfMemory)?;
        Ok(Box::new(Self {
            deadline: Box::pin(sleep(deadline)),
            pace: Pace::default(),
            bytes,
            _loan,
        }))
    }
}

impl Socket {
    pub(super) fn new(
        stream: TcpStream,
        places: (OwnedSemaphorePermit, Place),
        write_deadline: Duration,
    ) -> Self {
        // It fails only on a connection that is already dead, which the first read reports.
        let _ = stream.set_nodelay(true);
        Self {
            stream,
            write_deadline,
            reading: Reading::default(),
            departure: Departure::default(),
            backlog: None,
            closing: None,
            _places: places,
        }
    }

    pub(super) fn answering(&self) -> Answering {
        self.reading.answering.clone()
    }

    fn unless_stalled(
        &mut self,
        cx: &mut Context<'_>,
        write: Poll<io::Result<usize>>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) = write? {
            self.reading.begin_again();
            if let Some(backlog) = &mut self.backlog {
                backlog.deadline.as_mut().reset(Instant::now() + self.write_deadline);
                backlog.pace.advance(written, backlog.bytes);
            }
            return Poll::Ready(Ok(written));
        }
        let backlog = match &mut self.backlog {
            Some(backlog) => backlog,
            none => {
                let bytes = parts.iter().map(|part| part.len()).max().unwrap_or_default();
                none.insert(Backlog::new(bytes, self.write_deadline)?)
            }
        };
        if backlog.pace.poll_give_way(cx).is_ready() {
            return Poll::Ready(Err(ErrorKind::OutOfMemory.into()));
        }
        backlog.deadline.as_mut().poll(cx).map(|()| Err(ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Self { stream, reading, backlog, .. } = self.get_mut();
        reading.poll(stream, cx, buffer, backlog.is_some())
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let sent @ 1.. = self.departure.take_sent(slices.first().map_or(0, |it| it.len())) {
            return Poll::Ready(Ok(sent));
        }
        let write = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.unless_stalled(cx, write, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    /// Hyper calls it whenever it is polled and has written everything, also while it waits for an
    /// answer. An error ends the connection, and with it the work on that answer.
    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { stream, reading, departure, backlog, .. } = self.get_mut();
        *backlog = None;
        Poll::Ready(departure.check(stream, cx, &reading.answering))
    }

    /// Closing with unread bytes resets the connection, and a client still sending an oversized
    /// body would never see its 413. So what arrives is discarded for a while first.
    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { stream, closing, .. } = self.get_mut();
        if closing.is_none() {
            ready!(Pin::new(&mut *stream).poll_shutdown(cx))?;
        }
        let (quiet, end) =
            closing.get_or_insert_with(|| (Box::pin(sleep(QUIET)), Instant::now() + LINGER));
        let mut discarded = [0; 16 << 10];
        loop {
            let mut buffer = ReadBuf::new(&mut discarded);
            match Pin::new(&mut *stream).poll_read(cx, &mut buffer) {
                Poll::Ready(Ok(())) if !buffer.filled().is_empty() && Instant::now() < *end => {
                    quiet.as_mut().reset(Instant::now() + QUIET);
                }
                Poll::Ready(_) => return Poll::Ready(Ok(())),
                Poll::Pending => return quiet.as_mut().poll(cx).map(Ok),
            }
        }
    }
}
