//! A bounded view of a stream that knows its line and column.

use std::io::{self, Read};

use super::extent::Extent;
use crate::board::{MAX_BOARD_BYTES, TextPosition};

/// How much is asked of the source at once. A small file touches no more memory than this.
const CHUNK_BYTES: usize = 64 << 10;

/// How much of a line is shown to tell what kind it is.
const SHOWN_BYTES: usize = 4 << 10;

pub(super) struct Window<'a> {
    source: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    place: TextPosition,
    exhausted: bool,
}

impl<'a> Window<'a> {
    pub fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            place: TextPosition::START,
            exhausted: false,
        }
    }

    /// What has been read and not yet passed.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn place(&self) -> TextPosition {
        self.place
    }

    pub fn advance(&mut self, length: usize) {
        let length = length.min(self.end - self.start);
        self.place = self.place.after(&self.bytes()[..length]);
        self.start += length;
    }

    /// The next byte, and the one after it if that decides what the first means.
    pub fn peek(&mut self) -> io::Result<Option<(u8, u8)>> {
        while matches!(self.bytes(), [] | [b'/' | b'['] | [0xef] | [0xef, _]) && self.fill()? {}
        Ok(self.bytes().first().map(|&first| (first, self.bytes().get(1).copied().unwrap_or(b' '))))
    }

    /// Passes blanks, and shows the next line, or the start of a long one. It is empty at the end.
    pub fn next_line(&mut self) -> io::Result<String> {
        while self.peek()?.is_some_and(|(first, _)| first <= b' ') {
            self.advance(1);
        }
        loop {
            let shown = &self.bytes()[..self.bytes().len().min(SHOWN_BYTES)];
            let end = memchr::memchr(b'\n', shown);
            if end.is_some() || shown.len() == SHOWN_BYTES || self.exhausted {
                let line = String::from_utf8_lossy(&shown[..end.unwrap_or(shown.len())]);
                return Ok(line.trim_end_matches(|c| c <= ' ').to_owned());
            }
            self.fill()?;
        }
    }

    /// Whether the start of the stream holds a NUL, as binary files do. Text has one only where a
    /// program wrote a C string whole before a line end.
    pub fn starts_as_binary(&mut self) -> io::Result<bool> {
        // The first read stops where a byte order mark would end.
        while self.bytes().len() <= 3 && self.fill()? {}
        let bytes = self.bytes();
        Ok(memchr::memchr_iter(0, bytes)
            .any(|at| bytes.get(at + 1).is_some_and(|&next| next != b'\n')))
    }

    /// Reads more if what is left is plainly the start of a line, cut off where a read ended.
    pub fn complete_line(&mut self) -> io::Result<bool> {
        let may_be_whole = matches!(self.bytes().trim_ascii_end().last(), Some(b'}' | b']'));
        let is_short = self.bytes().len() < CHUNK_BYTES;
        Ok(!may_be_whole
            && is_short
            && memchr::memchr(b'\n', self.bytes()).is_none()
            && self.fill()?)
    }

    /// Passes over one item, and gives it to `read` unless it is larger than a board may be.
    pub fn take<T>(
        &mut self,
        mut extent: Extent,
        read: impl FnOnce(&[u8]) -> T,
    ) -> io::Result<Option<T>> {
        let (mut scanned, mut too_large) = (0, false);
        let length = loop {
            match extent.scan(&self.bytes()[scanned..], self.exhausted) {
                Ok(rest) => break scanned + rest,
                Err(more) => scanned += more,
            }
            if scanned > MAX_BOARD_BYTES {
                self.advance(scanned);
                (scanned, too_large) = (0, true);
            }
            self.fill()?;
        };
        let item = (!too_large && length <= MAX_BOARD_BYTES).then(|| read(&self.bytes()[..length]));
        self.advance(length);
        Ok(item)
    }

    /// Reads more, if there is more.
    fn fill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK_BYTES {
            self.buffer.resize(self.end + CHUNK_BYTES, 0);
        }
        while !self.exhausted {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(read) => {
                    self.end += read;
                    break;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(!self.exhausted)
    }
}
