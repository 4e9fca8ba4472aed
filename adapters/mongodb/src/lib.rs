//! checkmate's MongoDB store.
