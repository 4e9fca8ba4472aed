//! The `Idempotency-Key` header, with which a request that is repeated counts once.

use std::net::{Ipv4Addr, Ipv6Addr};

use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::detector::{Counting, Fingerprint};
use poem::http::{HeaderName, HeaderValue};
use poem::{Request, RequestBody};
use poem_openapi::param::Header;
use poem_openapi::{ApiExtractor, ExtractParamOptions};
use sha2::{Digest, Sha256};

use crate::access::{self, Caller, Client};
use crate::flag::Flag;
use crate::openapi::described_as;
use crate::refusal;

const HEADER: HeaderName = HeaderName::from_static("idempotency-key");
const LONGEST: usize = 255;

/// The key, if there is one, and the client whose it is.
pub(super) struct IdempotencyKey(Option<Box<(Client, HeaderValue)>>);

impl IdempotencyKey {
    /// How often a request to `route` with this `body` counts.
    pub(super) fn counting(&self, Flag(counts): Flag, route: &str, body: &[u8]) -> Counting {
        match self.0.as_deref() {
            _ if !counts => Counting::Never,
            None => Counting::EachTime,
            Some((client, key)) => Counting::Once(fingerprint(client, route, key.as_bytes(), body)),
        }
    }
}

/// Stores keep it, so it must be the same in every release.
fn fingerprint(client: &Client, route: &str, key: &[u8], body: &[u8]) -> Fingerprint {
    let client = match client {
        // A client of `localhost` may fall back from IPv6 to IPv4 between its tries.
        _ if *client == Client::at(Ipv6Addr::LOCALHOST.into()) => Ipv4Addr::LOCALHOST.to_string(),
        other => other.to_string(),
    };
    let mut hash = Sha256::new();
    for part in [client.as_bytes(), route.as_bytes(), key, body] {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }
    Fingerprint(u128::from_be_bytes(hash.finalize().as_chunks().0[0]))
}

impl<'a> ApiExtractor<'a> for IdempotencyKey {
    described_as!(Header<Option<String>>);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        _: ExtractParamOptions<Option<String>>,
    ) -> poem::Result<Self> {
        let Some(key) = request.headers().get(HEADER) else { return Ok(Self(None)) };
        let refuse = |detail: String| Err(refusal::error(Problem::malformed_request(detail)));
        if !(1..=LONGEST).contains(&key.len()) {
            let length = key.len();
            return refuse(format!(
                "An `Idempotency-Key` has 1 to {LONGEST} bytes, and this one has {length}. A UUID \
                 makes a good one."
            ));
        } else if request.headers().get_all(HEADER).iter().any(|other| other != key) {
            return refuse("The request has two different `Idempotency-Key` headers.".to_owned());
        }
        // A request is not identified if the server has neither keys nor proxies.
        let identified = request.data().and_then(|caller: &Caller| caller.client.clone());
        let client = identified.unwrap_or_else(|| Client::at(access::peer(request)));
        Ok(Self(Some(Box::new((client, key.clone())))))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn at(address: &str) -> Client {
        Client::at(address.parse().unwrap())
    }

    #[test]
    fn both_loopback_addresses_are_one_client() {
        let [four, six] = ["127.0.0.1", "::1"].map(|it| fingerprint(&at(it), "/", b"k", b"{}"));
        assert_eq!(four, six);
    }

    /// The value is from Python's `hashlib`.
    #[test]
    fn a_fingerprint_never_changes() {
        let found = fingerprint(&at("192.0.2.1"), "/checkmate/detector", b"k", b"{}");
        assert_eq!(found, Fingerprint(0x5aa98082_8a0d3d42_9ee97ac6_09d18438));
    }

    #[test]
    fn each_part_and_each_boundary_between_parts_matters() {
        let requests = [
            (at("192.0.2.1"), "/a", "bc", "d"),
            (at("192.0.2.2"), "/a", "bc", "d"),
            (Client::Key("192.0.2.1".into()), "/a", "bc", "d"),
            (at("192.0.2.1"), "/x", "bc", "d"),
            (at("192.0.2.1"), "/a", "bx", "d"),
            (at("192.0.2.1"), "/a", "bc", "x"),
            (at("192.0.2.1"), "/ab", "c", "d"),
            (at("192.0.2.1"), "/a", "b", "cd"),
        ];
        let distinct =
            HashSet::<_>::from_iter(requests.iter().map(|(client, route, key, body)| {
                fingerprint(client, route, key.as_bytes(), body.as_bytes()).0
            }));
        assert_eq!(distinct.len(), requests.len());
    }

    #[test]
    fn one_client_has_one_fingerprint_however_it_connects() {
        let of = |address| fingerprint(&at(address), "/a", b"k", b"{}");
        assert_eq!(of("192.0.2.1"), of("::ffff:192.0.2.1"));
        assert_eq!(of("2001:db8::1"), of("2001:db8::2"));
    }

    #[test]
    fn only_a_request_that_counts_and_has_a_key_counts_once() {
        let keyed = IdempotencyKey(Some(Box::new((at("::1"), HeaderValue::from_static("k")))));
        let once = Counting::Once(fingerprint(&at("::1"), "/a", b"k", b"{}"));
        assert_eq!(keyed.counting(Flag(true), "/a", b"{}"), once);
        assert_eq!(keyed.counting(Flag(false), "/a", b"{}"), Counting::Never);
        assert_eq!(IdempotencyKey(None).counting(Flag(true), "/a", b"{}"), Counting::EachTime);
    }
}
