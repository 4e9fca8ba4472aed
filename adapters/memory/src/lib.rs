//! checkmate's in-memory store.
