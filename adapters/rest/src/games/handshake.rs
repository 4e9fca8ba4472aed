//! From a request to a WebSocket.
//!
//! Poem's own cannot send a message in fragments, and a socket keeps a buffer as large as the
//! largest frame that it has sent.

use poem::error::WebSocketError;
use poem::http::{StatusCode, header};
use poem::{FromRequest, OnUpgrade, Request, RequestBody, Response, Upgraded};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

pub(super) type WebSocket = WebSocketStream<Upgraded>;

/// A client's request for a WebSocket, as in RFC 6455.
pub(super) struct Handshake {
    accept_key: String,
    upgrade: OnUpgrade,
}

impl<'a> FromRequest<'a> for Handshake {
    async fn from_request(request: &'a Request, _: &mut RequestBody) -> poem::Result<Self> {
        let has = |name, word: &str| {
            let lines = request.headers().get_all(name).iter().filter_map(|it| it.to_str().ok());
            lines.flat_map(|line| line.split(',')).any(|it| it.trim().eq_ignore_ascii_case(word))
        };
        let is_valid = has(header::UPGRADE, "websocket")
            && has(header::CONNECTION, "upgrade")
            && has(header::SEC_WEBSOCKET_VERSION, "13");
        let key = request.headers().get(header::SEC_WEBSOCKET_KEY).filter(|_| is_valid);
        let key = key.ok_or(WebSocketError::InvalidProtocol)?;
        let upgrade = request.take_upgrade().map_err(WebSocketError::from)?;
        Ok(Self { accept_key: derive_accept_key(key.as_bytes()), upgrade })
    }
}

impl Handshake {
    /// The answer that opens the socket, which then goes to `serve`.
    pub(super) fn accept<Served: Future<Output = ()> + Send>(
        self,
        config: WebSocketConfig,
        serve: impl FnOnce(WebSocket) -> Served + Send + 'static,
    ) -> Response {
        tokio::spawn(async move {
            let Ok(stream) = self.upgrade.await else { return };
            let socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config)).await;
            serve(socket).await;
        });
        Response::builder()
            .status(StatusCode::SWITCHING_PROTOCOLS)
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_ACCEPT, self.accept_key)
            .finish()
    }
}
