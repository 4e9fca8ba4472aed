//! checkmate's HTTP API and web page.
