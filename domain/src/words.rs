//! What the sentences of errors, explanations and rulings share.

/// `items` as a sentence lists them, such as `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
