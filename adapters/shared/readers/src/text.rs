//! Text as editors and shells really save it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::str::FromStr;

use checkmate_documents::problem::Problem;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::advice::Mishap;

/// A whole document as a string, as [`reader`] gives it.
///
/// Bytes that are not UTF-8 are replaced: they can stand only in a name, a comment or a field that
/// is ignored.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let mark = encoding_rs::Encoding::for_bom(bytes);
    // Any JSON in UTF-16 has zero bytes.
    if matches!(mark, Some((_, 2))) && bytes.len() > 2 && !bytes.contains(&0) {
        return Err(Mishap::Stripped.problem("This UTF-16 text has lost its zero bytes."));
    }
    let text = if mark.is_none() && !bytes.contains(&b'\r') {
        String::from_utf8_lossy(bytes)
    } else {
        let mut plain = Vec::with_capacity(bytes.len());
        reader(bytes, None).read_to_end(&mut plain).map_err(|_| not_text())?;
        String::from_utf8_lossy(&plain).into_owned().into()
    };
    if text.contains('\0') { Err(not_text()) } else { Ok(text) }
}

pub(crate) fn not_text() -> Problem {
    Mishap::NotUtf8
        .problem("This is binary data, not text in UTF-8 or in UTF-16 with a byte order mark.")
}

/// A stream as text: in the encoding of its byte order mark, else in `encoding`, else as it is. The
/// mark is dropped, and LF ends each line.
pub fn reader<R: Read>(source: R, encoding: Option<Encoding>) -> impl Read {
    LineEnds { source: decoder(source, encoding), after_return: false }
}

/// As [`reader`], but lines end as they did. The reader of PGN takes every kind of line end.
pub fn decoder<R: Read>(source: R, encoding: Option<Encoding>) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    // With no encoding named, bytes that are not UTF-8 pass, for PGN and EPD to read as Latin-1.
    decoder.encoding(encoding.map(|it| it.0)).utf8_passthru(encoding.is_none());
    decoder.bom_override(true).strip_bom(true).build(source)
}

/// An encoding that a user names. It parses from a WHATWG label, such as `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Problem;

    fn from_str(label: &str) -> Result<Self, Problem> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or_else(|| {
            Problem::malformed_request(
                "No encoding has this name. Give a WHATWG label, such as utf-8, windows-1251, \
                 koi8-r, iso-8859-2 or gbk.",
            )
        })
    }
}

struct LineEnds<R> {
    source: R,
    after_return: bool,
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.source.read(buffer)?;
            let (mut from, mut kept) = (0, 0);
            while from < read {
                from += usize::from(self.after_return && buffer[from] == b'\n');
                let found = memchr::memchr(b'\r', &buffer[from..read]);
                let length = found.map_or(read - from, |at| at + 1);
                if kept != from {
                    buffer.copy_within(from..from + length, kept);
                }
                (from, kept) = (from + length, kept + length);
                self.after_return = found.is_some();
                if self.after_return {
                    buffer[kept - 1] = b'\n';
                }
            }
            // Nothing kept of something read is the second half of a CRLF, not the end.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
