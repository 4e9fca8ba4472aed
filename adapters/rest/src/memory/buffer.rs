//! Bytes that draw on the budget for as long as they exist.

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use memmap2::MmapMut;

use super::loan::{Loan, Purpose, SMALL, heap_limit, no_room};
use super::pace::step;

/// The most that the budget is sure to have room for in one piece.
pub(crate) const LARGEST: usize = 64 << 20;

pub(crate) struct Buffer {
    heap: Vec<u8>,
    /// Takes over past `SMALL`, or sooner in a crowd. The allocator would keep what the buffers have
    /// freed, and so hold twice the budget, but a mapping goes straight back to the system.
    mapping: Option<MmapMut>,
    len: usize,
    purpose: Purpose,
    loan: Loan,
}

impl Buffer {
    pub(crate) fn new(purpose: Purpose) -> Self {
        Self { heap: Vec::new(), mapping: None, len: 0, purpose, loan: Loan::default() }
    }

    /// Takes over an answer that is complete.
    pub(crate) fn hold(bytes: Vec<u8>) -> Result<Bytes, Problem> {
        if bytes.len() <= SMALL {
            return Ok(bytes.into());
        }
        let mut buffer = Self::new(Purpose::Answer);
        buffer.extend(&bytes)?;
        Ok(buffer.freeze())
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// How much of the budget it has.
    pub(crate) fn held(&self) -> usize {
        self.loan.bytes()
    }

    /// Adds all of `chunk`, or nothing.
    pub(crate) fn extend(&mut self, chunk: &[u8]) -> Result<(), Problem> {
        let end = self.len + chunk.len();
        let capacity = end.next_power_of_two();
        if self.mapping.is_none() && end <= self.heap.capacity().max(heap_limit()) {
            self.loan.cover(capacity, self.purpose)?;
            self.heap.reserve_exact(capacity - self.len);
            self.heap.extend_from_slice(chunk);
        } else {
            // A mapping's pages take no memory until they are written. The loan grows by whole steps,
            // so a trickle waits for its client and not for room, and can be given up.
            self.loan.cover(end.next_multiple_of(step(capacity)), self.purpose)?;
            let mapping = self.mapping_for(end, capacity.max(SMALL))?;
            mapping[end - chunk.len()..end].copy_from_slice(chunk);
        }
        self.len = end;
        Ok(())
    }

    /// Borrows for `bytes` in all, so that it cannot run out of room half way.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Problem> {
        self.loan.cover(bytes.next_multiple_of(step(bytes.next_power_of_two())), self.purpose)?;
        self.mapping_for(bytes, bytes).map(drop)
    }

    /// The mapping, after a move to one of `capacity` if it has no room for `bytes`.
    fn mapping_for(&mut self, bytes: usize, capacity: usize) -> Result<&mut MmapMut, Problem> {
        if self.mapping.as_ref().is_none_or(|mapping| mapping.len() < bytes) {
            let _copy = Loan::of(if self.len > SMALL { self.len } else { 0 }, self.purpose)?;
            let mut larger = MmapMut::map_anon(capacity).map_err(|_| no_room())?;
            larger[..self.len].copy_from_slice(self.as_ref());
            (self.heap, self.mapping) = (Vec::new(), Some(larger));
        }
        self.mapping.as_mut().ok_or_else(no_room)
    }

    pub(crate) fn freeze(self) -> Bytes {
        Bytes::from_owner(self)
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        self.mapping.as_ref().map_or(&self.heap, |mapping| &mapping[..self.len])
    }
}
