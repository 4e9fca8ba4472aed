//! Tells a client that has gone from one that has only finished sending.
//!
//! Both end their half of the connection in the same way. The difference shows when we write, since
//! a client that has gone resets the connection. So a client that waits is sent the first bytes of
//! its answer early, which are the same for any answer, and a stream sends a heartbeat.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::ReadBuf;
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

use super::answering::Answering;

const START_OF_ANSWER: &[u8] = b"HTTP/1.";
/// We look for a reset this often during the first second, and then once a second.
const SHORT_PAUSE: Duration = Duration::from_millis(100);
const LONG_PAUSE: Duration = Duration::from_secs(1);
const SHORT_PAUSES: u32 = 10;

#[derive(Default)]
pub(super) struct Departure {
    /// From when the client has finished sending: the time of the next look.
    timer: Option<Pin<Box<Sleep>>>,
    looks: u32,
    /// How much of the next answer has been sent.
    sent_early: usize,
}

impl Departure {
    /// Fails once the client has gone. Everything that was to be written must have been.
    pub fn check(
        &mut self,
        stream: &TcpStream,
        cx: &mut Context<'_>,
        answering: &Answering,
    ) -> io::Result<()> {
        if !answering.is_awaited() && !answering.is_stream() {
            return Ok(());
        }
        let timer = match &mut self.timer {
            Some(timer) => timer,
            none => match stream.poll_peek(cx, &mut ReadBuf::new(&mut [0]))? {
                Poll::Ready(0) => none.insert(Box::pin(sleep(SHORT_PAUSE))),
                _ => return Ok(()),
            },
        };
        while timer.as_mut().poll(cx).is_ready() {
            stream.take_error()?.map_or(Ok(()), Err)?;
            self.looks += 1;
            let pause = if self.looks < SHORT_PAUSES { SHORT_PAUSE } else { LONG_PAUSE };
            timer.as_mut().reset(Instant::now() + pause);
            // At once, and after 1, 2, 4 seconds and so on, since the client may still leave later.
            let seconds = self.looks.saturating_sub(SHORT_PAUSES - 1);
            if self.looks > 1 && !seconds.is_power_of_two() {
                continue;
            } else if !answering.is_awaited() {
                answering.ask_for_heartbeat();
            } else if let Some(&byte) = START_OF_ANSWER.get(self.sent_early) {
                match stream.try_write(&[byte]) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    written => self.sent_early += written?,
                }
            }
        }
        Ok(())
    }

    /// How many of `length` bytes that are about to be written have been sent already.
    pub fn take_sent(&mut self, length: usize) -> usize {
        let sent = self.sent_early.min(length);
        self.sent_early -= sent;
        sent
    }
}
