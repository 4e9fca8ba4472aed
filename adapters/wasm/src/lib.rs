//! The compiled half of the JavaScript package. `js/chess.js` gives it chess.js's shape.
//!
//! Crossing into WebAssembly costs more than the rules do, so an answer is one text that the
//! other side splits.

mod board;
mod order;
mod pgn;
mod record;

use checkmate_binding_kit::answers;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;
}

/// The verdict as JSON. It throws a problem's JSON.
#[wasm_bindgen]
pub fn detect(request: &str, explain: bool) -> Result<String, String> {
    answers::detect(request, explain)
}

/// The solution as JSON. It throws a problem's JSON.
#[wasm_bindgen]
pub fn solve(request: &str) -> Result<String, String> {
    let started = now();
    answers::solve(request, &mut |seconds| now() - started >= 1000.0 * seconds)
}
