//! One budget for the large requests and answers that the server holds for its clients.
//!
//! A client that sends slowly, or never reads, would otherwise pin any amount of memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;
use checkmate_documents::problem::Problem;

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
            LEFT.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(more)).map_err(|_| {
                Problem::at_capacity("Too many large requests and unread answers are in progress.")
            })?;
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

/// Bytes that draw on the budget for as long as they exist.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    loan: Loan,
}

impl Buffer {
    /// Takes over an answer that is complete.
    pub(crate) fn hold(bytes: Vec<u8>) -> Result<Bytes, Problem> {
        if bytes.len() <= FREE_BYTES {
            return Ok(bytes.into());
        }
        let mut loan = Loan::default();
        loan.cover(bytes.len())?;
        Ok(Self { bytes, loan }.freeze())
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn extend(&mut self, chunk: &[u8]) -> Result<(), Problem> {
        self.loan.cover(self.bytes.len() + chunk.len())?;
        self.bytes.extend_from_slice(chunk);
        Ok(())
    }

    pub(crate) fn freeze(mut self) -> Bytes {
        self.bytes.shrink_to_fit();
        Bytes::from_owner(self)
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
