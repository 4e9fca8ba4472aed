//! checkmate's Cassandra store.
