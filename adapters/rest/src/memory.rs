//! One budget for the large requests and answers that the server holds for its clients.
//!
//! A client that sends slowly, or never reads, would otherwise pin any amount of memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use memmap2::MmapMut;
use serde::Serialize;

/// What any one request or answer may hold without drawing on the budget.
pub(crate) const FREE_BYTES: usize = 256 << 10;

/// What is left of the budget, over the whole process.
static LEFT: AtomicUsize = AtomicUsize::new(256 << 20);

/// A part of the budget, given back when dropped.
#[derive(Default)]
pub(crate) struct Loan(usize);

impl Loan {
    /// Grows to cover `bytes`.
    pub(crate) fn cover(&mut self, bytes: usize) -> Result<(), Problem> {
        let more = bytes.saturating_sub(FREE_BYTES + self.0);
        if more > 0 {
            LEFT.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(more))
                .map_err(|_| no_room())?;
            self.0 += more;
        }
        Ok(())
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if self.0 > 0 {
            LEFT.fetch_add(self.0, Relaxed);
        }
    }
}

fn no_room() -> Problem {
    Problem::at_capacity("Too many large requests and unread answers are in progress.")
}

/// Bytes that draw on the budget for as long as they exist.
#[derive(Default)]
pub(crate) struct Buffer {
    small: Vec<u8>,
    /// Takes over past `FREE_BYTES`. The allocator would keep what large buffers have freed, and so
    /// hold twice the budget, but a mapping goes straight back to the system.
    large: Option<MmapMut>,
    len: usize,
    loan: Loan,
}

impl Buffer {
    /// Takes over an answer that is complete.
    pub(crate) fn hold(bytes: Vec<u8>) -> Result<Bytes, Problem> {
        if bytes.len() <= FREE_BYTES {
            return Ok(bytes.into());
        }
        let mut buffer = Self::default();
        buffer.extend(&bytes)?;
        Ok(buffer.freeze())
    }

    /// `{"results": [...]}`. It is written a result at a time, so that an answer for which there is
    /// no room is given up early.
    pub(crate) fn results(results: impl Iterator<Item = impl Serialize>) -> Result<Bytes, Problem> {
        let (mut answer, mut text) = (Self::default(), Vec::new());
        answer.extend(br#"{"results":["#)?;
        for (index, result) in results.enumerate() {
            text.clear();
            text.extend((index > 0).then_some(b','));
            serde_json::to_writer(&mut text, &result)
                .map_err(|error| Problem::internal_error(error.to_string()))?;
            answer.extend(&text)?;
        }
        answer.extend(b"]}")?;
        Ok(answer.freeze())
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn extend(&mut self, chunk: &[u8]) -> Result<(), Problem> {
        let end = self.len + chunk.len();
        self.loan.cover(end)?;
        if end > self.large.as_ref().map_or(FREE_BYTES, |large| large.len()) {
            let mut larger = MmapMut::map_anon(2 * end).map_err(|_| no_room())?;
            larger[..self.len].copy_from_slice(self.as_ref());
            (self.small, self.large) = (Vec::new(), Some(larger));
        }
        match &mut self.large {
            Some(large) => large[self.len..end].copy_from_slice(chunk),
            None => self.small.extend_from_slice(chunk),
        }
        self.len = end;
        Ok(())
    }

    pub(crate) fn freeze(self) -> Bytes {
        Bytes::from_owner(self)
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        self.large.as_ref().map_or(&self.small, |large| &large[..self.len])
    }
}
