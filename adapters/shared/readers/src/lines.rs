//! What one line looks like, as every format sees it.

/// Without the blanks, zero bytes and byte order marks round it.
pub(crate) fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c <= ' ' || c.is_whitespace() || c == '\u{feff}')
}

/// The words of a list, with any blanks, commas or semicolons between them.
pub(crate) fn list_items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|it| !it.is_empty())
}

/// A remark, or the fence that Markdown puts round a pasted text.
pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';', '%']) || line.starts_with("//") || is_fence(line)
}

pub(crate) fn is_fence(line: &str) -> bool {
    let label = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"));
    label.is_some_and(|label| !label.contains('/'))
}

/// Whether a value is what a spreadsheet, a database or a data frame writes for none.
pub(crate) fn is_blank(value: &str) -> bool {
    [
        "-", "–", "—", "?", "[]", "{}", "none", "null", "nil", "nan", "na", "n/a", "#n/a", "<na>",
        "\\N",
    ]
    .iter()
    .any(|blank| blank.eq_ignore_ascii_case(value))
}

/// Whether a word has the ranks of a FEN's first field, whatever stands on them.
pub(crate) fn is_placement(word: &str) -> bool {
    word.len() >= 15
        && memchr::memchr_iter(b'/', word.trim_start_matches('/').as_bytes()).count() >= 7
}

/// Whether a text has a FEN somewhere. Most of its ranks must look like ranks, as a path's do not.
pub(crate) fn has_placement(text: &str) -> bool {
    let is_rank = |step: &&str| {
        !step.is_empty() && step.bytes().all(|it| b"kqrbnsp12345678~".contains(&(it | 0x20)))
    };
    text.split_whitespace().any(|it| is_placement(it) && it.split('/').filter(is_rank).count() > 3)
}

/// The name of a PGN tag such as `[White "Tal"]`.
pub(crate) fn tag_name(line: &str) -> Option<&str> {
    let name = line.strip_prefix('[')?.split_once('"')?.0.trim_end();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some(name)
}

/// Whether a line begins with a numbered move, as in `1. e4` or `23...Kh8`.
pub(crate) fn is_movetext(line: &str) -> bool {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = after_number.trim_start_matches(['.', ' ']).split_whitespace().next().unwrap_or("");
    after_number.len() < line.len() && after_number.starts_with('.') && may_be_move(word)
}

/// Whether a word has a square, castles, or is a correspondence player's four digits.
pub(crate) fn may_be_move(word: &str) -> bool {
    let is_target = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'] | b"O-");
    let is_numeric = word.len() == 4 && word.bytes().all(|digit| matches!(digit, b'1'..=b'8'));
    word.len() <= 16
        && !word.contains('/')
        && (is_numeric || word.as_bytes().windows(2).any(is_target))
}

/// The start of a user's text, quoted and escaped, for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A number such as `8`, `0.5` or `1e3`, closely enough for a row or a time. The library's exact
/// parser has a table that would be a thirtieth of the JavaScript package.
pub(crate) fn number(text: &str) -> Option<f64> {
    let (digits, exponent) = text.trim().split_once(['e', 'E']).unwrap_or((text.trim(), "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (sign, whole) = whole.strip_prefix('-').map_or((1.0, whole), |rest| (-1.0, rest));
    let mut digits = whole.chars().chain(fraction.chars().take(15)).map(|it| it.to_digit(10));
    let value = digits
        .try_fold(None, |sum, digit| Some(Some(sum.unwrap_or(0.0) * 10.0 + f64::from(digit?))))??;
    let shift = i32::from(exponent.parse::<i16>().ok()?) - fraction.len().min(15) as i32;
    Some(sign * value * 10f64.powi(shift.max(0)) / 10f64.powi(-shift.min(0)))
}

pub(crate) fn number_in_words(word: &str) -> Option<usize> {
    const NUMBERS: [&str; 12] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];

    NUMBERS.iter().position(|it| it.eq_ignore_ascii_case(word)).map(|index| index + 1)
}
