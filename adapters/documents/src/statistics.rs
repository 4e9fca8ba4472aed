//! The statistics documents.
