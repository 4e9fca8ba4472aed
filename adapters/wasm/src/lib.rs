//! The compiled half of the JavaScript package. `js/chess.js` gives it chess.js's shape.
//!
//! Crossing into WebAssembly costs more than the rules do, so an answer is one text that the
//! other side splits.

mod answers;
mod board;
mod order;
mod pgn;
mod record;
