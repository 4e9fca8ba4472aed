//! A command's inputs, cut between games.

use std::io::{self, Read};
use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_documents::text;
use checkmate_domain::pgn::{Batch, Splitter};

use crate::sources::Sources;

const READ_BYTES: usize = 64 << 10;

/// Some of one input.
pub(super) struct Part {
    pub name: Arc<str>,
    pub games: Result<Batch, Problem>,
    pub is_last: bool,
}

pub(super) struct Parts {
    sources: Sources,
    current: Option<Open>,
    buffer: Vec<u8>,
}

struct Open {
    name: Arc<str>,
    reader: Box<dyn Read + Send>,
    splitter: Splitter,
    is_fresh: bool,
}

impl Parts {
    pub fn new(sources: Sources) -> Self {
        Self { sources, current: None, buffer: vec![0; READ_BYTES] }
    }
}

impl Iterator for Parts {
    type Item = Part;

    fn next(&mut self) -> Option<Part> {
        let mut open = match self.current.take() {
            Some(open) => open,
            None => {
                let source = self.sources.next()?;
                let (name, splitter) = (source.name, Splitter::default());
                match source.reader.map(text::reader) {
                    Ok(reader) => Open { name, reader: Box::new(reader), splitter, is_fresh: true },
                    Err(problem) => return Some(Part { name, games: Err(problem), is_last: true }),
                }
            }
        };
        let name = open.name.clone();
        let games = match open.next_batch(&mut self.buffer) {
            Ok(Some(batch)) => {
                self.current = Some(open);
                Ok(batch)
            }
            Ok(None) => Ok(open.splitter.finish()),
            Err(cause) => Err(Problem::malformed_request(cause).with_source(&*name)),
        };
        Some(Part { name, games, is_last: self.current.is_none() })
    }
}

impl Open {
    /// `None` at the end of the input.
    fn next_batch(&mut self, buffer: &mut [u8]) -> Result<Option<Batch>, String> {
        loop {
            let bytes = match self.reader.read(buffer) {
                Ok(0) => return Ok(None),
                Ok(length) => &buffer[..length],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(format!("It cannot be read to its end: {error}.")),
            };
            // The very first read may give no more than the bytes that were tested for a mark.
            if self.is_fresh && is_binary(bytes) {
                return Err("This is binary data, not PGN text. If it is compressed, unpack it \
                            into a pipe: zstdcat games.pgn.zst | checkmate pgn"
                    .to_owned());
            }
            self.is_fresh &= bytes.len() < 4;
            if let Some(batch) = self.splitter.push(bytes) {
                return Ok(Some(batch));
            }
        }
    }
}

/// Text has no zero bytes, unless as padding at its end.
fn is_binary(start: &[u8]) -> bool {
    start.windows(2).take(4096).any(|pair| pair[0] == 0 && pair[1] != 0)
}
