//! What a game's tags say.

use checkmate_domain::Color;
use checkmate_domain::pgn::Tag;

/// The value of the tag with this name, in any letter case.
pub(crate) fn value<'a>(tags: &'a [Tag<'_>], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(|tag| tag.value.trim_ascii())
}

/// The rating of `side`, if it is rated.
pub(crate) fn rating(tags: &[Tag<'_>], side: Color) -> Option<u32> {
    value(tags, side.choose("WhiteElo", "BlackElo"))?.parse().ok().filter(|&it| it > 0)
}
