//! A game over a WebSocket: its updates out, and a player's actions in.

use std::num::NonZeroU32;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use checkmate_documents::game::{Answer, HEARTBEAT_MESSAGE, SocketRequest};
use checkmate_documents::problem::Problem;
use checkmate_domain::Color;
use checkmate_ports::inbound::games::{Games, WatcherMessages};
use futures_util::{SinkExt, StreamExt};
use poem::{IntoResponse, Response};
use poem_openapi::ApiResponse;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::handshake::{Handshake, WebSocket};
use super::message::encode;
use super::problem;
use crate::access::Caller;
use crate::heartbeat::HEARTBEAT;
use crate::memory::Buffer;
use crate::openapi::{Responses, responses};
use crate::{Shutdown, body};

/// The most bytes in a player's message.
const MESSAGE_LIMIT: usize = 4 << 10;
/// The most bytes in a frame of ours, and so about what a socket keeps of a long message.
const FRAGMENT: usize = 16 << 10;
const QUICK_HEARTBEAT: Duration = Duration::from_secs(1);
const CLOSE_DEADLINE: Duration = Duration::from_secs(2);

pub(super) struct Upgrade(Response);

impl Upgrade {
    pub(super) fn new(
        handshake: Handshake,
        session: Session,
        updates: WatcherMessages,
        shutdown: &Shutdown,
    ) -> Self {
        // The default buffers would take 128 KiB for each watcher.
        let config = WebSocketConfig::default()
            .read_buffer_size(512)
            .write_buffer_size(0)
            .max_message_size(Some(MESSAGE_LIMIT))
            .max_frame_size(Some(MESSAGE_LIMIT));
        let shutdown = shutdown.clone();
        Self(handshake.accept(config, move |socket| session.serve(socket, updates, shutdown)))
    }
}

pub(super) struct Session {
    games: Arc<dyn Games>,
    id: String,
    caller: Caller,
    wants_heartbeats: bool,
    /// The token goes with each action, so one that is reissued stops working here too.
    player: Option<(Color, String)>,
}

impl Session {
    pub(super) fn new(
        games: Arc<dyn Games>,
        id: String,
        caller: Caller,
        wants_heartbeats: bool,
    ) -> Self {
        Self { games, id, caller, wants_heartbeats, player: None }
    }

    async fn serve(mut self, mut socket: WebSocket, mut updates: WatcherMessages, stop: Shutdown) {
        let mut stopping = pin!(stop.begun());
        let (period, sign) = match self.wants_heartbeats {
            true => (QUICK_HEARTBEAT, Message::text(HEARTBEAT_MESSAGE)),
            false => (HEARTBEAT, Message::Ping(Bytes::new())),
        };
        let mut heartbeat = interval_at(Instant::now() + period, period);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let farewell = loop {
            // Updates come first, so the state precedes every answer.
            let text = tokio::select! {
                biased;
                () = &mut stopping => break Some((CloseCode::Away, "the server is stopping")),
                update = updates.next() => match update {
                    Some(update) => encode(&update).1,
                    None => break Some((CloseCode::Again, "fell behind, or the game is gone")),
                },
                _ = heartbeat.tick() => match socket.send(sign.clone()).await {
                    Ok(()) => continue,
                    Err(_) => return,
                },
                received = socket.next() => match received {
                    Some(Ok(Message::Text(text))) => self.answer(text.as_bytes()).await,
                    Some(Ok(Message::Binary(bytes))) => self.answer(&bytes).await,
                    Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_))) => {
                        self.caller.pace(NonZeroU32::MIN).await;
                        continue;
                    }
                    Some(Ok(Message::Close(_))) | None => break None,
                    Some(Err(error)) => break Some(unreadable(&error)),
                },
            };
            let Ok(text) = Buffer::hold(text.into()) else {
                break Some((CloseCode::Again, "too many large answers are unread"));
            };
            if send(&mut socket, text).await.is_err() {
                return;
            }
        };
        drop(updates);
        let close = async {
            if let Some((code, reason)) = farewell {
                let frame = CloseFrame { code, reason: reason.into() };
                socket.send(Message::Close(Some(frame))).await?;
            }
            SinkExt::close(&mut socket).await
        };
        let _ = timeout(CLOSE_DEADLINE, close).await;
    }

    async fn answer(&mut self, message: &[u8]) -> String {
        let allowed = self.caller.request().await;
        let answer = match allowed.and_then(|()| body::parse::<SocketRequest>(message)) {
            Ok(mut request) => Answer::new(request.id.take(), self.obey(request).await),
            Err(problem) => {
                let loose = serde_json::from_slice::<serde_json::Value>(message).ok();
                Answer::new(loose.and_then(|value| value.get("id").cloned()), Err(problem))
            }
        };
        answer.encode()
    }

    async fn obey(&mut self, request: SocketRequest) -> Result<(Color, Option<u32>), Problem> {
        let missing = || Problem::missing_token("Send `authenticate` with a seat's `token` first.");
        let Some(action) = request.action()? else {
            self.player = None;
            let token = request.token.ok_or_else(missing)?;
            let seat = self.games.seat(&self.id, &token).await.map_err(problem)?;
            self.player = Some((seat, token));
            return Ok((seat, None));
        };
        let (seat, token) = self.player.as_ref().ok_or_else(missing)?;
        let view =
            self.games.act(&self.id, token, action, request.version).await.map_err(problem)?;
        Ok((*seat, Some(view.game.version())))
    }
}

async fn send(socket: &mut WebSocket, mut text: Bytes) -> Result<(), Error> {
    let mut kind = Data::Text;
    while !text.is_empty() {
        let part = text.split_to(text.len().min(FRAGMENT));
        let frame = Frame::message(part, OpCode::Data(kind), text.is_empty());
        socket.send(Message::Frame(frame)).await?;
        kind = Data::Continue;
    }
    Ok(())
}

fn unreadable(error: &Error) -> (CloseCode, &'static str) {
    if matches!(error, Error::Capacity(_)) {
        (CloseCode::Size, "a message is over 4 KiB")
    } else {
        (CloseCode::Policy, "a message is malformed")
    }
}

impl IntoResponse for Upgrade {
    fn into_response(self) -> Response {
        self.0
    }
}

impl ApiResponse for Upgrade {
    responses!(Responses::one(101, "The connection is now a WebSocket.", None));
}
