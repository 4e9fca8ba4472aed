//! checkmate's PostgreSQL and SQLite store.
