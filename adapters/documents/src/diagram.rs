//! The diagram documents.
