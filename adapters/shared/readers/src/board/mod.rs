//! The board document: `{"pieces": [...]}` or `{"fen": "..."}`.
//!
//! A board as programs write it takes a quick path that allocates nothing. At the first thing that
//! path does not know, the tolerant reader starts over; it alone says what is wrong with a document.

mod kind;
mod line;
mod plain;
mod positions;
mod stream;
mod syntax;
mod tolerant;

use checkmate_domain::{Color, Role, Setup};
pub use kind::{is_pgn, not_pgn};
pub use positions::{GamePosition, Positions};
pub use stream::{Boards, InputBoard};

use crate::text;
use checkmate_documents::problem::Problem;

/// The most bytes that one board may take.
pub const MAX_BOARD_BYTES: usize = 256 << 10;

const ROLES: [Role; 6] =
    [Role::KING, Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::PAWN];

/// Reads one board. It is not yet validated.
///
/// ```
/// let setup = checkmate_readers::board::read(br#"{"FEN": "7k/8/8/8/8/8/8/K7 b", /* bare kings */}"#)?;
/// assert_eq!(setup.turn(), Some(checkmate_domain::Color::Black));
/// # Ok::<(), checkmate_documents::problem::Problem>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Setup, Problem> {
    match plain::read(bytes) {
        Some((setup, length)) if bytes[length..].trim_ascii().is_empty() => Ok(setup),
        _ => tolerant::read(&text::decode(bytes)?, TextPosition::START),
    }
}

/// The strings, numbers and booleans that a board document has under `keys`, as text.
pub(crate) fn scalars_under<const N: usize>(
    bytes: &[u8],
    keys: [&str; N],
) -> Result<[Option<String>; N], Problem> {
    tolerant::scalars_under(&text::decode(bytes)?, keys)
}

/// A line and a column of a text, from 1.
#[derive(Clone, Copy)]
struct TextPosition {
    line: usize,
    column: usize,
}

impl TextPosition {
    const START: Self = Self { line: 1, column: 1 };

    #[inline]
    fn after(self, passed: &[u8]) -> Self {
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        match memchr::memrchr(b'\n', passed) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', passed).count(),
                column: 1 + characters(&passed[last + 1..]),
            },
            None if passed.is_ascii() => Self { column: self.column + passed.len(), ..self },
            None => Self { column: self.column + characters(passed), ..self },
        }
    }

    fn malformed(self, cause: impl std::fmt::Display) -> Problem {
        let Self { line, column } = self;
        Problem::malformed_request(format!("Line {line}, column {column}: {cause}"))
            .with_line(line)
            .with_column(column)
    }
}

/// Gives `setup` the document's turn. It fails if a FEN has already given the other.
fn agree_on_turn(setup: &mut Setup, turn: Option<Color>) -> Result<(), Color> {
    match (setup.turn(), turn) {
        (Some(in_fen), Some(turn)) if in_fen != turn => return Err(in_fen),
        (_, Some(turn)) => setup.set_turn(turn),
        (_, None) => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests;
