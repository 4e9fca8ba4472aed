//! Which rules a game's `Variant` and `FEN` tags call for.

use super::Tag;
use crate::pgn_syntax::error::{Cause, Fault};
use crate::variants::{Rules, Variants, is_same_name};

/// What servers write in the tag for ordinary chess.
const ORDINARY: [&str; 7] =
    ["orthodox", "illegal", "untimed", "blitz", "lightning", "nonstandard", "thematic"];

/// Ordinary chess from a start that only a `FEN` tag can give.
const SET_UP: [&str; 12] = [
    "wild/2",
    "wild/3",
    "wild/4",
    "wild/5",
    "wild/6",
    "wild/7",
    "wild/8",
    "wild/8a",
    "shuffle",
    "nocastle",
    "odds",
    "odds chess",
];

/// Here a king on the d-file castles in a way of its own, which must not pass for Chess960's.
const OWN_CASTLING: [&str; 3] = ["wild/0", "wild/1", "wildcastle"];

/// The rules that the tag names, and whether the FEN's castling rights may choose their shuffled form.
pub(super) fn rules(
    variants: &Variants,
    tag: &Tag<'_>,
    has_fen: bool,
) -> Result<(Rules, bool), Fault> {
    let is_among = |names: &[&str]| names.iter().any(|name| is_same_name(name, &tag.value));
    match variants.find(&tag.value) {
        Ok(rules) => Ok((rules, true)),
        Err(_) if is_among(&ORDINARY) => Ok((variants.standard(), true)),
        Err(unknown) if !is_among(&SET_UP) && !is_among(&OWN_CASTLING) => {
            Err(Cause::Variant(unknown).at(tag.offset))
        }
        Err(_) if !has_fen => Err(Cause::MissingFen.at(tag.offset)),
        Err(_) => Ok((variants.standard(), !is_among(&OWN_CASTLING))),
    }
}

pub(super) fn has_pawns_at_home(fen: &str) -> bool {
    fen.contains("/pppppppp/8/8/8/8/PPPPPPPP/")
}
