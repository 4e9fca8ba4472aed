//! The board documents.
