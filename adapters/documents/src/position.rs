//! The position documents.
