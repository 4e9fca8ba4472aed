//! What the readers of conditions share.

use crate::names::bare;

/// Letter case, spaces and punctuation do not count.
pub(super) fn by_name<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    all.iter().copied().find(|&it| bare(name(it)) == bare(text)).ok_or_else(|| {
        format!("Choose from {}.", Vec::from_iter(all.iter().copied().map(name)).join(", "))
    })
}

/// The two ends of `2000..2400`, either of which may be empty. A dash may stand for the dots.
pub(super) fn ends(text: &str) -> Option<(&str, &str)> {
    let (first, last) = text.split_once("..").or_else(|| text.split_once(['-', '–', '…']))?;
    Some((first.trim(), last.trim())).filter(|ends| *ends != ("", ""))
}
