//! What an EPD line states about its problem: the stipulation, and the keys.

use checkmate_documents::problem::Problem;
use checkmate_domain::Epd;
use checkmate_domain::solver::Stipulation;

/// The moves that `bm` names, as they are written.
pub fn stated_keys(epd: Epd) -> Vec<String> {
    let words = epd.operation("bm").unwrap_or_default().split_whitespace();
    words.filter(|word| names_move(word)).map(str::to_owned).collect()
}

/// What `dm N`, `bm #N`, `bm h#N` and the like state. A `bm` that names moves states nothing.
pub fn stated(epd: Epd) -> Result<Option<Stipulation>, Problem> {
    let mut all = Vec::new();
    for (opcode, operands) in epd.operations() {
        let is = |name: &str| opcode.eq_ignore_ascii_case(name);
        let words = operands.split_whitespace().filter(|_| is("bm") || is("dm"));
        // Elsewhere a bare `=0` is an evaluation.
        let elsewhere =
            [opcode, operands].into_iter().filter(|text| !is("id") && !text.starts_with('='));
        if let Some(other) = words.chain(elsewhere).find(|text| is_other_stipulation(text)) {
            let refusal =
                |cause| Problem::malformed_request(format!("It states {other:?}, but {cause}."));
            all.push(other.parse::<Stipulation>().map_err(refusal)?);
            continue;
        }
        match after_mate_sign(operands) {
            _ if is("dm") => all.push(direct(operands.trim_start_matches('#'))?),
            Some(text) if is("bm") => all.push(direct(text)?),
            _ => {}
        }
    }
    all.dedup();
    match all[..] {
        [first, second, ..] => {
            Err(Problem::malformed_request(format!("It states both {first} and {second}.")))
        }
        _ => Ok(all.pop()),
    }
}

/// The `2` of `#2` or `# 2`. A `#` that only follows a move says that the move mates.
fn after_mate_sign(operands: &str) -> Option<&str> {
    let mut words = operands.split_whitespace().skip_while(|word| !word.starts_with('#'));
    match &words.next()?[1..] {
        "" if operands == "#" => Some(""),
        "" => words.next().filter(|word| !names_move(word)),
        length => Some(length),
    }
}

fn direct(length: &str) -> Result<Stipulation, Problem> {
    let cause = "Its `dm` or `bm #` needs a number of moves from 1, as in `dm 2;`.";
    format!("#{length}").parse().map_err(|_| Problem::malformed_request(cause))
}

/// A helpmate, selfmate, reflexmate, series or stalemate problem, such as `h#2` or `ser-s=5`.
fn is_other_stipulation(text: &str) -> bool {
    let Some(sign) = text.find(['#', '=']) else { return false };
    let (kind, length) = (text[..sign].to_ascii_lowercase(), text[sign + 1..].trim_start());
    let is_known =
        ["", "h", "s", "r", "hs"].contains(&kind.trim_start_matches("ser").trim_start_matches('-'));
    let is_length = length.chars().all(|c| c.is_ascii_digit() || ".*".contains(c));
    is_known && is_length && !text.starts_with('#') && text != "="
}

/// Whether a word of a `bm` is a move, and not a length or a sign that stands apart from its move.
fn names_move(word: &str) -> bool {
    let is_castling = word.starts_with("0-0");
    !word.starts_with('#')
        && !is_other_stipulation(word)
        && !word.starts_with("e.p")
        && (is_castling || word.contains(char::is_alphabetic))
}
