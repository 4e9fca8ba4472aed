//! A game's updates as server-sent events.

use std::time::Duration;

use bytes::Bytes;
use checkmate_documents::game::{ChangeMessage, StateMessage};
use checkmate_ports::inbound::games::WatcherMessages;
use futures_util::{StreamExt, stream};
use poem::http::HeaderValue;
use poem::{Body, IntoResponse, Response};
use poem_openapi::ApiResponse;
use poem_openapi::registry::{
    MetaMediaType, MetaResponse, MetaResponses, MetaSchema, MetaSchemaRef, Registry,
};
use poem_openapi::types::Type;

use super::message::encode;
use crate::Shutdown;
use crate::memory::Buffer;
use crate::response::typed;

/// A quiet stream gets a sign of life this often, which keeps proxies from closing it and finds
/// clients that have vanished.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(20);

const CONTENT_TYPE: &str = "text/event-stream";
/// Sent first, so that a resumed stream with nothing to tell still opens at once.
const GREETING: &[u8] = b": checkmate\n\n";

pub(super) struct EventStream(Body);

impl EventStream {
    pub(super) fn new(updates: WatcherMessages, shutdown: &Shutdown) -> Self {
        let events = stream::unfold(updates, async |mut updates| {
            let event = match tokio::time::timeout(HEARTBEAT, updates.next()).await {
                Ok(update) => {
                    let update = update?;
                    let (version, json) = encode(&update);
                    // With no room for a long game's state, the stream ends and its client retries.
                    Buffer::hold(format!("id: {version}\ndata: {json}\n\n").into()).ok()?
                }
                Err(_) => Bytes::from_static(b":\n\n"),
            };
            Some((event, updates))
        });
        let events = stream::iter([Bytes::from_static(GREETING)]).chain(events);
        Self(Body::from_bytes_stream(
            events.take_until(shutdown.begun()).map(Ok::<_, std::io::Error>),
        ))
    }
}

impl IntoResponse for EventStream {
    fn into_response(self) -> Response {
        let mut response = typed(self.0, CONTENT_TYPE);
        // nginx would otherwise hold the events back.
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
        response
    }
}

impl ApiResponse for EventStream {
    fn meta() -> MetaResponses {
        let any_of = vec![StateMessage::schema_ref(), ChangeMessage::schema_ref()];
        let message = MetaSchemaRef::Inline(Box::new(MetaSchema { any_of, ..MetaSchema::ANY }));
        let schema = MetaSchemaRef::Inline(Box::new(MetaSchema {
            items: Some(Box::new(message)),
            ..MetaSchema::new_with_format("array", "event-stream")
        }));
        let content = vec![MetaMediaType { content_type: CONTENT_TYPE, schema }];
        only_response(200, "Each event's `data` is one message.", content)
    }

    fn register(registry: &mut Registry) {
        StateMessage::register(registry);
        ChangeMessage::register(registry);
    }
}

pub(super) fn only_response(
    status: u16,
    description: &'static str,
    content: Vec<MetaMediaType>,
) -> MetaResponses {
    let (status, headers) = (Some(status), Vec::new());
    let response = MetaResponse { description, status, status_range: None, content, headers };
    MetaResponses { responses: vec![response] }
}
