//! The name that keeps installations apart in one database.

use std::fmt;

use checkmate_ports::outbound::{StoreError, StoreResult};

/// Cassandra's names hold 48 characters, and our longest suffix must fit too.
const LONGEST: usize = 32;

/// A prefix that is safe, unquoted, in a table, key, collection or label name of every store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Namespace(String);

impl Namespace {
    /// Checks `name`. Letter case is ignored and a hyphen reads as an underscore, since some
    /// databases cannot tell them apart.
    pub fn new(name: &str) -> StoreResult<Self> {
        let name = name.trim();
        let usable = name.len() <= LONGEST
            && name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        if !usable {
            return Err(StoreError::Misconfigured(format!(
                "a namespace starts with a letter, and has at most {LONGEST} ASCII letters, \
                 digits, hyphens and underscores"
            )));
        }
        Ok(Self(name.to_ascii_lowercase().replace('-', "_")))
    }
}

impl Default for Namespace {
    fn default() -> Self {
        Self("checkmate".into())
    }
}

impl fmt::Display for Namespace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_as_people_type_it() {
        assert_eq!(Namespace::new(" My-Club2 ").unwrap().to_string(), "my_club2");
    }

    #[test]
    fn a_name_that_could_break_a_statement_is_refused() {
        for name in ["", "1st", "a b", "a;b", "a`b", "a\"b", "a{b}", "é", &"a".repeat(LONGEST + 1)]
        {
            assert!(Namespace::new(name).is_err(), "{name}");
        }
    }
}
