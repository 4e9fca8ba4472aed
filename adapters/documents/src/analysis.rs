//! The analysis documents.
