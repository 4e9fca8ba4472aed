//! The game documents.
