//! checkmate's Redis store.
