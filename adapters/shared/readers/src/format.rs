//! Tells from its start what a text holds.

use std::fmt;
use std::str::FromStr;

use checkmate_documents::problem::Problem;
use checkmate_domain::pgn::Reader;
use checkmate_domain::variants::Variants;

use crate::advice::Mishap;
use crate::formats::table::Layout;
use crate::formats::{fen, olive, popeye};
use crate::lines::{is_comment, is_movetext, may_be_move, tag_name, trimmed};

/// How much of a text decides its format, unless its first line does.
pub(crate) const WINDOW_BYTES: usize = 64 << 10;

/// How many lines of titles may stand before the questions.
const MOST_TITLES: usize = 20;

/// How the names of files of questions end.
pub const EXTENSIONS: &[&str] = &[
    "json", "jsonl", "ndjson", "jsonc", "fen", "epd", "txt", "pgn", "csv", "tsv", "inp", "olv",
    "yaml", "yml",
];

/// A way of writing questions. It parses from, and displays as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Objects: one, one after another, in an array, or under a key.
    Json,
    /// FEN or EPD lines.
    Fen,
    /// CSV and its like, with a column of FENs.
    Table,
    /// Games.
    Pgn,
    /// Popeye's input.
    Popeye,
    /// The YAML of Olive and YACPDB.
    Olive,
}

impl Format {
    /// Every format's name.
    pub const NAMES: [&str; 6] = ["json", "fen", "table", "pgn", "popeye", "olive"];
    const ALL: [Self; 6] =
        [Self::Json, Self::Fen, Self::Table, Self::Pgn, Self::Popeye, Self::Olive];

    /// The format of a text that begins with `window`, which is [`WINDOW_BYTES`] or the whole text,
    /// and the offset of the line that shows it.
    pub(crate) fn of(window: &[u8]) -> Option<(Self, usize)> {
        let (mut titles, mut has_position_tags, mut has_brackets) = (0, false, false);
        for (offset, line) in first_lines(window) {
            let rest = || String::from_utf8_lossy(&window[offset..]);
            let format = match tag_name(&line).map(str::to_ascii_lowercase).as_deref() {
                // These alone are how programs copy a position.
                Some("fen" | "setup" | "variant") if line.matches('"').count() == 2 => {
                    has_position_tags = true;
                    continue;
                }
                Some(_) => Self::Pgn,
                None if begins_json(&window[offset..]) => Self::Json,
                None if !is_comment(&line) && is_fen_line(&line) => Self::Fen,
                None if has_position_tags && is_comment(&line) => continue,
                None if has_position_tags => Self::Pgn,
                None if Layout::of(&window[offset..]).is_some() => Self::Table,
                None if is_comment(&line) => continue,
                None if is_movetext(&line) => Self::Pgn,
                None if popeye::is_at(&rest()) => Self::Popeye,
                None if olive::is_at(&rest()) => Self::Olive,
                None if fen::is_board(&line) => Self::Fen,
                None => {
                    has_brackets |= titles == 0 && line.starts_with(['{', '[', '/']);
                    titles += 1;
                    if titles == MOST_TITLES { break } else { continue }
                }
            };
            return Some((format, offset));
        }
        // JSON too broken to show a key is still JSON, and gets a message about its syntax.
        has_position_tags.then_some((Self::Pgn, 0)).or(has_brackets.then_some((Self::Json, 0)))
    }

    /// The format, if `start` shows it whatever follows, as JSON and a FEN line do. A pipe of those
    /// is answered as it comes. [`of`](Self::of) gives the same for any text that begins so.
    pub(crate) fn at_once(start: &[u8]) -> Option<Self> {
        let mut offset = 0;
        for bytes in start.split_inclusive(|&byte| byte == b'\n') {
            if begins_json(&start[offset..]) {
                return Some(Self::Json);
            }
            offset += bytes.len();
            let line = String::from_utf8_lossy(bytes.strip_suffix(b"\n")?);
            let line = trimmed(&line);
            if !line.is_empty() && !is_comment(line) {
                return is_fen_line(line).then_some(Self::Fen);
            }
        }
        None
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The first table of `window` that starts at `from` or later, with its offset.
pub(crate) fn find_table(window: &[u8], from: usize) -> Option<(usize, Layout)> {
    let mut offsets = first_lines(window).map(|(offset, _)| offset).filter(|&it| it >= from);
    offsets.find_map(|offset| Some((offset, Layout::of(&window[offset..])?)))
}

/// The lines that have text, each with its offset. Of comments in a row only the last is given,
/// since only that can be a table's header.
fn first_lines(window: &[u8]) -> impl Iterator<Item = (usize, String)> {
    let mut end = 0;
    let all = window.split_inclusive(|&byte| byte == b'\n').map(move |bytes| {
        end += bytes.len();
        (end - bytes.len(), trimmed(&String::from_utf8_lossy(bytes)).to_owned())
    });
    let mut lines = all.filter(|(_, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let mut line = lines.next()?;
        // A semicolon may also end a table's empty first cell.
        let is_remark = |line: &str| is_comment(line) && !line.starts_with(';');
        while let Some(next) = lines.next_if(|next| is_remark(&line.1) && is_comment(&next.1)) {
            line = next;
        }
        Some(line)
    })
    .take(10 * MOST_TITLES)
}

/// A PGN file may begin with a comment in braces, but that has no key.
fn begins_json(text: &[u8]) -> bool {
    let is_opening = |byte: &&u8| b"{[".contains(byte) || byte.is_ascii_whitespace();
    let (opening, rest) = text.split_at(text.iter().take_while(is_opening).count());
    !opening.trim_ascii().is_empty() && matches!(rest, [b'"' | b'}' | b']', ..])
}

/// Whether a line is a FEN or an EPD, and neither a row, a tag nor what may be a key of YAML.
fn is_fen_line(line: &str) -> bool {
    !line.starts_with(['[', '{'])
        && line.split(' ').next().is_some_and(|first| !first.ends_with(':'))
        && fen::is_board(line)
        && !Layout::is_row(line)
}

/// Whether a text has zero bytes as binary files do. Text has them only where a program wrote a C
/// string whole before a line end, or as padding at its end.
pub(crate) fn is_binary(window: &[u8]) -> bool {
    window.windows(2).take(4096).any(|pair| pair[0] == 0 && !matches!(pair[1], 0 | b'\n'))
}

/// Whether a text of no format is a page of prose, so that one message will do for it all.
pub(crate) fn is_prose(window: &[u8]) -> bool {
    let lines = first_lines(window).filter(|(_, line)| !is_comment(line)).take(10);
    lines.filter(|(_, line)| line.matches('/').count() < 4).count() == 10
}

/// Why a text that begins with `start` is not for a reader of PGN, if it is plainly another kind.
pub fn not_pgn(start: &[u8]) -> Option<Problem> {
    if is_binary(start) {
        let cause = "This is binary data, or UTF-16 without a byte order mark, and not PGN text. \
                     Export a database as PGN first.";
        return Some(Mishap::NotUtf8.problem(cause));
    }
    let text = String::from_utf8_lossy(start).replace("\r\n", "\n").replace('\r', "\n");
    let (start, lines) = (text.as_bytes(), || text.lines().map(trimmed));
    if lines().any(|line| tag_name(line).is_some()) {
        return None;
    }
    // A position may stand over a game's moves, as a title or in a comment.
    let has_game = || lines().any(|line| is_movetext(line) || line.contains("} 1."));
    let may_be_moves =
        |line: &str| line.starts_with('{') || line.split_whitespace().take(2).any(may_be_move);
    let cause = match Format::of(start).map(|(format, _)| format) {
        Some(Format::Table) => {
            "This is a table, such as CSV, and not PGN. A column of moves is PGN once it has a * \
             after each game."
        }
        Some(Format::Fen | Format::Popeye | Format::Olive) if !has_game() => {
            "This holds boards and not games."
        }
        Some(Format::Json) if begins_json(start) && !has_game() => "This holds JSON and not games.",
        _ if lines().count() > 10 && !lines().any(may_be_moves) => {
            "This text has neither PGN tags nor moves."
        }
        _ => return None,
    };
    Some(Mishap::NotGames.problem(cause))
}

/// Whether a text that begins with `start` is surely PGN: it opens with a tag or with a game. One
/// that `is_named` as PGN may have anything before its games.
pub fn is_pgn(start: &[u8], is_named: bool) -> bool {
    let text = String::from_utf8_lossy(start);
    let mut lines = text.lines().map(trimmed).filter(|it| !it.is_empty() && !is_comment(it));
    let is_tag = |line| tag_name(line).is_some_and(|name| name.starts_with(char::is_uppercase));
    let has_sign = match is_named {
        true => lines.any(|line| is_tag(line) || is_movetext(line)),
        false => lines.next().is_some_and(is_tag),
    };
    let opens_with_game = || {
        let variants = Variants::built_in();
        let first = Reader::new(start, &variants).next();
        first.is_some_and(|it| it.is_ok_and(|it| it.game().ply() > 0))
    };
    not_pgn(start).is_none() && (has_sign || opens_with_game())
}

impl FromStr for Format {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        let unknown = || format!("The formats are {}.", Self::NAMES.join(", "));
        found.ok_or_else(|| Problem::malformed_request(unknown()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
