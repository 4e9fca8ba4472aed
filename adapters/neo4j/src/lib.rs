//! checkmate's Neo4j store.
