use std::borrow::Cow;

use super::epd_operations::Operations;
use super::fen_reader::{is_dash, read_turn};
use crate::Square;

/// A line of a FEN or EPD file: a position, then any operations such as `bm #2; id "first";`.
///
/// ```
/// use checkmate_domain::Epd;
///
/// let epd = Epd::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - dm 1; id \"back; rank\";");
/// assert_eq!(epd.fen(), "6k1/5ppp/8/8/8/8/8/R3K3 w - -");
/// assert_eq!(epd.operation("id"), Some("back; rank"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epd<'a> {
    position: &'a str,
    operations: &'a str,
}

impl<'a> Epd<'a> {
    /// Splits a line where its position ends. A field that is wrong stays with the position, so
    /// that reading the [`fen`](Self::fen) names it.
    pub fn new(line: &'a str) -> Self {
        let line = line.trim_end_matches(|c: char| c == '\0' || c.is_whitespace()).trim_start();
        let before_comment = line.split([';', '#']).next().unwrap_or(line);
        let mut end = 0;
        for (index, field) in before_comment.split_whitespace().enumerate() {
            let field_end = field.as_ptr().addr() - line.as_ptr().addr() + field.len();
            let is_position = match index {
                0 => true,
                // The `h` of `h#2` is no castling right.
                2 if matches!(line.as_bytes()[field_end..], [b'#', b'0'..=b'9', ..]) => {
                    is_dash(field)
                }
                1 => read_turn(field).is_some() || !is_opcode(field),
                2 | 3 => is_dash(field) || Square::from_name(field).is_some() || !is_opcode(field),
                _ => !field.starts_with(|c: char| c.is_alphabetic()),
            };
            if !is_position {
                break;
            }
            end = field_end;
        }
        Self { position: &line[..end], operations: &line[end..] }
    }

    /// The position as a FEN, with the counters of the `hmvc` and `fmvn` operations.
    pub fn fen(&self) -> Cow<'a, str> {
        // Both opcodes have a `v`, and most lines have none.
        if memchr::memchr2(b'v', b'V', self.operations.as_bytes()).is_none() {
            return self.position.into();
        }
        let (mut clock, mut number) = (None, None);
        for (opcode, operands) in self.operations() {
            clock = clock.or(opcode.eq_ignore_ascii_case("hmvc").then_some(operands));
            number = number.or(opcode.eq_ignore_ascii_case("fmvn").then_some(operands));
        }
        if clock.or(number).is_none() || self.position.split_whitespace().count() != 4 {
            return self.position.into();
        }
        format!("{} {} {}", self.position, clock.unwrap_or("0"), number.unwrap_or("1")).into()
    }

    /// Each opcode with its operands. A single quoted operand comes without its quotes. The semicolon
    /// may be missing before a usual opcode, as in `bm Nf7+ dm 4`.
    pub fn operations(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        Operations::new(self.operations)
    }

    /// The `id` operation's text, without its escapes.
    pub fn id(&self) -> Option<String> {
        self.operation("id").map(|id| id.replace("\\\"", "\""))
    }

    /// The operands of the first operation with this opcode, in any letter case.
    pub fn operation(&self, opcode: &str) -> Option<&'a str> {
        self.operations()
            .find(|(found, _)| found.eq_ignore_ascii_case(opcode))
            .map(|(_, operands)| operands)
    }
}

/// The usual opcodes that cannot be mistaken for a field of a position that was cut short.
fn is_opcode(field: &str) -> bool {
    ["am", "bm", "dm", "id", "moves", "pv", "sm"].contains(&field)
}
