//! A long answer, written straight into the budget.

use std::io;

use bytes::Bytes;
use checkmate_documents::problem::Problem;
use serde::Serialize;

use super::buffer::{Buffer, LARGEST};
use super::loan::{Purpose, patiently_blocking};

const CHUNK: usize = 16 << 10;

/// JSON in the making, which is given up as soon as there is no room for it. It may wait for room,
/// so it belongs on a thread of the pool.
pub(crate) struct JsonWriter {
    written: Buffer,
    /// Serde writes a few bytes at a time.
    chunk: Vec<u8>,
    has_items: bool,
}

impl JsonWriter {
    /// Begins with `opening`, such as `{"results":[`.
    pub(crate) fn new(opening: &str) -> Self {
        Self { written: Buffer::new(Purpose::Answer), chunk: opening.into(), has_items: false }
    }

    pub(crate) fn len(&self) -> usize {
        self.written.len() + self.chunk.len()
    }

    /// Adds `value`, after a comma unless it is the first.
    pub(crate) fn item(&mut self, value: &impl Serialize) -> Result<(), Problem> {
        self.chunk.extend(std::mem::replace(&mut self.has_items, true).then_some(b','));
        self.value(value)
    }

    pub(crate) fn value(&mut self, value: &impl Serialize) -> Result<(), Problem> {
        serde_json::to_writer(self, value).map_err(|error| {
            let other = |error: io::Error| Problem::internal_error(error.to_string());
            io::Error::from(error).downcast().unwrap_or_else(other)
        })
    }

    /// Adds text that is JSON already.
    pub(crate) fn text(&mut self, text: &[u8]) -> Result<(), Problem> {
        for part in text.chunks(CHUNK) {
            self.chunk.extend_from_slice(part);
            self.spill()?;
        }
        Ok(())
    }

    /// The whole, with `ending` added.
    pub(crate) fn finish(mut self, ending: &str) -> Result<Bytes, Problem> {
        self.chunk.extend_from_slice(ending.as_bytes());
        self.spill()?;
        Ok(self.written.freeze())
    }

    fn spill(&mut self) -> Result<(), Problem> {
        if self.len() > LARGEST {
            return Err(Problem::too_large(format!(
                "The answer would be over the limit of {} MiB: ask for less at a time.",
                LARGEST >> 20
            )));
        }
        patiently_blocking(|| self.written.extend(&self.chunk))?;
        self.chunk.clear();
        Ok(())
    }
}

impl io::Write for JsonWriter {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.chunk.extend_from_slice(bytes);
        if self.chunk.len() < CHUNK { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.spill().map_err(io::Error::other)
    }
}
