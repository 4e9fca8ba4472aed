//! The main line of one PGN game, and the mending of many.

use checkmate_application::mending::MendingService;
use checkmate_binding_kit::mending::Mending;
use checkmate_domain::Language;
use checkmate_domain::pgn::{Cause, PgnError, Reader, Splitter, Tree};
use checkmate_domain::variants::Variants;
use checkmate_readers::TAGS;
use serde_json::json;
use wasm_bindgen::prelude::*;

const NO_GAME: &str = "The text holds no game.";

/// The first game of `text` as JSON: its variant, FEN, tags and result, and each ply's SAN and
/// comments, from the start's. It throws a message with the FEN and the ply at the fault, as JSON.
#[wasm_bindgen]
pub fn read_pgn(text: &str) -> Result<String, String> {
    let variants = Variants::built_in();
    let mut games = Reader::new(text.as_bytes(), &variants).with_tags(TAGS);
    let first = games.find(|it| !it.as_ref().is_err_and(|it| *it.cause() == Cause::StrayText));
    let fault = |error: PgnError| json!([error.to_string(), error.fen(), error.ply()]).to_string();
    let record = first.ok_or_else(|| json!([NO_GAME]).to_string())?.map_err(fault)?;
    let (tree, game) = (record.tree(), record.game());
    let plies = [Tree::START].into_iter().chain(tree.main_line());
    let plies = plies.map(|node| (tree[node].san(), &tree[node].comments));
    let (tags, plies) = (Vec::from_iter(tree.tags()), Vec::from_iter(plies));
    Ok(json!([game.variant_name(), game.start_fen(), tags, record.result_text(), plies])
        .to_string())
}

/// The games of `text` as a JSON array, each with its repairs. It throws a message.
#[wasm_bindgen]
pub fn mend(
    text: &str,
    against: &str,
    ends_in: Option<String>,
    language: &str,
) -> Result<String, String> {
    let language = language.parse::<Language>().map_err(|error| error.to_string())?;
    let batches = |text: &str| {
        let mut splitter = Splitter::default();
        let batches = splitter.push(text.as_bytes()).into_iter().chain([splitter.finish()]);
        batches.map(move |batch| batch.with_language(language).with_tags(TAGS))
    };
    let mender = Box::new(MendingService(Variants::built_in()));
    let (mut mending, mut games) = (Mending::new(mender, ends_in.as_deref())?, Vec::new());
    batches(against).try_for_each(|batch| mending.compare_with(&batch))?;
    for batch in batches(text) {
        games.extend(batch.pieces(0).filter_map(|game| mending.mend(&game)));
    }
    if games.is_empty() { Err(NO_GAME.to_owned()) } else { Ok(format!("[{}]", games.join(","))) }
}
