//! What a puzzle claims, and whether its solution bears that out.

use checkmate_documents::analysis::SolutionDocument;
use checkmate_documents::problem::Problem;
use checkmate_domain::{Epd, Position};
use serde::Serialize;

/// One way in which a puzzle is not, or not provably, a mate of its stated length with one key.
#[derive(Serialize)]
pub(super) struct Flaw {
    pub code: &'static str,
    pub message: String,
}

/// The N of `dm N` or `bm #N`. A `bm` that names moves states no length.
pub(super) fn stated_length(epd: Epd) -> Result<Option<u32>, Problem> {
    let after_hash = |moves| str::split_whitespace(moves).find_map(|word| word.strip_prefix('#'));
    let Some(text) = epd.operation("dm").or_else(|| after_hash(epd.operation("bm")?)) else {
        return Ok(None);
    };
    let text = text.trim_start_matches('#');
    let cause = match text.parse::<i32>() {
        Ok(length @ 1..) => return Ok(Some(length.unsigned_abs())),
        Ok(..=-1) => {
            "It states that the side to move gets mated; give the position after its move."
        }
        _ => "Its `dm` or `bm #` needs a number of moves from 1, as in `dm 2;`.",
    };
    Err(Problem::malformed_request(cause))
}

pub(super) fn flaws(solution: &SolutionDocument, stated: Option<u32>) -> Vec<Flaw> {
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
    if let Some(length) = solution.mate_in.filter(|&length| length < stated) {
        flaws.push(flaw(
            "shorter_mate",
            format!("it is stated as a mate in {stated}, but {length} will do"),
        ));
    }
    let keys = solution.keys.iter().filter(|key| key.mate_in <= stated).count();
    if keys > 1 {
        flaws.push(flaw("several_keys", format!("{keys} first moves mate within {stated}")));
    }
    if flaws.is_empty() && solution.max_moves < stated {
        flaws.push(flaw("unproven", format!("--max-moves is below the stated {stated}")));
    } else if flaws.is_empty() && !solution.keys_complete {
        flaws.push(flaw("unproven", "time ran out; raise --seconds".to_owned()));
    }
    flaws
}

/// The first move that `bm` names and that has been proven to be no key.
pub(super) fn wrong_key(epd: Epd, start: &Position, solution: &SolutionDocument) -> Option<Flaw> {
    let is_key = |text| {
        let played = start.read_move(text).map(|played| played.to_string());
        played.is_ok_and(|uci| solution.keys.iter().any(|key| key.first_move.uci == uci))
    };
    let mut stated = epd.operation("bm")?.split_whitespace().filter(|word| !word.starts_with('#'));
    let is_proven = solution.keys_complete && !solution.keys.is_empty();
    let wrong = stated.find(|&text| is_proven && !is_key(text))?;
    Some(Flaw { code: "wrong_key", message: format!("`bm` names {wrong:?}, which is not a key") })
}
