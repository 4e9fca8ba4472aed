//! From an address as people type it to listening sockets.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::{TcpListener, TcpSocket, lookup_host};

const BACKLOG: u32 = 4096;

/// Why the server cannot listen.
#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    /// The text names no address.
    #[error("cannot listen on {0:?}: {1}; write HOST:PORT, as in 0.0.0.0:8080")]
    Address(String, io::Error),
    /// Another program has the port.
    #[error("cannot listen on {0}: the address is already in use; choose another with --listen")]
    InUse(SocketAddr),
    /// The system refused.
    #[error("cannot listen on {0}: {1}")]
    Refused(SocketAddr, io::Error),
}

/// Binds every address of the host on one port. Only the first must exist on this machine, since
/// many have no IPv6.
pub(super) async fn bind(text: &str) -> Result<Vec<(TcpListener, SocketAddr)>, ListenError> {
    let addresses =
        resolve(text.trim()).await.map_err(|error| ListenError::Address(text.to_owned(), error))?;
    let mut listeners: Vec<(TcpListener, SocketAddr)> = Vec::new();
    for mut address in addresses {
        let any_port = address.port() == 0;
        if let Some((_, first)) = listeners.first() {
            address.set_port(first.port());
        }
        let is_first = listeners.is_empty();
        match listen(address) {
            Ok(listener) => listeners.push(listener),
            // Another server on one of the addresses would take some of our clients.
            Err(error) if error.kind() == ErrorKind::AddrInUse && (is_first || !any_port) => {
                return Err(ListenError::InUse(address));
            }
            Err(error) if is_first => return Err(ListenError::Refused(address, error)),
            Err(error) => tracing::debug!(%error, "not listening on {address}"),
        }
    }
    Ok(listeners)
}

async fn resolve(text: &str) -> io::Result<Vec<SocketAddr>> {
    if let Ok(port) = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>() {
        return Ok(vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()]);
    }
    let mut addresses: Vec<SocketAddr> = lookup_host(text).await?.collect();
    addresses.sort_unstable();
    addresses.dedup();
    if addresses.is_empty() { Err(io::Error::other("no such host")) } else { Ok(addresses) }
}

fn listen(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart take the port at once. On Windows it would let two servers share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    let address = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, address))
}
