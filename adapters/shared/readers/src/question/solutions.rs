//! How many solutions a problem is meant to have, as composers write it.

use super::Question;

/// `2`, `2 solutions` or `2.1.1.1`.
pub(super) fn solution_count(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&count| count > 0).or_else(|| stated_count(text))
}

/// A count among other words.
pub(super) fn stated_count(text: &str) -> Option<usize> {
    let words = || {
        text.split(|it: char| it.is_whitespace() || "(),".contains(it)).filter(|it| !it.is_empty())
    };
    let is_noun = |word: &str| {
        word.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("sol")) || word.starts_with("Lös")
    };
    let in_words = words()
        .zip(words().skip(1))
        .find_map(|(count, noun)| count.parse().ok().filter(|_| is_noun(noun)));
    in_words.or_else(|| words().find_map(by_ply)).filter(|&count| count > 0)
}

/// `2.1.1.1` gives the number of moves at each ply. A date or a version has a longer number, or another end.
fn by_ply(word: &str) -> Option<usize> {
    let word =
        word.trim_end_matches(['.', '…']).strip_suffix(".1").or_else(|| word.strip_suffix(";1"))?;
    let counts =
        word.split(['.', ';']).map(|it| it.parse::<usize>().ok().filter(|_| it.len() == 1));
    let counts = counts.collect::<Option<Vec<_>>>().filter(|it| (2..12).contains(&it.len()))?;
    Some(counts.into_iter().filter(|&count| count > 0).product())
}

impl Question {
    /// Takes a count from a remark, unless one is given under its own name.
    pub(super) fn suggest_solutions(&mut self, remark: &str) {
        if let Some(count) =
            remark.contains(|it: char| it.is_ascii_digit()).then(|| stated_count(remark)).flatten()
        {
            self.task_mut().solutions.get_or_insert(count);
        }
    }
}
