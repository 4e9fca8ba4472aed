//! Variants' names, as people write them.

use std::fmt;

use super::{Form, Variant};

/// Whether `name` is the name, the title or an alias of `V`, as [`Variants::find`](super::Variants::find) reads it.
pub fn goes_by<V: Variant>(name: &str) -> bool {
    Form::of::<V>().goes_by(name)
}

/// Letter case, spaces and punctuation do not count.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// No variant has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownVariant {
    pub(crate) name: String,
    pub(crate) known: Vec<&'static str>,
}

impl fmt::Display for UnknownVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "There is no variant {:?}. The variants are {}.",
            self.name,
            self.known.join(", ")
        )
    }
}

impl std::error::Error for UnknownVariant {}
