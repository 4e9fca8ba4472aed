//! Inputs of PGN, cut between games.

use std::io::{self, Read};
use std::sync::Arc;

use checkmate_documents::problem::Problem;
use checkmate_domain::Language;
use checkmate_domain::pgn::{Batch, Splitter};
use checkmate_readers::text::{self, Encoding};
use checkmate_readers::{TAGS, not_pgn};

use super::{Source, Sources, cannot_read};

const READ_BYTES: usize = 64 << 10;

/// Some of one input.
pub struct Part {
    /// The input's.
    pub name: Arc<str>,
    /// How many inputs came before it.
    pub input: u32,
    /// Whole games.
    pub games: Option<Batch>,
    /// Why nothing of the input follows these games.
    pub unreadable: Option<Problem>,
    /// Whether the input ends here.
    pub is_last: bool,
}

impl Part {
    /// The same in parts of about `bytes`.
    pub fn pieces(self, bytes: usize) -> Vec<Self> {
        let piece = |games| Self {
            name: self.name.clone(),
            input: self.input,
            games,
            unreadable: None,
            is_last: false,
        };
        let batches = self.games.iter().flat_map(|batch| batch.pieces(bytes));
        let mut pieces: Vec<_> = batches.map(Some).map(piece).collect();
        pieces.push(Self { games: None, ..self });
        pieces
    }
}

/// Every input, in parts that can be read on any thread.
pub struct Parts {
    encoding: Option<Encoding>,
    language: Language,
    sources: Sources,
    current: Option<Open>,
    buffer: Vec<u8>,
    inputs_ended: u32,
}

struct Open {
    name: Arc<str>,
    reader: Box<dyn Read + Send>,
    splitter: Splitter,
    is_fresh: bool,
}

impl Parts {
    /// They are in `encoding`, if one is named, and their moves have the piece letters of `language`.
    pub fn new(sources: Sources, encoding: Option<Encoding>, language: Language) -> Self {
        Self {
            encoding,
            language,
            sources,
            current: None,
            buffer: vec![0; READ_BYTES],
            inputs_ended: 0,
        }
    }
}

impl Iterator for Parts {
    type Item = Part;

    fn next(&mut self) -> Option<Part> {
        let part = self.next_part(self.inputs_ended)?;
        self.inputs_ended = self.inputs_ended.wrapping_add(part.is_last.into());
        Some(part)
    }
}

impl Parts {
    fn next_part(&mut self, input: u32) -> Option<Part> {
        let mut open = match self.current.take() {
            Some(open) => open,
            None => match self.sources.next()? {
                Source { name, reader: Ok(reader) } => {
                    let reader = Box::new(text::decoder(reader, self.encoding));
                    Open { name, reader, splitter: Splitter::default(), is_fresh: true }
                }
                Source { name, reader: Err(problem) } => {
                    return Some(Part {
                        name,
                        input,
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
        let games = Some(games.with_language(self.language).with_tags(TAGS));
        Some(Part { name, input, games, unreadable, is_last: self.current.is_none() })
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
        not_pgn(&start).map_or(Ok(()), Err)?;
        let batch = self.splitter.push(&start);
        debug_assert!(batch.is_none());
        read.map_err(cannot_read)
    }
}
