//! The main line of one PGN game.

use checkmate_domain::pgn::{Cause, Reader, Tree};
use checkmate_domain::variants::Variants;
use checkmate_readers::TAGS;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// The first game of `text` as JSON: its variant, FEN, tags and result, and each ply's SAN and
/// comments, from the start's.
#[wasm_bindgen]
pub fn read_pgn(text: &str) -> Result<String, String> {
    let variants = Variants::built_in();
    let mut games = Reader::new(text.as_bytes(), &variants).with_tags(TAGS);
    let first = games.find(|it| !it.as_ref().is_err_and(|it| *it.cause() == Cause::StrayText));
    let record = first.ok_or("The text holds no game.")?.map_err(|error| error.to_string())?;
    let (tree, game) = (record.tree(), record.game());
    let plies = [Tree::START].into_iter().chain(tree.main_line());
    let plies = plies.map(|node| (tree[node].san(), &tree[node].comments));
    let (tags, plies) = (Vec::from_iter(tree.tags()), Vec::from_iter(plies));
    Ok(json!([game.variant_name(), game.start_fen(), tags, record.result_text(), plies])
        .to_string())
}
