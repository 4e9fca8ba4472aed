//! Refereeing positions and recorded games.
