//! The verdict documents.
