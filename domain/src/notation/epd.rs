use std::borrow::Cow;

use super::epd_operations::{Operations, is_among, is_comment, is_word};
use super::fen_reader::{is_dash, read_turn};
use crate::Square;
use crate::pgn_syntax::text::decode;
use crate::solver::Stipulation;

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
        let ends_field = |c: char| c == ';' || c == '#' || c.is_whitespace();
        let ranks =
            line.bytes().take_while(|&byte| (b'/'..=b'z').contains(&byte) && byte != b';').count();
        let mut end = line[ranks..].find(ends_field).map_or(line.len(), |more| ranks + more);
        for index in 1.. {
            let rest = line[end..].trim_start();
            let (field, after) = rest.split_at(rest.find(ends_field).unwrap_or(rest.len()));
            // The `h` of `h#2` is no castling right, and the `2` of `2#` no counter.
            let is_stipulation = || {
                let word = rest.split(|c: char| c == ';' || c.is_whitespace()).next();
                word.is_some_and(|word| Stipulation::is_written(word.trim_end_matches(',')))
            };
            if field.is_empty()
                || ((after.starts_with('#') || field.starts_with('=') || !field.is_ascii())
                    && is_stipulation())
            {
                break;
            }
            let is_position = match index {
                1 => read_turn(field).is_some() || !is_opcode(field),
                2 | 3 => is_dash(field) || Square::from_name(field).is_some() || !is_opcode(field),
                _ => !field.starts_with(|c: char| c.is_alphabetic()),
            };
            if !is_position {
                break;
            }
            end = line.len() - after.len();
        }
        Self { position: &line[..end], operations: &line[end..] }
    }

    /// A line of a file as text: UTF-8 if it is that, and otherwise the standard's Latin-1, as in PGN.
    pub fn decode(line: &[u8]) -> Cow<'_, str> {
        decode(line)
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
    ["am", "bm", "dm", "id", "pv", "sm"].contains(&field)
        || is_word(field)
        || is_among(field, &["mate", "helpmate", "selfmate"])
        || (is_comment(field) && Square::from_name(field).is_none())
}
