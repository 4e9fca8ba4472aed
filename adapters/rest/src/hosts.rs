//! The names that the server answers to.
//!
//! Any site can point a name of its own at this server's address (DNS rebinding), and a browser
//! then lets that site's page read our answers. The name in `Host` gives it away.

use std::net::Ipv4Addr;

use checkmate_documents::problem::Problem;
use poem::Request;
use poem::http::header;

/// A name that the `Host` header may have, such as `chess.example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName(String);

/// Text that is not a [`HostName`].
#[derive(Debug, thiserror::Error)]
#[error(
    "{0:?} is not a host's name: write it with no scheme, port or `*`, as in \"chess.example.org\""
)]
pub struct HostNameError(String);

impl std::str::FromStr for HostName {
    type Err = HostNameError;

    fn from_str(text: &str) -> Result<Self, HostNameError> {
        let name = text.trim().trim_end_matches('.');
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        if name.is_empty() || !name.bytes().all(is_plain) {
            return Err(HostNameError(text.to_owned()));
        }
        Ok(Self(name.to_owned()))
    }
}

pub(crate) struct Hosts {
    /// The operator's.
    pub listed: Vec<HostName>,
    /// The one that the server was told to listen on.
    pub own: Option<HostName>,
}

impl Hosts {
    /// Refuses a name that a stranger could own. A proxy chooses the names that reach us, so behind
    /// one any name passes, unless some are listed.
    pub(crate) fn check(
        &self,
        request: &Request,
        is_behind_proxy: impl FnOnce() -> bool,
    ) -> Result<(), Problem> {
        // Every browser sends one.
        let Some(host) = request.headers().get(header::HOST) else { return Ok(()) };
        let name = host.as_bytes().split(|&byte| byte == b':').next().unwrap_or_default();
        let is_known = |HostName(known): &HostName| {
            known.as_bytes().eq_ignore_ascii_case(name.strip_suffix(b".").unwrap_or(name))
        };
        if belongs_to_no_site(name)
            || self.listed.iter().chain(&self.own).any(is_known)
            || (self.listed.is_empty() && is_behind_proxy())
        {
            return Ok(());
        }
        let name = String::from_utf8_lossy(&name[..name.len().min(253)]);
        Err(Problem::unknown_host(format!(
            "This server does not answer to the name {name:?}. Use its IP address, or add the name \
             to `hosts` under `[http]` in its settings."
        )))
    }
}

/// `name` is what stands before the first colon, which in an IPv6 address has no dot.
fn belongs_to_no_site(name: &[u8]) -> bool {
    !name.contains(&b'.')
        || str::from_utf8(name).is_ok_and(|name| name.parse::<Ipv4Addr>().is_ok())
        || name.eq_ignore_ascii_case(b"localhost.")
}
