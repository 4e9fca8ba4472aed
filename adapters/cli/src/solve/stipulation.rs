//! What a puzzle claims, and whether its solution bears that out.

use checkmate_documents::analysis::StudyDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::solver::{Goal, Question, Stipulation};
use checkmate_domain::{AnyGame, Epd, Language};
use serde::Serialize;

/// One way in which a puzzle is not, or not provably, a mate of its stated length with one key.
#[derive(Serialize)]
pub(super) struct Flaw {
    pub code: &'static str,
    pub message: String,
}

/// What `dm N`, `bm #N`, `bm h#N` and the like state. A `bm` that names moves states nothing.
pub(super) fn stated(epd: Epd) -> Result<Option<Stipulation>, Problem> {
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

pub(super) fn flaws(
    solution: &StudyDocument,
    question: Question,
    stated: Option<u32>,
) -> Vec<Flaw> {
    let flaw = |code, message| Flaw { code, message };
    let Some(stated) = stated else {
        let message = "no length is stated: add `dm N;` to the EPD, or give --max-moves";
        return vec![flaw("no_stated_length", message.to_owned())];
    };
    if solution.no_mate_within >= stated {
        return vec![flaw(
            "no_solution",
            format!("it is stated as a mate in {stated}, but has none"),
        )];
    }
    let mut flaws = Vec::new();
    if let Some(length) =
        solution.mate_in.or(solution.mate_within).filter(|&length| length < stated)
    {
        flaws.push(flaw(
            "shorter_mate",
            format!("it is stated as a mate in {stated}, but {length} will do"),
        ));
    }
    let keys = solution.keys.iter().filter(|key| key.mate_in <= stated).count();
    // A helpmate is often meant to have several solutions.
    let goal = question.stipulation().goal;
    if keys > 1 && matches!(goal, Goal::Mate | Goal::Selfmate) {
        flaws.push(flaw("several_keys", format!("{keys} first moves mate within {stated}")));
    }
    if flaws.is_empty() && solution.max_moves < stated {
        flaws.push(flaw("unproven", format!("--max-moves is below the stated {stated}")));
    } else if flaws.is_empty()
        && question.takes_any()
        && let Some(length) = solution.mate_in
    {
        let message = format!("the mate that --any found takes {length}; lower --max-moves");
        flaws.extend((length > stated).then(|| flaw("unproven", message)));
    } else if flaws.is_empty() && !solution.keys_complete {
        flaws.push(flaw("unproven", "time ran out; raise --seconds".to_owned()));
    }
    flaws
}

/// The first move that `bm` names and that has been proven to be no key.
pub(super) fn wrong_key(
    epd: Epd,
    start: &dyn AnyGame,
    solution: &StudyDocument,
    language: Language,
) -> Option<Flaw> {
    let is_key = |text| {
        let played = language.to_english(text).and_then(|text| start.read_move(&text));
        played.is_ok_and(|m| solution.keys.iter().any(|key| key.first_move.uci == m.to_string()))
    };
    let mut stated = epd.operation("bm")?.split_whitespace().filter(|word| names_move(word));
    let is_proven = solution.keys_complete && !solution.keys.is_empty();
    let wrong = stated.find(|&text| is_proven && !is_key(text))?;
    Some(Flaw { code: "wrong_key", message: format!("`bm` names {wrong:?}, which is not a key") })
}
