//! A watcher's message as JSON.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use checkmate_documents::game;
use checkmate_ports::inbound::games::{EventReport, WatcherMessage};

thread_local! {
    /// An event wakes all of its game's watchers together, so the last one is worth keeping.
    static LAST_EVENT: RefCell<(Weak<EventReport>, String)> = RefCell::default();
}

/// The message's version, and its one line of JSON.
pub(super) fn encode(message: &WatcherMessage) -> (u32, String) {
    let WatcherMessage::Change(report) = message else {
        let (version, text) = game::encode(message);
        return (version, text.into_owned());
    };
    LAST_EVENT.with_borrow_mut(|(last, text)| {
        if last.as_ptr() != Arc::as_ptr(report) {
            (*last, *text) = (Arc::downgrade(report), game::encode(message).1.into_owned());
        }
        (report.live_state.version, text.clone())
    })
}
