//! A command's inputs, cut between games.

use std::io::{self, Read};
use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_documents::{board, text};
use checkmate_domain::pgn::{Batch, Splitter};

use crate::sources::{Source, Sources, cannot_read};

const READ_BYTES: usize = 64 << 10;

/// Some of one input.
pub(super) struct Part {
    pub name: Arc<str>,
    pub games: Option<Batch>,
    /// Why nothing of the input follows these games.
    pub unreadable: Option<Problem>,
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
            None => match self.sources.next()? {
                Source { name, reader: Ok(reader) } => {
                    let reader = Box::new(text::reader(reader));
                    Open { name, reader, splitter: Splitter::default(), is_fresh: true }
                }
                Source { name, reader: Err(problem) } => {
                    return Some(Part {
                        name,
                        games: None,
                        unreadable: Some(problem),
                        is_last: true,
                    });
                }
            },
        };
        let name = open.name.clone();
        let (games, unreadable) = match open.next_batch(&mut self.buffer) {
            Ok(Some(batch)) => {
                self.current = Some(open);
                (batch, None)
            }
            // The games before a break in the input are still checked.
            end => (open.splitter.finish(), end.err().map(|problem| problem.with_source(&*name))),
        };
        Some(Part { name, games: Some(games), unreadable, is_last: self.current.is_none() })
    }
}

impl Open {
    /// `None` at the end of the input.
    fn next_batch(&mut self, buffer: &mut [u8]) -> Result<Option<Batch>, Problem> {
        if std::mem::take(&mut self.is_fresh) && self.read_start()? < READ_BYTES {
            return Ok(None);
        }
        loop {
            let bytes = match self.reader.read(buffer) {
                Ok(0) => return Ok(None),
                Ok(length) => &buffer[..length],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(cannot_read(error)),
            };
            if let Some(batch) = self.splitter.push(bytes) {
                return Ok(Some(batch));
            }
        }
    }

    /// Reads enough to tell that the input is PGN, which is less than a batch. Gives its length.
    fn read_start(&mut self) -> Result<usize, Problem> {
        let mut start = Vec::new();
        let read = self.reader.by_ref().take(READ_BYTES as u64).read_to_end(&mut start);
        if is_binary(&start) {
            return Err(Problem::malformed_request(
                "This is binary data, not PGN text. Export a database as PGN first; for UTF-16 \
                 without a byte order mark, give --encoding utf-16le.",
            ));
        }
        board::not_pgn(&start).map_or(Ok(()), Err)?;
        let batch = self.splitter.push(&start);
        debug_assert!(batch.is_none());
        read.map_err(cannot_read)
    }
}

/// Text has no zero bytes, unless before a line end or as padding at its end.
fn is_binary(start: &[u8]) -> bool {
    start.windows(2).take(4096).any(|pair| pair[0] == 0 && !matches!(pair[1], 0 | b'\n'))
}
