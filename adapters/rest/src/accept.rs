//! PGN and SVG as `text/plain`, the one kind of text that every generated client reads.

use poem::web::Accept;

/// Whether the request takes plain text, and not the answer's own type, such as `image/svg+xml`.
pub(crate) fn wants_plain_text(Accept(accepted): &Accept, own_type: &str) -> bool {
    let takes = |content_type: &str| {
        accepted.iter().any(|range| {
            let range = range.essence_str();
            range == "*/*" || content_type.starts_with(range.trim_end_matches('*'))
        })
    };
    takes("text/plain") && !takes(own_type)
}
