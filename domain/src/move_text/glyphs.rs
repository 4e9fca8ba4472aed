//! The signs that annotators type, as the numbers that PGN and ChessBase give them.

use std::ops::RangeInclusive;

/// Where White and Black each have a number, programs write White's for both.
const GLYPHS: [(u8, &[&str]); 36] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "+/−", "+/–", "±"]),
    (17, &["-/+", "−/+", "–/+", "∓"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (20, &["+--"]),
    (21, &["--+"]),
    (22, &["⨀", "⊙", "ʘ"]),
    (26, &["○"]),
    (32, &["⟳", "↻"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=∞", "=/∞", "∞=", "∞/=", "=/~", "~/=", "⯹", "©"]),
    (132, &["⇆", "⇄"]),
    (138, &["⨁", "⊕"]),
    (140, &["∆", "Δ"]),
    (141, &["∇"]),
    (142, &["⌓", "≥", ">="]),
    (143, &["≤", "<="]),
    (146, &["N", "TN"]),
    (239, &["⇔", "⟺"]),
    (240, &["⇗"]),
    (241, &["⊞"]),
    (242, &["⟫"]),
    (243, &["⟪"]),
    (245, &["⊥"]),
];

/// The glyphs that speak of the move that follows them, such as "better is".
pub(crate) const BEFORE_A_MOVE: RangeInclusive<u8> = 140..=145;

/// Parts of a move's spelling that may stand apart from it. SAN writes them anew, or has no need.
const SPELLING: [&str; 8] = ["+", "#", "†", "‡", "e.p", "ep", ".", "…"];

/// Whether a character beyond ASCII is a sign by itself.
pub(crate) fn is_sign(symbol: char) -> bool {
    let is_alone = |sign: &&str| sign.strip_prefix(symbol) == Some("");
    !symbol.is_ascii() && GLYPHS.iter().any(|(_, signs)| signs.iter().any(is_alone))
}

/// Whether `word` has nothing but signs.
pub(crate) fn are_known(word: &str) -> bool {
    parts(word).all(|part| part.is_ok())
}

/// The glyphs of a run of signs, such as `??±→`.
pub(crate) fn of_signs(word: &str) -> impl Iterator<Item = u8> {
    parts(word).filter_map(|part| part.ok()?.1)
}

/// The glyphs that end a move, as in `Nf7+!` or `e4+-`.
pub(crate) fn after_move(word: &str) -> impl Iterator<Item = u8> {
    // Most moves have none, and are spared the search.
    of_signs(match word.as_bytes() {
        [.., b'0'..=b'9'] | [.., b'0'..=b'9', b'+' | b'#'] => "",
        _ => ending(word),
    })
}

/// The other signs that end a move: `+` in `Nf7+!`, and none in `e4+-`.
pub(super) fn spelling_after_move(word: &str) -> impl Iterator<Item = &'static str> {
    // Most moves have one at most, and are spared the search.
    let (only, others) = match ending(word) {
        "+" => (Some("+"), ""),
        "#" => (Some("#"), ""),
        others => (None, others),
    };
    let others = parts(others).flatten().filter(|(_, glyph)| glyph.is_none());
    only.into_iter().chain(others.map(|(sign, _)| sign))
}

fn ending(word: &str) -> &str {
    &word[word.trim_end_matches(|c: char| !c.is_alphanumeric() || is_sign(c)).len()..]
}

/// Cuts off the longest sign each time. A character that begins none is an error.
fn parts(mut rest: &str) -> impl Iterator<Item = Result<(&'static str, Option<u8>), char>> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let glyphs = GLYPHS
            .iter()
            .flat_map(|&(number, signs)| signs.iter().map(move |it| (it, Some(number))));
        let known = glyphs.chain(SPELLING.iter().map(|it| (it, None)));
        let begins =
            |sign: &str| sign.as_bytes()[0] == rest.as_bytes()[0] && rest.starts_with(sign);
        let found = known.filter(|(sign, _)| begins(sign)).max_by_key(|(sign, _)| sign.len());
        rest = &rest[found.map_or(first.len_utf8(), |(sign, _)| sign.len())..];
        Some(found.map(|(&sign, number)| (sign, number)).ok_or(first))
    })
}
