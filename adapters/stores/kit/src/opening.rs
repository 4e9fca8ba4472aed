//! Which store to open, and what for.

use checkmate_ports::outbound::{StoreError, StoreResult};

use crate::Namespace;

/// What a process may do to a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It changes nothing, so the store must exist, and stays in the format that it has.
    Read,
    /// It creates or upgrades the schema, unless the database would lose what it confirms.
    Write,
}

/// What each store's `open` is given. It has no `Debug`, since the URL may hold a password.
pub struct Opening {
    /// The URL, without the option that all stores share.
    pub url: String,
    /// The installation within the database.
    pub namespace: Namespace,
    /// What the process may do.
    pub access: Access,
    /// Whether the database must show that it keeps what it confirms.
    pub checks_durability: bool,
}

impl Opening {
    /// Takes `durability=unchecked` out of `url`.
    pub fn new(url: &str, namespace: Namespace, access: Access) -> StoreResult<Self> {
        let (place, options) = url.split_once('?').unwrap_or((url, ""));
        let (ours, others): (Vec<_>, Vec<_>) = options.split('&').partition(|option| {
            option.split('=').next().is_some_and(|name| name.eq_ignore_ascii_case("durability"))
        });
        if !ours.iter().all(|option| option.eq_ignore_ascii_case("durability=unchecked")) {
            return Err(StoreError::Misconfigured("`durability` can only be `unchecked`".into()));
        }
        let url = match others.join("&") {
            options if options.is_empty() => place.to_owned(),
            options => format!("{place}?{options}"),
        };
        let checks_durability = access == Access::Write && ours.is_empty();
        Ok(Self { url, namespace, access, checks_durability })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_driver_sees_the_shared_option() {
        let open = |url| Opening::new(url, Namespace::default(), Access::Write);
        for (url, passed_on, is_checked) in [
            ("redis://host", "redis://host", true),
            ("redis://host?Durability=Unchecked", "redis://host", false),
            ("mongodb://host/?a=1&durability=unchecked&b=2", "mongodb://host/?a=1&b=2", false),
        ] {
            let opening = open(url).unwrap();
            assert_eq!((opening.url.as_str(), opening.checks_durability), (passed_on, is_checked));
        }
        assert!(open("redis://host?durability=off").is_err());
    }
}
