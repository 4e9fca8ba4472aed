//! checkmate's command line.
