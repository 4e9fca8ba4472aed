//! A bounded view of a stream that knows its line and column. Every format is read through it.

use std::io::{self, Read};

use checkmate_documents::problem::Problem;
use memchr::{memchr, memchr_iter, memrchr};

use crate::entry::MAX_QUESTION_BYTES;

/// How much is asked of the source at once. A small file touches no more memory than this.
pub(crate) const CHUNK_BYTES: usize = 64 << 10;

/// How much of a line is shown to tell what kind it is.
const SHOWN_BYTES: usize = 4 << 10;

/// A line and a column of a text, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    #[inline]
    pub fn after(self, passed: &[u8]) -> Self {
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        match memrchr(b'\n', passed) {
            Some(last) => Self {
                line: self.line + memchr_iter(b'\n', passed).count(),
                column: 1 + characters(&passed[last + 1..]),
            },
            None if passed.is_ascii() => Self { column: self.column + passed.len(), ..self },
            None => Self { column: self.column + characters(passed), ..self },
        }
    }

    pub fn malformed(self, cause: impl std::fmt::Display) -> Problem {
        let Self { line, column } = self;
        Problem::malformed_request(format!("Line {line}, column {column}: {cause}"))
            .with_line(line)
            .with_column(column)
    }
}

pub(crate) struct Input<'a> {
    source: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    place: Place,
    is_exhausted: bool,
    /// Why the source ended early. To a format that looks like the end of the text.
    pub failure: Option<io::Error>,
}

impl<'a> Input<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let (source, buffer, place) = (Box::new(source), Vec::new(), Place::START);
        Self { source, buffer, start: 0, end: 0, place, is_exhausted: false, failure: None }
    }

    /// What has been read and not yet passed.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    pub fn advance(&mut self, length: usize) {
        let length = length.min(self.end - self.start);
        self.place = self.place.after(&self.bytes()[..length]);
        self.start += length;
    }

    /// As [`advance`](Self::advance). If that is the rest of the line, it passes the line's end too,
    /// which spares counting columns.
    #[inline]
    pub fn advance_over_line_end(&mut self, length: usize) {
        if self.bytes().get(..=length).and_then(|item| memchr(b'\n', item)) != Some(length) {
            return self.advance(length);
        }
        self.place = Place { line: self.place.line + 1, column: 1 };
        self.start += length + 1;
    }

    /// Passes blanks and byte order marks, and gives the next byte. `None` at the end.
    #[inline]
    pub fn next_symbol(&mut self) -> Option<u8> {
        loop {
            match *self.bytes() {
                [b'\n', ..] => {
                    self.start += 1;
                    self.place = Place { line: self.place.line + 1, column: 1 };
                }
                [b' ' | b'\t' | 0 | 0x0c | 0x1a, ..] => self.advance(1),
                // Files that were joined keep their byte order marks.
                [0xef, 0xbb, 0xbf, ..] => self.advance(3),
                [] | [0xef] | [0xef, 0xbb] if !self.is_exhausted => _ = self.fill(),
                [symbol, ..] => return Some(symbol),
                [] => return None,
            }
        }
    }

    /// Whether the next byte but one is `wanted`.
    pub fn is_second(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        while self.bytes().len() < 2 && self.fill() {}
        self.bytes().get(1).is_some_and(|&byte| wanted(byte))
    }

    /// Shows the rest of the line, or the start of a long one.
    pub fn peek_line(&mut self) -> String {
        loop {
            let shown = &self.bytes()[..self.bytes().len().min(SHOWN_BYTES)];
            let end = memchr(b'\n', shown);
            if end.is_some() || shown.len() == SHOWN_BYTES || self.is_exhausted {
                return String::from_utf8_lossy(&shown[..end.unwrap_or(shown.len())]).into_owned();
            }
            self.fill();
        }
    }

    /// Passes the rest of the line with its end, and gives it to `read` unless it is too long.
    #[inline]
    pub fn take_line<T>(&mut self, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let scan = |bytes: &[u8], _| memchr(b'\n', bytes).ok_or(bytes.len());
        let (length, fits) = self.measure(scan, MAX_QUESTION_BYTES);
        let line = fits.then(|| read(&self.bytes()[..length]));
        self.start = self.end.min(self.start + length + 1);
        self.place = Place { line: self.place.line + 1, column: 1 };
        line
    }

    /// Passes one item, and gives it to `read` unless it has more than `most` bytes. `scan` is shown
    /// each byte once, and whether no more follow. It answers `Ok` with how many of them complete
    /// the item, or `Err` with how many it has used up.
    pub fn take<T>(
        &mut self,
        scan: impl FnMut(&[u8], bool) -> Result<usize, usize>,
        most: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        let (length, fits) = self.measure(scan, most);
        let item = fits.then(|| read(&self.bytes()[..length]));
        self.advance(length);
        item
    }

    /// How much of an item is in the buffer, and whether that is all of it.
    #[inline]
    fn measure(
        &mut self,
        mut scan: impl FnMut(&[u8], bool) -> Result<usize, usize>,
        most: usize,
    ) -> (usize, bool) {
        let (mut length, mut fits) = (0, true);
        loop {
            let scanned = scan(&self.bytes()[length..], self.is_exhausted);
            let (Ok(more) | Err(more)) = scanned;
            length += more;
            fits &= length <= most;
            if scanned.is_ok() || self.is_exhausted {
                return (length, fits);
            }
            if !fits {
                self.advance(std::mem::take(&mut length));
            }
            self.fill();
            // After a failure, the item that it cut short is gone.
            length = length.min(self.bytes().len());
        }
    }

    pub fn is_at_end(&mut self) -> bool {
        self.bytes().is_empty() && !self.fill()
    }

    /// Reads more, if there is more.
    pub fn fill(&mut self) -> bool {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK_BYTES {
            self.buffer.resize(self.end + CHUNK_BYTES, 0);
        }
        while !self.is_exhausted {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.is_exhausted = true,
                Ok(read) => {
                    self.end += read;
                    break;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    // Half of a line may read as another question.
                    self.end = memrchr(b'\n', self.bytes()).map_or(0, |last| last + 1);
                    (self.is_exhausted, self.failure) = (true, Some(error));
                }
            }
        }
        !self.is_exhausted
    }
}
