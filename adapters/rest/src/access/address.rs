//! The address that a request comes from.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use ipnet::IpNet;
use poem::Request;
use poem::http::HeaderMap;

/// One subscriber gets at least this much of IPv6.
const IPV6_PREFIX: u8 = 64;

/// The nearest sender that is no trusted proxy: one IPv4 address, or an IPv6 network.
///
/// Each proxy adds its own sender at the end of `X-Forwarded-For`, so the list is read from there.
/// What comes before the first stranger is that stranger's own claim.
pub(super) fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpNet {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut senders = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(sender) = senders.next().and_then(parse)
    {
        client = sender.to_canonical();
    }
    network(client)
}

/// The other end of the request's connection.
pub(crate) fn peer(request: &Request) -> IpAddr {
    let peer = request.remote_addr().as_socket_addr();
    peer.map_or(Ipv4Addr::UNSPECIFIED.into(), SocketAddr::ip)
}

/// The addresses that count as one with `address`.
pub(super) fn network(address: IpAddr) -> IpNet {
    match address.to_canonical() {
        single @ IpAddr::V4(_) => single.into(),
        address => IpNet::new_assert(address, IPV6_PREFIX).trunc(),
    }
}

/// Some proxies add the port.
fn parse(sender: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(sender).ok()?.trim();
    let with_port = text.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| text.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_proxy_is_believed() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, forwarded, expected) in [
            ("192.0.2.1", &["192.0.2.9"][..], "192.0.2.1/32"),
            ("10.0.0.1", &[], "10.0.0.1/32"),
            ("10.0.0.1", &["192.0.2.7, 192.0.2.9"], "192.0.2.9/32"),
            ("10.0.0.1", &["192.0.2.7", "192.0.2.9:4711, 10.0.0.2"], "192.0.2.9/32"),
            ("10.0.0.1", &["192.0.2.7, unknown"], "10.0.0.1/32"),
            ("10.0.0.1", &["é, 192.0.2.9"], "192.0.2.9/32"),
            ("::ffff:10.0.0.1", &["::ffff:192.0.2.9"], "192.0.2.9/32"),
            ("10.0.0.1", &["[2001:db8:0:1::5]:443"], "2001:db8:0:1::/64"),
            ("2001:db8:0:1:a:b:c:d", &[], "2001:db8:0:1::/64"),
        ] {
            let mut headers = HeaderMap::new();
            for line in forwarded {
                headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap());
            }
            let found = client(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found.to_string(), expected, "{peer} {forwarded:?}");
        }
    }
}
