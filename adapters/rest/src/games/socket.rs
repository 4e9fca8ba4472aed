//! A game over a WebSocket: its updates out, and a player's actions in.

use std::io;
use std::num::NonZeroU32;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use checkmate_documents::game::{Answer, SocketRequest};
use checkmate_documents::problem::Problem;
use checkmate_domain::Color;
use checkmate_ports::inbound::games::{Games, WatcherMessages};
use futures_util::{SinkExt, StreamExt};
use poem::web::websocket::{CloseCode, Message, WebSocket, WebSocketConfig, WebSocketStream};
use poem::{IntoResponse, Response};
use poem_openapi::ApiResponse;
use poem_openapi::registry::{MetaResponses, Registry};
use poem_openapi::types::Type;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::events::{HEARTBEAT, only_response};
use super::message::encode;
use super::problem;
use crate::access::Caller;
use crate::memory::Loan;
use crate::{Shutdown, body};

/// The most bytes in a player's message.
const MESSAGE_LIMIT: usize = 4 << 10;
const CLOSE_DEADLINE: Duration = Duration::from_secs(2);

pub(super) struct Upgrade(Response);

impl Upgrade {
    pub(super) fn new(
        handshake: WebSocket,
        games: Arc<dyn Games>,
        id: String,
        caller: Caller,
        updates: WatcherMessages,
        shutdown: &Shutdown,
    ) -> Self {
        // The default buffers would take 128 KiB for each watcher.
        let config = WebSocketConfig::default()
            .read_buffer_size(512)
            .write_buffer_size(0)
            .max_message_size(Some(MESSAGE_LIMIT))
            .max_frame_size(Some(MESSAGE_LIMIT));
        // The callback must be `Sync`, and a stream is not.
        let (updates, shutdown) = (tokio::sync::Mutex::new(updates), shutdown.clone());
        let session = Session { games, id, caller, player: None };
        let serve = move |socket| session.serve(socket, updates.into_inner(), shutdown);
        Self(handshake.config(config).on_upgrade(serve).into_response())
    }
}

struct Session {
    games: Arc<dyn Games>,
    id: String,
    caller: Caller,
    /// The token goes with each action, so one that is reissued stops working here too.
    player: Option<(Color, String)>,
}

impl Session {
    async fn serve(
        mut self,
        mut socket: WebSocketStream,
        mut updates: WatcherMessages,
        stop: Shutdown,
    ) {
        let mut stopping = pin!(stop.begun());
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let farewell = loop {
            // Updates come first, so the state precedes every answer.
            let message = tokio::select! {
                biased;
                () = &mut stopping => break Some((CloseCode::Away, "the server is stopping")),
                update = updates.next() => match update {
                    Some(update) => Message::Text(encode(&update).1),
                    None => break Some((CloseCode::Again, "fell behind, or the game is gone")),
                },
                _ = heartbeat.tick() => Message::Ping(Vec::new()),
                received = socket.next() => match received {
                    Some(Ok(Message::Text(text))) => self.answer(text.as_bytes()).await,
                    Some(Ok(Message::Binary(bytes))) => self.answer(&bytes).await,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => {
                        self.caller.pace(NonZeroU32::MIN).await;
                        continue;
                    }
                    Some(Ok(Message::Close(_))) | None => break None,
                    Some(Err(error)) => break Some(unreadable(&error)),
                },
            };
            let mut loan = Loan::default();
            if loan.cover(message.as_bytes().len()).is_err() {
                break Some((CloseCode::Again, "too many large answers are unread"));
            }
            if socket.send(message).await.is_err() {
                return;
            }
        };
        drop(updates);
        let close = async {
            if let Some((code, reason)) = farewell {
                socket.send(Message::close_with(code, reason)).await?;
            }
            socket.close().await
        };
        let _ = timeout(CLOSE_DEADLINE, close).await;
    }

    async fn answer(&mut self, message: &[u8]) -> Message {
        let allowed = self.caller.request().await;
        let answer = match allowed.and_then(|()| body::parse::<SocketRequest>(message)) {
            Ok(mut request) => Answer::new(request.id.take(), self.obey(request).await),
            Err(problem) => {
                let loose = serde_json::from_slice::<serde_json::Value>(message).ok();
                Answer::new(loose.and_then(|value| value.get("id").cloned()), Err(problem))
            }
        };
        Message::Text(answer.encode())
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

/// Poem keeps only the words of the WebSocket library's error.
fn unreadable(error: &io::Error) -> (CloseCode, &'static str) {
    if error.to_string().contains("Message too long") {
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
    fn meta() -> MetaResponses {
        only_response(101, "The connection is now a WebSocket.", Vec::new())
    }

    fn register(registry: &mut Registry) {
        SocketRequest::register(registry);
        Answer::register(registry);
    }
}
