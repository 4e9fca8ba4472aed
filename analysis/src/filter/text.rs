//! What the readers of conditions, and of tags, share.

use checkmate_domain::pgn::Tag;

/// Letter case, spaces and punctuation do not count.
pub(super) fn by_name<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    all.iter().copied().find(|&it| letters(name(it)) == letters(text)).ok_or_else(|| {
        format!("Choose from {}.", Vec::from_iter(all.iter().copied().map(name)).join(", "))
    })
}

/// The two ends of `2000..2400`, either of which may be empty. A dash may stand for the dots.
pub(super) fn ends(text: &str) -> Option<(&str, &str)> {
    let (first, last) = text.split_once("..").or_else(|| text.split_once(['-', '–', '…']))?;
    Some((first.trim(), last.trim())).filter(|ends| *ends != ("", ""))
}

/// The value of the tag with this name, in any letter case.
pub(super) fn value<'a>(tags: &'a [Tag<'_>], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(|tag| tag.value.trim_ascii())
}
