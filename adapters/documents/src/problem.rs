//! The problem documents.
