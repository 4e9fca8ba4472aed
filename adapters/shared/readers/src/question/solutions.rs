//! How many solutions a problem is meant to have, as composers write it.

use checkmate_domain::solver::Stipulation;

use crate::lines::{number, number_in_words};

const NOUNS: [&str; 9] =
    ["solution", "solutions", "sol", "sols", "soln", "solns", "lösung", "lösungen", "soluzioni"];

/// Under its own name: `2`, `two`, `2 solutions` or `2.1.1.1`.
pub(super) fn named_count(text: &str) -> Option<usize> {
    let whole = number(text).filter(|it| it.fract() == 0.0 && *it >= 1.0).map(|it| it as usize);
    // `0.2.1.1` begins with the move that is left out.
    let by_ply = || by_ply(text.strip_prefix("0.").unwrap_or(text)).map(|it| it.0);
    whole.or_else(|| number_in_words(text)).or_else(|| in_words(text)).or_else(by_ply)
}

/// A text that is nothing but `2 solutions`.
pub(super) fn in_words(text: &str) -> Option<usize> {
    let (count, noun) =
        text.trim().trim_matches(['(', ')', '.', ' ']).split_once(char::is_whitespace)?;
    let count = count.parse().ok().filter(|&it| it > 0).or_else(|| number_in_words(count))?;
    NOUNS.contains(&&*noun.trim().to_lowercase()).then_some(count)
}

/// `2.1.1.1` gives the number of moves at each ply. This is their product, and how many plies it has,
/// unless it ends in dots.
fn by_ply(text: &str) -> Option<(usize, Option<usize>)> {
    let text = text.trim().trim_matches(['(', ')', ' ']);
    let bare = text.trim_end_matches(['.', '…']);
    let counts = bare
        .split(['.', ';'])
        .map(|it| it.parse::<usize>().ok().filter(|it| (1..100).contains(it)));
    let counts = counts.collect::<Option<Vec<_>>>().filter(|it| it.len() > 1)?;
    let product = counts.iter().try_fold(1_usize, |all, &count| all.checked_mul(count))?;
    Some((product, (text.len() <= bare.len() + 1).then_some(counts.len())))
}

/// In a remark, `2.1.1.1` could be a version or a section, unless it fits a helpmate's plies.
pub(super) fn remarked_count(text: &str, stipulation: Option<Stipulation>) -> Option<usize> {
    let (moves, (count, plies)) = (stipulation.filter(|it| it.is_helped())?.moves, by_ply(text)?);
    plies.is_none_or(|plies| plies.div_ceil(2) == moves as usize).then_some(count)
}

pub(super) fn may_be_by_ply(text: &str) -> bool {
    by_ply(text).is_some()
}

/// `text` without a count at its end, as in `h#2 2.1.1.1` or `#2 (2 solutions)`, and that count.
pub(super) fn split_count(text: &str) -> (&str, Option<usize>) {
    let split = |(at, _)| {
        let (head, tail) = (text[..at].trim_end().trim_end_matches([' ', ',']), &text[at..]);
        let count = in_words(tail).or_else(|| Some(by_ply(tail)?.0))?;
        head.parse::<Stipulation>().is_ok().then_some((head, Some(count)))
    };
    text.match_indices(char::is_whitespace).take(4).find_map(split).unwrap_or((text, None))
}
