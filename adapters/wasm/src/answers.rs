//! Wires the detector, the solver and reachability, which take and give JSON, and claims. No other format is
//! linked, to keep the package small.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use checkmate_application::claim::ClaimService;
use checkmate_application::detector::DetectorService;
use checkmate_application::endings::EndingTables;
use checkmate_application::reachability::ReachabilityService;
use checkmate_application::solver::{SolverLimits, SolverService};
use checkmate_binding_kit::answers;
use checkmate_documents::claim::DrawClaim;
use checkmate_domain::variants::Variants;
use checkmate_ports::outbound::time::Stopwatch;
use checkmate_readers::read_json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// JavaScript's clock, since WebAssembly has none.
struct Performance;

impl Stopwatch for Performance {
    fn elapsed(&self) -> Duration {
        Duration::from_millis(now() as u64)
    }
}

/// The verdict as JSON. It throws a problem's JSON.
#[wasm_bindgen]
pub fn detect(request: &str, explain: bool) -> Result<String, String> {
    answers::detect(&DetectorService::default(), |text, _| read_json(text), request, explain)
}

/// The solution as JSON. It throws a problem's JSON.
#[wasm_bindgen]
pub fn solve(request: &str, options: &str) -> Result<String, String> {
    static TABLES: LazyLock<Arc<EndingTables>> =
        LazyLock::new(|| Arc::new(EndingTables::new(None)));
    let solver = SolverService::new(
        Variants::built_in(),
        Box::new(Performance),
        TABLES.clone(),
        SolverLimits::default(),
    );
    answers::solve(&solver, |text, _| read_json(text), request, options, &|| false)
}

/// The answer as JSON. It throws a problem's JSON.
#[wasm_bindgen]
pub fn reachability(request: &str, seconds: Option<f64>) -> Result<String, String> {
    let judge =
        ReachabilityService { stopwatch: Box::new(Performance), limits: SolverLimits::default() };
    answers::reachability(&judge, |text, _| read_json(text), request, seconds, &|| false)
}

/// The ruling as JSON. It throws a problem's JSON.
#[wasm_bindgen]
pub fn claim(
    moves: String,
    fen: Option<String>,
    variant: Option<String>,
    at: Option<String>,
    by: Option<String>,
    intends: Option<String>,
) -> Result<String, String> {
    let request = DrawClaim { fen, variant, moves: Some(vec![moves]), at, by, intends, id: None };
    answers::claim(&ClaimService(Variants::built_in()), request)
}
