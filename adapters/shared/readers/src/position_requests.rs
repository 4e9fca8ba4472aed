//! Many requests for the referee in one text.

use checkmate_domain::Epd;
use serde_json::{Deserializer, Value};

use checkmate_documents::position::{PositionRequest, written_moves};
use checkmate_documents::problem::Problem;

/// The request on one line: a JSON object, or a FEN or EPD that `moves` may follow. `None` for
/// a blank line or a comment.
pub fn read_line(line: &str) -> Option<Result<PositionRequest, Problem>> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    match line.as_bytes() {
        [] | [b'#' | b';' | b'%', ..] | [b'/', b'/', ..] => None,
        [b'{', ..] => Some(serde_json::from_str(line).map_err(malformed).and_then(of_json)),
        _ => Some(Ok(of_fen(line))),
    }
}

/// The requests of a JSON array, of JSON objects one after another, or of a text with one on
/// each line. A bad one is a problem in its place, and more than `most` are refused.
pub fn read(text: &str, most: usize) -> Result<Vec<Result<PositionRequest, Problem>>, Problem> {
    let text = text.trim();
    let objects = || Deserializer::from_str(text).into_iter::<Value>().take(most + 1);
    let is_array = text.starts_with('[') && !text[1..].starts_with(char::is_uppercase);
    let requests: Vec<_> = if is_array {
        let items: Vec<Value> = serde_json::from_str(text).map_err(malformed)?;
        items.into_iter().take(most + 1).map(of_json).collect()
    } else if let Ok(items) = objects().collect::<Result<Vec<_>, _>>() {
        items.into_iter().map(of_json).collect()
    } else {
        text.lines().filter_map(read_line).take(most + 1).collect()
    };
    match requests.len() {
        0 if !is_array => Err(Problem::malformed_request("There is no position here.")),
        count if count > most => {
            Err(Problem::too_large(format!("A batch may have at most {most} positions.")))
        }
        _ => Ok(requests),
    }
}

fn of_json(item: Value) -> Result<PositionRequest, Problem> {
    match item {
        Value::String(fen) => Ok(of_fen(&fen)),
        Value::Object(_) => serde_json::from_value(item).map_err(malformed),
        _ => Err(Problem::malformed_request("A position is a JSON object, or a FEN.")),
    }
}

fn of_fen(line: &str) -> PositionRequest {
    let moves = |score| written_moves(score).map(str::to_owned).collect();
    let epd = Epd::new(line);
    // Anything else after a FEN, such as a move, is left for the FEN's reader to refuse.
    let is_opcode = |word: &str| {
        word.chars().all(|c| c.is_ascii_lowercase() || c == '#')
            || matches!(word.as_bytes(), [b'c' | b'D', b'0'..=b'9'])
    };
    let is_bare = line.bytes().find(|byte| !byte.is_ascii_alphanumeric()) == Some(b'/');
    if is_bare && epd.operations().next().is_some_and(|(word, _)| is_opcode(word)) {
        let variant = epd.operation("variant").map(str::to_owned);
        let (fen, moves) = (Some(epd.fen().into()), epd.operation("moves").map(moves));
        return PositionRequest { fen, variant, moves };
    }
    let (fen, score) = line.split_once(" moves ").unwrap_or((line, ""));
    PositionRequest { fen: Some(fen.to_owned()), variant: None, moves: Some(moves(score)) }
}

/// Serde's message is cut short, since it may quote the whole input.
fn malformed(error: serde_json::Error) -> Problem {
    let cause: String = error.to_string().chars().take(300).collect();
    Problem::malformed_request(format!("The JSON is not as expected: {cause}."))
}
