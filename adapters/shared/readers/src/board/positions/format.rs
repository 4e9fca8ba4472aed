//! Tells from its first lines what a text holds.

use std::io::{self, Read};

use checkmate_domain::Language;

use super::table::Layout;
use crate::board::kind::{self, is_comment, is_movetext};
use crate::board::line;

/// The most that is read to decide.
const START_BYTES: usize = 64 << 10;

/// How many lines of titles and remarks may stand before games or a table.
const MOST_TITLE_LINES: usize = 20;

pub(super) enum Format {
    /// Also any other text, which the reader of boards then refuses.
    Boards,
    Pgn,
    Table(Layout),
}

/// The format, the bytes that were read to tell it, and the failure that ended them, if any.
pub(super) fn read(source: &mut impl Read) -> (Format, Vec<u8>, Option<io::Error>) {
    let (mut start, mut length) = (vec![0; START_BYTES], 0);
    loop {
        let (read, failure) = match source.read(&mut start[length..]) {
            Ok(read) => (read, None),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => (0, Some(error)),
        };
        length += read;
        let is_all = read == 0 || length == START_BYTES;
        // The first read stops where a byte order mark would end.
        let format = (is_all || length > 3).then(|| of(&start[..length], is_all)).flatten();
        if let Some(format) = format.or(is_all.then_some(Format::Boards)) {
            start.truncate(length);
            return (format, start, failure);
        }
    }
}

/// `None` if more must be read. A pipe of boards is never kept waiting, even by a bad one.
fn of(start: &[u8], is_all: bool) -> Option<Format> {
    let (mut titles, mut has_position_tags, mut end) = (0, false, 0);
    for (index, bytes) in start.split_inclusive(|&byte| byte == b'\n').enumerate() {
        let offset = end;
        end += bytes.len();
        let text = String::from_utf8_lossy(bytes);
        let line = text.trim_matches(|c: char| c <= ' ' || c == '\u{feff}');
        if begins_json(line) {
            return Some(Format::Boards);
        }
        if !is_all && !bytes.ends_with(b"\n") {
            return None;
        }
        if line.is_empty() || (is_comment(line) && !line.starts_with(';')) {
            continue;
        }
        if let Some((name, _)) = kind::tag(line) {
            // These alone are how programs copy a position.
            let is_position = ["fen", "setup", "variant"].contains(&&*name.to_ascii_lowercase());
            if !is_position || line.matches('"').count() > 2 || !line.ends_with(']') {
                return Some(Format::Pgn);
            }
            has_position_tags = true;
        } else if !is_comment(line) && line::read(line, Language::ENGLISH).is_ok() {
            return Some(Format::Boards);
        } else if has_position_tags {
            let is_board = is_comment(line) || kind::may_be_fen(line);
            return Some(if is_board { Format::Boards } else { Format::Pgn });
        } else if let Some(layout) = Layout::of(start, offset, index + 1)
            && (layout.has_header() || !is_comment(line))
        {
            return Some(Format::Table(layout));
        } else if is_movetext(line) && !kind::may_be_fen(line) {
            return Some(Format::Pgn);
        } else if !is_comment(line) {
            titles += 1;
            if titles > MOST_TITLE_LINES || kind::may_be_fen(line) {
                return Some(Format::Boards);
            }
        }
    }
    (titles > 0 && !has_position_tags).then_some(Format::Boards)
}

/// A PGN file may begin with a comment in braces, but that has no key.
fn begins_json(line: &str) -> bool {
    let inside = line.trim_start_matches(['{', '[', ' ', '\t']);
    inside.len() < line.len() && inside.starts_with('"')
}
