//! The `Accept` header.

use poem::web::Accept;

/// Whether the request takes plain text, and not the answer's own type, such as `image/svg+xml`.
/// Plain text is the one kind of text that every generated client reads.
pub(crate) fn wants_plain_text(accept: &Accept, own_type: &str) -> bool {
    rank(accept, "text/plain").is_some() && rank(accept, own_type).is_none()
}

/// Whether the request would rather have `content_type` than the `usual` one.
pub(crate) fn prefers(accept: &Accept, content_type: &str, usual: &str) -> bool {
    rank(accept, content_type) > rank(accept, usual)
}

/// The quality of the closest range that covers `content_type`, and how close that is. It is none
/// if the request does not take that type.
fn rank(Accept(accepted): &Accept, content_type: &str) -> Option<(f32, usize)> {
    let (kind, subtype) = content_type.split_once('/')?;
    let covering = accepted.iter().filter_map(|range| {
        let ranges = [("*", "*"), (kind, "*"), (kind, subtype)];
        let name = range.essence_str().split_once('/')?;
        let closeness = ranges.iter().position(|&it| it == name)?;
        let quality = range.get_param("q").and_then(|it| it.as_str().parse().ok());
        Some((quality.unwrap_or(1.0), closeness))
    });
    covering.max_by_key(|&(_, closeness)| closeness).filter(|&(quality, _)| quality > 0.0)
}
