//! Tells one kind of text from another, so that the wrong file gets one message.

use checkmate_domain::Language;
use checkmate_domain::pgn::Reader;
use checkmate_domain::variants::Variants;

use super::line::{self, is_placement};
use checkmate_documents::problem::Problem;

/// Fewer lines than this may each have a message of their own.
const MANY_LINES: usize = 10;

/// A kind of text that is not boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Pgn,
    Table,
    Other,
}

impl Kind {
    /// What a text is whose `line` is no board. `ahead` is as much as has been read after the
    /// line, if that is the first: a pipe is not waited for.
    pub(super) fn of(line: &str, ahead: Option<&[u8]>) -> Option<Self> {
        if is_movetext(line) {
            return Some(Self::Pgn);
        }
        let ahead = String::from_utf8_lossy(ahead?);
        let lines = ahead.lines().map(str::trim).filter(|line| !line.is_empty());
        let next: Vec<_> = lines.take(MANY_LINES).collect();
        let is_title =
            next.first().and_then(|next| tag(next)).is_some_and(|(name, _)| name == "Event");
        let is_other =
            next.len() == MANY_LINES && !next.into_iter().chain([line]).any(may_be_board);
        if is_table_row(line) {
            Some(Self::Table)
        } else if is_title {
            Some(Self::Pgn)
        } else {
            is_other.then_some(Self::Other)
        }
    }

    pub(super) fn problem(self) -> Problem {
        Problem::malformed_request(match self {
            Self::Pgn => {
                "This is PGN, which holds games and not boards. `checkmate pgn` checks it, and \
                 `checkmate detect` judges it if it is a file of its own."
            }
            Self::Table => {
                "This is a table, such as CSV. `checkmate detect` reads one that is a file of its \
                 own and has a column named FEN."
            }
            Self::Other => {
                "This text holds neither JSON boards nor FEN or EPD lines. Games go to \
                 `checkmate pgn`."
            }
        })
    }
}

/// Why a text that begins with `start` is not for a reader of PGN, if it is plainly another kind.
pub fn not_pgn(start: &[u8]) -> Option<Problem> {
    // Text has no zero bytes, unless before a line end or as padding at its end.
    if start.windows(2).take(4096).any(|pair| pair[0] == 0 && !matches!(pair[1], 0 | b'\n')) {
        return Some(Problem::malformed_request(
            "This is binary data, not PGN text. Export a database as PGN first; for UTF-16 \
             without a byte order mark, give --encoding utf-16le.",
        ));
    }
    let text = String::from_utf8_lossy(start);
    let mut lines = text.lines().map(str::trim);
    if lines.clone().any(|line| tag(line).is_some()) {
        return None;
    }
    let first = lines.find(|line| !line.is_empty() && !is_comment(line))?;
    let is_json = first.starts_with(['{', '[']) && (names_board(&text) || may_be_fen(&text));
    let is_board = is_json || line::read(first, Language::ENGLISH).is_ok();
    // A position may stand over a game's moves, as a title or in a comment.
    let cause = if is_board && !lines.any(is_movetext) && !first.contains("} 1.") {
        "This holds boards and not games. `checkmate detect` judges them, and `checkmate solve` \
         looks for mates."
    } else if is_table_row(first) {
        "This is a table, such as CSV, and not PGN. Give a column of moves to `checkmate pgn` with \
         a * after each game, or a table of FENs to `checkmate detect`."
    } else if text.lines().count() > MANY_LINES && !text.lines().map(str::trim).any(may_be_moves) {
        "This text has neither PGN tags nor moves. Boards go to `checkmate detect`."
    } else {
        return None;
    };
    Some(Problem::malformed_request(cause))
}

/// Whether a text that begins with `start` is surely PGN: it opens with a tag or with a game. One
/// that `is_named` as PGN may have anything before its games.
pub fn is_pgn(start: &[u8], is_named: bool) -> bool {
    let text = String::from_utf8_lossy(start);
    let mut lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !is_comment(it));
    let is_tag = |line| tag(line).is_some_and(|(name, _)| name.starts_with(char::is_uppercase));
    let has_sign = match is_named {
        true => lines.any(|line| is_tag(line) || is_movetext(line)),
        false => lines.next().is_some_and(is_tag),
    };
    let opens_with_game = || {
        let variants = Variants::built_in();
        Reader::new(start, &variants)
            .next()
            .is_some_and(|it| it.is_ok_and(|it| it.game().ply() > 0))
    };
    not_pgn(start).is_none() && (has_sign || opens_with_game())
}

/// The name and the value of a line such as `[White "Tal"]`.
pub(super) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.strip_prefix('[')?.split_once('"')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name.trim_end().chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then(|| (name.trim_end(), rest.split('"').next().unwrap_or(rest)))
}

/// Whether a line begins with a numbered move, as in `1. e4` or `23...Kh8`.
pub(super) fn is_movetext(line: &str) -> bool {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = after_number.trim_start_matches(['.', ' ']).split_whitespace().next().unwrap_or("");
    after_number.len() < line.len() && after_number.starts_with('.') && may_be_move(word)
}

fn may_be_moves(line: &str) -> bool {
    line.starts_with('{') || line.split_whitespace().take(2).any(may_be_move)
}

fn may_be_move(word: &str) -> bool {
    let is_target = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'] | b"O-");
    word.len() <= 16 && !word.contains('/') && word.as_bytes().windows(2).any(is_target)
}

/// Whether a line may be a part of a board, even of a broken one.
fn may_be_board(line: &str) -> bool {
    let has_key = ["\"type\"", "\"color\"", "\"row\""].iter().any(|key| line.contains(key));
    has_key || names_board(line) || begins_json(line) || may_be_fen(line)
}

/// Whether a line begins a JSON board, or a list of them.
pub(super) fn begins_json(line: &str) -> bool {
    matches!(line, "{" | "[") || (line.starts_with(['{', '[']) && names_board(line))
}

/// Whether JSON text has a board's own key.
fn names_board(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.contains("\"pieces\"") || text.contains("\"fen\"")
}

pub(super) fn may_be_fen(text: &str) -> bool {
    text.split_whitespace().any(is_placement)
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// A header that names a column of positions or moves, or a row with a FEN among its cells.
fn is_table_row(line: &str) -> bool {
    let cells: Vec<_> =
        line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"'])).collect();
    let is_heading = |cell: &&str| {
        ["fen", "epd", "pgn", "moves"].iter().any(|name| name.eq_ignore_ascii_case(cell))
    };
    let is_fen = |cell: &&str| cell.split(' ').next().is_some_and(is_placement);
    // An EPD has semicolons after its FEN too, and commas before a space.
    let before_operations = line.split(';').next().unwrap_or(line);
    let has_columns =
        before_operations.split(',').skip(1).any(|cell| !cell.is_empty() && !cell.starts_with(' '));
    let has_fen = cells.iter().filter(|cell| is_fen(cell)).count() == 1
        && (!is_fen(&cells[0]) || has_columns);
    cells.len() > 1 && !line.contains('{') && (cells.iter().any(is_heading) || has_fen)
}
