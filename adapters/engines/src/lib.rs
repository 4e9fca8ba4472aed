//! checkmate's players: the built-in engine and UCI programs.
