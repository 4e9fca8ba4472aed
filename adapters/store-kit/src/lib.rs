//! What checkmate's stores share: addresses, the event codec and data-model pages.
