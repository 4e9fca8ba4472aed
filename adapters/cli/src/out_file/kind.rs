//! The kinds of file that are written, and how each is known.

use std::io::Read;
use std::path::Path;

use checkmate_readers::{is_pgn, text};

/// A kind of file.
pub struct Kind {
    /// As in "is no backup".
    pub name: &'static str,
    /// Whether only its owner may read it. Such a file is also the only copy of what it holds.
    pub is_private: bool,
    /// Whether the file at a path, which begins with these bytes, is one.
    pub recognises: fn(&Path, &[u8]) -> bool,
    /// The endings of names that would promise another form, and what is said after such a name.
    pub refused_extensions: (&'static [&'static str], &'static str),
}

pub const PGN: Kind = Kind {
    name: "plain PGN file",
    is_private: false,
    recognises: |path, start| {
        let is_named = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
        let text = decoded(start);
        text.trim_ascii().is_empty() || is_pgn(&text, is_named)
    },
    refused_extensions: (
        &["gz", "bz2", "zst", "zip", "xz"],
        "names a packed file, but plain text is written: choose another name, and pack it afterwards",
    ),
};

pub const SVG: Kind = Kind {
    name: "SVG file",
    is_private: false,
    recognises: |_, start| {
        let text = decoded(start);
        // Declarations and comments may stand before the first element.
        let mut elements = text.split(|&byte| byte == b'<').skip(1);
        let first = elements.find(|it| !matches!(it.first(), Some(b'?' | b'!')));
        text.trim_ascii_start().starts_with(b"<") && first.is_some_and(|it| it.starts_with(b"svg"))
    },
    refused_extensions: (&[], ""),
};

pub const WORKSHEET: Kind = Kind {
    name: "worksheet",
    is_private: false,
    recognises: |_, start| start.starts_with(checkmate_diagrams::worksheet::OPENING.as_bytes()),
    refused_extensions: (
        &["pdf", "pgn", "epd", "png", "svg", "doc", "docx"],
        "names another kind of file, but HTML is written: end the name with .html, and print the page from a browser",
    ),
};

pub const MAN_PAGE: Kind = Kind {
    name: "man page",
    is_private: false,
    recognises: |_, start| start.split(|&byte| byte == b'\n').any(|it| it.starts_with(b".TH ")),
    refused_extensions: (&[], ""),
};

/// Without a byte order mark, and not in UTF-16.
fn decoded(start: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::new();
    text::reader(start, None).read_to_end(&mut decoded).expect("bytes in memory can be read");
    decoded
}
