//! Judging boards.
