//! The PGN tags that a game's creator may give it.

use checkmate_ports::inbound::games::GameError;

const MOST_TAGS: usize = 32;
const LONGEST_NAME: usize = 32;
/// As the PGN standard has it.
const LONGEST_VALUE: usize = 255;

/// The tags that are spelt so, however they were typed: a search by event must find `event` too.
const ROSTER: [&str; 4] = ["Event", "Site", "Date", "Round"];

/// The tags that the game itself gives, so that none can contradict it.
#[rustfmt::skip]
const DERIVED: [&str; 13] = [
    "White", "Black", "Result", "Variant", "SetUp", "FEN", "GameId", "UTCDate", "UTCTime",
    "TimeControl", "Termination", "TerminationDetails", "PlyCount",
];

/// The tags in order of name, without those that were left blank.
pub(super) fn checked(given: &[(String, String)]) -> Result<Box<[(String, String)]>, GameError> {
    if given.len() > MOST_TAGS {
        return Err(GameError::BadRequest(format!("A game may have at most {MOST_TAGS} tags.")));
    }
    let mut tags: Vec<(String, String)> = Vec::new();
    for (name, value) in given.iter().map(|(name, value)| (name.trim(), value.trim())) {
        let is_name = name.len() <= LONGEST_NAME
            && name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_name {
            return Err(GameError::BadRequest(format!(
                "A tag's name starts with a letter, and has at most {LONGEST_NAME} ASCII letters, \
                 digits and underscores."
            )));
        }
        let is_same = |other: &str| other.eq_ignore_ascii_case(name);
        let fault = if DERIVED.into_iter().any(is_same) {
            "comes from the game itself, and cannot be set".into()
        } else if tags.iter().any(|(earlier, _)| is_same(earlier)) {
            "is given twice".into()
        } else if value.chars().count() > LONGEST_VALUE {
            format!("is over the limit of {LONGEST_VALUE} characters")
        } else if value.contains(char::is_control) {
            "holds a control character, such as a line end".into()
        } else {
            let name = ROSTER.into_iter().find(|known| is_same(known)).unwrap_or(name);
            tags.extend((!value.is_empty()).then(|| (name.into(), value.into())));
            continue;
        };
        return Err(GameError::BadRequest(format!("The tag {name} {fault}.")));
    }
    tags.sort();
    Ok(tags.into())
}
