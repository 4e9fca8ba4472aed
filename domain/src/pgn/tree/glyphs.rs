//! The signs that annotators type, as the numbers that PGN gives them.

const GLYPHS: [(u8, &[&str]); 19] = [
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
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (36, &["↑"]),
    (40, &["→"]),
    (132, &["⇆"]),
    (146, &["N", "TN"]),
];

/// The glyphs of a sign that stands alone: a remark on the move, one on the position, or both.
pub(super) fn of_sign(sign: &str) -> impl Iterator<Item = u8> + use<> {
    let on_position = sign.trim_start_matches(['!', '?']);
    let on_move = &sign[..sign.len() - on_position.len()];
    [number(on_move), number(on_position)].into_iter().flatten()
}

/// The glyphs that end a move, as in `Nf7+!` or `e4+-`.
pub(super) fn after_move(word: &str) -> impl Iterator<Item = u8> + use<> {
    let marks = &word[word.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
    let is_sign = number(marks).is_some();
    of_sign(if is_sign { marks } else { marks.strip_prefix(['+', '#']).unwrap_or(marks) })
}

fn number(sign: &str) -> Option<u8> {
    if sign.is_empty() {
        return None;
    }
    GLYPHS.iter().find(|(_, signs)| signs.contains(&sign)).map(|&(number, _)| number)
}
