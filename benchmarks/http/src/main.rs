//! The peer: a Poem handler that reads the body and does nothing with it.

use std::io;

use poem::listener::TcpAcceptor;
use poem::{Body, Route, Server, handler, post};
use tokio::net::TcpSocket;

#[handler]
async fn read(body: Body) -> poem::Result<&'static str> {
    body.into_bytes().await?;
    Ok("{}")
}

#[tokio::main]
async fn main() -> io::Result<()> {
    let socket = TcpSocket::new_v4()?;
    // Poem never sets it, and accepted sockets inherit it.
    socket.set_nodelay(true)?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(4096)?;
    eprintln!("listening on http://{}", listener.local_addr()?);
    let routes = Route::new().at("/checkmate/detector", post(read));
    Server::new_with_acceptor(TcpAcceptor::from_tokio(listener)?).run(routes).await
}
