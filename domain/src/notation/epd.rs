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
        let line = line.trim();
        let before_comment = line.split([';', '#']).next().unwrap_or(line);
        let mut end = 0;
        for (index, field) in before_comment.split_whitespace().enumerate() {
            let is_position = match index {
                0 => true,
                1 => read_turn(field).is_some() || !is_opcode(field),
                2 | 3 => is_dash(field) || Square::from_name(field).is_some() || !is_opcode(field),
                _ => !field.starts_with(|c: char| c.is_alphabetic()),
            };
            if !is_position {
                break;
            }
            end = field.as_ptr().addr() - line.as_ptr().addr() + field.len();
        }
        Self { position: &line[..end], operations: &line[end..] }
    }

    /// The position as a FEN, with the counters of the `hmvc` and `fmvn` operations.
    pub fn fen(&self) -> std::borrow::Cow<'a, str> {
        match (self.operation("hmvc"), self.operation("fmvn")) {
            (None, None) => self.position.into(),
            _ if self.position.split_whitespace().count() != 4 => self.position.into(),
            (clock, number) => {
                format!("{} {} {}", self.position, clock.unwrap_or("0"), number.unwrap_or("1"))
                    .into()
            }
        }
    }

    /// Each opcode with its operands. A single quoted operand comes without its quotes.
    pub fn operations(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let mut quoted = false;
        let ends_operation = move |c| {
            quoted ^= c == '"';
            c == ';' && !quoted
        };
        self.operations.split(ends_operation).map(str::trim).filter(|text| !text.is_empty()).map(
            |text| {
                let (opcode, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
                let operands = operands.trim();
                let unquoted = operands.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                (opcode, unquoted.filter(|inner| !inner.contains('"')).unwrap_or(operands))
            },
        )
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
}
