//! A FEN or an EPD, as people copy one: on a line, in a cell or under a key.

use checkmate_documents::problem::Problem;
use checkmate_domain::solver::Stipulation;
use checkmate_domain::{Epd, Position, Setup, Square, copied_fen};
use memchr::memchr3;

use crate::advice::Mishap;
use crate::lines::{is_placement, quoted, trimmed};
use crate::question::{Board, Field, Question, clauses, is_evaluation, is_variant, read_color};

const SEVERAL: &str = "This line holds several positions, with no line ends between them.";

/// The question of one line.
#[inline]
pub(crate) fn question(line: &str) -> Result<Question, Problem> {
    let mut question = Question::default();
    match read(line, &mut question) {
        Ok(()) => Ok(question),
        Err(cause) if cause == SEVERAL => Err(Mishap::Stripped.problem(cause)),
        Err(cause) => Err(question.refuse(cause)),
    }
}

/// Whether a line begins with a position, even a faulty one.
pub(crate) fn is_board(line: &str) -> bool {
    let mut question = Question::default();
    let _ = read(line, &mut question);
    question.board.is_some()
}

/// Gives `question` the position of `text`, and all that its link and its operations say.
pub(crate) fn read(text: &str, question: &mut Question) -> Result<(), String> {
    let line = trimmed(text).trim_end_matches([',', ' ']);
    let (first, rest) =
        line.split_at(memchr3(b' ', b'\t', b';', line.as_bytes()).unwrap_or(line.len()));
    // Only a line that does not start with its ranks pays for the search for a wrapping.
    let is_bare = first.bytes().find(|byte| !byte.is_ascii_alphanumeric()) == Some(b'/')
        && first.is_ascii()
        && memchr3(b'%', b'+', b'#', first.as_bytes()).is_none()
        && is_placement(first);
    if is_bare && rest.is_empty() {
        question.board = Some(Board::Fen(line.to_owned()));
        return Ok(());
    } else if is_bare {
        return read_epd(line, question);
    }
    let (bare, variant) = copied_fen(line).map_err(|error| error.to_string())?;
    let first = bare.split_whitespace().next().unwrap_or_default();
    if !is_placement(first) && !first.eq_ignore_ascii_case("startpos") {
        return Err(match <Setup>::from_fen(&bare) {
            Err(error) if bare.contains('/') => error.to_string(),
            _ => format!("{} is neither a JSON board nor a FEN.", quoted(line)),
        });
    }
    question.set(Field::Variant, &variant.unwrap_or_default())?;
    read_epd(&bare, question)
}

fn read_epd(line: &str, question: &mut Question) -> Result<(), String> {
    let epd = Epd::new(line);
    let fen = epd.fen();
    let is_start = fen.eq_ignore_ascii_case("startpos");
    question.board = Some(if is_start { Board::Start } else { Board::Fen(fen.into_owned()) });
    let mut operations = epd.operations().peekable();
    let Some(&(first, _)) = operations.peek() else { return Ok(()) };
    if placements(line) > 1 {
        return Err(SEVERAL.into());
    }
    if is_stray_move(epd, line, first) {
        return Err(format!(
            "The move {first} follows the FEN. Write `moves {first}` to play it, or `bm {first}` \
             if it is the answer."
        ));
    }
    let mut fields = Vec::new();
    for (opcode, operands) in operations {
        let offset = |part: &str| part.as_ptr().addr() - line.as_ptr().addr();
        let whole = line[offset(opcode)..offset(operands) + operands.len()].trim_end();
        read_operation(whole, opcode, operands, question, &mut fields);
    }
    Field::arrange(&mut fields);
    fields.into_iter().try_for_each(|(field, text)| question.set(field, text))
}

/// Takes what an operation says of the problem, and adds any other field of its to `fields`.
fn read_operation<'a>(
    whole: &'a str,
    opcode: &'a str,
    operands: &'a str,
    question: &mut Question,
    fields: &mut Vec<(Field, &'a str)>,
) {
    use Field::{Condition, Duplex, Id, MaxMoves, Moves, Options, Remark, Twin, Variant};
    let named = |name: &str| name.starts_with(char::is_alphabetic).then(|| Field::named(name))?;
    // People also write `variant=atomic` and `condition: Circe`.
    let name =
        &opcode[..opcode.bytes().position(|it| it == b'=' || it == b':').unwrap_or(opcode.len())];
    let (field, operands) = match named(name) {
        Some(field) if name.len() < opcode.len() || operands.starts_with("= ") => {
            (Some(field), whole[name.len()..].trim_start()[1..].trim().trim_matches('"'))
        }
        field => (field, operands),
    };
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(operands));
    let is_rights = || operands.chars().all(|c| "KQkq-".contains(c)) || is_among(&["no", "none"]);
    let lacks_turn = |question: &Question| question.fen_fields() == 1;
    let first = || clauses(opcode).next().unwrap_or(opcode);
    match field {
        Some(Id) => {
            question.notes.id.get_or_insert_with(|| operands.replace("\\\"", "\""));
        }
        Some(Field::MateIn) if Stipulation::is_written(operands) => {
            fields.push((Field::Stipulation, operands))
        }
        Some(Field::MateIn) if operands.starts_with('M') => fields.push((Field::MateIn, operands)),
        Some(Field::MateIn) => question.task_mut().stipulations.push(format!("#{operands}")),
        Some(Duplex) if operands.is_empty() => fields.push((Duplex, "yes")),
        Some(field @ (Variant | Field::VariantName | Moves | Field::Stipulation | MaxMoves)) => {
            fields.push((field, operands))
        }
        Some(field @ (Options | Duplex | Condition | Twin)) => fields.push((field, operands)),
        // A remark may begin with any word, so these count only with a value of their kind.
        Some(Field::Turn) if read_color(operands).is_some() => fields.push((Field::Turn, operands)),
        Some(Field::Castling) if is_rights() => fields.push((Field::Castling, operands)),
        Some(Field::EnPassant) if operands == "-" || Square::from_name(operands).is_some() => {
            fields.push((Field::EnPassant, operands))
        }
        Some(field @ (Field::Chess960 | Field::BlackToMove))
            if is_among(&["true", "false", "yes", "no", "1", "0"]) =>
        {
            fields.push((field, operands))
        }
        Some(field) if field.is_loose() && field.takes(operands) => fields.push((field, operands)),
        Some(Field::Keys) => question.set_keys(operands),
        _ if operands.is_empty() && is_variant(opcode) => fields.push((Field::Rules, opcode)),
        // A comma ends a stipulation, and a remark follows.
        _ if opcode.contains(',')
            && !is_evaluation(first())
            && Stipulation::is_written(first()) =>
        {
            let first = first();
            fields.extend([(Field::Stipulation, first), (Remark, &whole[first.len()..])])
        }
        _ if !is_evaluation(opcode) && Stipulation::is_written(opcode) => {
            question.task_mut().stipulations.push(format!("{opcode} {operands}").trim().to_owned())
        }
        _ if opcode == "#" && operands.parse::<u32>().is_ok() => {
            question.task_mut().stipulations.push(format!("#{operands}"))
        }
        // In a comment, `#12` may be a problem's number.
        _ if !operands.starts_with(['=', '#']) && Stipulation::is_written(operands) => {
            fields.push((Field::Stipulation, operands))
        }
        _ if (operands.is_empty() || operands.starts_with("to "))
            && lacks_turn(question)
            && read_color(opcode).is_some() =>
        {
            fields.extend([(Field::Turn, opcode), (Remark, whole)])
        }
        // Counts and evaluations fill most suites.
        _ if opcode.len() <= 4
            && operands.bytes().all(|it| it.is_ascii_digit() || it == b'-')
            && !opcode.contains('#')
            && !operands.is_empty() => {}
        _ if matches!(opcode.as_bytes(), [b'c', b'0'..=b'9'] | b"#") || whole.contains('"') => {
            fields.push((Remark, operands))
        }
        _ => fields.push((Remark, whole)),
    }
}

/// Whether `word`, a part of `line`, is a move that runs on from the FEN. After a semicolon or a tab
/// it is a remark or a column, and `c1` and `D1` are opcodes.
fn is_stray_move(epd: Epd, line: &str, word: &str) -> bool {
    let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
    let is_legal = || epd.fen().parse::<Position>().is_ok_and(|it| it.read_move(word).is_ok());
    let is_uci_or_drop = matches!(
        word.as_bytes(),
        [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..] | [_, b'@', ..]
    );
    word.contains(|c: char| c.is_ascii_digit() || c == '-')
        && !matches!(word.as_bytes(), [b'c' | b'D', b'0'..=b'9'])
        && !before.contains([';', '\t'])
        && (is_uci_or_drop || is_legal())
}

/// How many words outside quotes look like a FEN's first field.
pub(crate) fn placements(line: &str) -> usize {
    let words = line.split('"').step_by(2).flat_map(|unquoted| unquoted.split([' ', '\t', ';']));
    words.filter(|word| is_placement(word)).count()
}
