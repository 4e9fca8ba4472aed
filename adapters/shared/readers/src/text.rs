//! Text as editors and shells really save it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs::UTF_16LE;
use encoding_rs_io::DecodeReaderBytesBuilder;

use checkmate_documents::problem::Problem;

/// A whole document as a string, without its byte order mark and with no lone CR.
///
/// Bytes that are not UTF-8 are replaced: they can stand only in a comment or a field that is ignored.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let text = match encoding_rs::Encoding::for_bom(bytes) {
        // Any JSON in UTF-16 has zero bytes.
        Some((_, 2)) if bytes.len() > 2 && !bytes.contains(&0) => {
            return Err(Problem::malformed_request(
                "This UTF-16 text has lost its zero bytes. `curl -d @file` drops them: \
                 use `--data-binary @file`.",
            ));
        }
        // Not the library's decoder, which would bring every encoding's tables into WebAssembly.
        Some((encoding, 2)) => {
            let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
            let units = bytes[2..].as_chunks().0.iter().copied().map(unit);
            String::from_utf16_lossy(&Vec::from_iter(units)).into()
        }
        mark => String::from_utf8_lossy(&bytes[mark.map_or(0, |(_, length)| length)..]),
    };
    if text.contains('\0') {
        return Err(not_text());
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    })
}

pub(crate) fn not_text() -> Problem {
    Problem::malformed_request(
        "This is binary data, not text. Use UTF-8, or UTF-16 with a byte order mark.",
    )
}

/// A stream without its byte order mark, with UTF-16 turned into UTF-8, and with LF ending each line.
/// Other encodings pass as they are.
pub fn reader<R: Read>(source: R) -> impl Read {
    let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    LineEnds { source, after_return: false }
}

/// An encoding that a user names. It parses from a WHATWG label, such as `windows-1251`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// `source` in UTF-8. A byte order mark overrules the encoding, and a bad byte becomes U+FFFD.
    pub fn decode<R: Read>(self, source: R) -> impl Read {
        DecodeReaderBytesBuilder::new().encoding(Some(self.0)).bom_override(true).build(source)
    }
}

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

/// The start of a user's text, quoted and escaped, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
