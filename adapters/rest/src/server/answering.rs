//! What a connection's service tells its socket.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use poem::Response;
use tokio::sync::Notify;

use crate::heartbeat::Heartbeat;

/// How far the answer to a connection's request has come.
#[derive(Clone, Default)]
pub(super) struct Answering(Arc<State>);

#[derive(Default)]
struct State {
    is_awaited: AtomicBool,
    is_stream: AtomicBool,
    heartbeat: Mutex<Weak<Notify>>,
}

impl Answering {
    pub fn begin(&self) {
        self.0.is_awaited.store(true, Relaxed);
    }

    pub fn end(&self, response: &Response) {
        let heartbeat = response.data::<Heartbeat>();
        heartbeat.inspect(|Heartbeat(signal)| *self.heartbeat() = Arc::downgrade(signal));
        self.0.is_stream.store(heartbeat.is_some(), Relaxed);
        self.0.is_awaited.store(false, Relaxed);
    }

    /// Whether a request has no response yet. If none waits, what arrives is the next one's head.
    pub fn is_awaited(&self) -> bool {
        self.0.is_awaited.load(Relaxed)
    }

    /// Whether the last response is a stream that may stay quiet.
    pub fn is_stream(&self) -> bool {
        self.0.is_stream.load(Relaxed)
    }

    /// Has that stream send a sign of life.
    pub fn ask_for_heartbeat(&self) {
        self.heartbeat().upgrade().inspect(|signal| signal.notify_one());
    }

    fn heartbeat(&self) -> MutexGuard<'_, Weak<Notify>> {
        self.0.heartbeat.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
