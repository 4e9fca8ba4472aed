//! Hosted games.
