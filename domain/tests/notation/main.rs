//! Notation, games and PGN, against written cases and an independent library.

#[path = "../../examples/bughouse.rs"]
#[expect(dead_code, reason = "its `main`")]
mod bughouse;
#[path = "../../examples/compound_pieces.rs"]
#[expect(dead_code, reason = "its `main`")]
mod compound_pieces;

mod cases;
mod extensions;
mod lockstep;
mod material;
mod moves;
mod pgn_reader;
mod pgn_stream;
mod round_trips;
mod slips;
mod variants;

use checkmate_domain::AnyGame;
use checkmate_domain::variants::Variants;

/// The built-in variants, and those of the examples.
fn variants() -> Variants {
    let variants = Variants::built_in().with::<bughouse::Bughouse>();
    variants.with::<compound_pieces::Almost>().with::<compound_pieces::Compound>()
}

/// A game from `fen`, or from the variant's start if that is empty.
#[track_caller]
fn start(variant: &str, fen: &str) -> Box<dyn AnyGame> {
    variants().find(variant).unwrap().start(Some(fen).filter(|fen| !fen.is_empty())).unwrap().0
}

fn sorted(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.sort_unstable();
    texts
}
