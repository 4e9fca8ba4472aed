//! A game's updates as server-sent events.

use bytes::Bytes;
use checkmate_documents::game::{ChangeMessage, StateMessage};
use checkmate_ports::inbound::games::WatcherMessages;
use futures_util::{StreamExt, stream};
use poem::http::HeaderValue;
use poem::{Body, IntoResponse, Request, RequestBody, Response};
use poem_openapi::param::Header;
use poem_openapi::{ApiExtractor, ApiResponse, ExtractParamOptions};

use super::message::encode;
use crate::Shutdown;
use crate::heartbeat::Heartbeat;
use crate::memory::Buffer;
use crate::openapi::{Content, Responses, described_as, responses};
use crate::response::typed;

const CONTENT_TYPE: &str = "text/event-stream";
/// Sent first, so that a resumed stream with nothing to tell still opens at once.
const GREETING: &[u8] = b": checkmate\n\n";

pub(super) struct EventStream(Body, Heartbeat);

impl EventStream {
    pub(super) fn new(updates: WatcherMessages, shutdown: &Shutdown) -> Self {
        let heartbeat = Heartbeat::default();
        let events =
            stream::unfold((updates, heartbeat.clone()), async |(mut updates, heartbeat)| {
                let event = tokio::select! {
                    biased;
                    update = updates.next() => {
                        let update = update?;
                        let (version, json) = encode(&update);
                        // With no room for a long game's state, the stream ends and its client retries.
                        Buffer::hold(format!("id: {version}\ndata: {json}\n\n").into()).ok()?
                    }
                    () = heartbeat.due() => Bytes::from_static(b":\n\n"),
                };
                Some((event, (updates, heartbeat)))
            });
        let events = stream::iter([Bytes::from_static(GREETING)]).chain(events);
        let events = events.take_until(shutdown.begun()).map(Ok::<_, std::io::Error>);
        Self(Body::from_bytes_stream(events), heartbeat)
    }
}

impl IntoResponse for EventStream {
    fn into_response(self) -> Response {
        let mut response = typed(self.0, CONTENT_TYPE);
        // nginx would otherwise hold the events back.
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
        response.set_data(self.1);
        response
    }
}

impl ApiResponse for EventStream {
    responses!(Responses::one(
        200,
        "Each event's `data` is one message.",
        Some(Content::events::<StateMessage, ChangeMessage>(CONTENT_TYPE)),
    ));
}

/// The `Last-Event-ID` header. One that is no version gets the whole state, as an old one does.
pub(super) struct LastSeen(pub Option<u32>);

impl<'a> ApiExtractor<'a> for LastSeen {
    described_as!(Header<Option<u32>>);

    async fn from_request(
        request: &'a Request,
        _: &mut RequestBody,
        options: ExtractParamOptions<Option<u32>>,
    ) -> poem::Result<Self> {
        Ok(Self(request.header(options.name).and_then(|text| text.trim().parse().ok())))
    }
}
