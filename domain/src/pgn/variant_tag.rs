//! Which rules a game's `Variant` and `FEN` tags call for.

use super::Tag;
use crate::pgn_syntax::error::{Cause, Fault};
use crate::variants::{Chess960, Rules, Variants, is_same_name};
use crate::{Variant, Warning};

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

pub(super) fn rules(
    variants: &Variants,
    variant: Option<&Tag<'_>>,
    fen: Option<&str>,
) -> Result<Rules, Fault> {
    let standard = variants.standard();
    let Some(tag) = variant else { return Ok(by_castling_rights(variants, fen)) };
    let is_among = |names: &[&str]| names.iter().any(|name| is_same_name(name, &tag.value));
    match variants.find(&tag.value) {
        Ok(rules) if rules.name() != standard.name() => Ok(rules),
        Err(unknown) if !is_among(&ORDINARY) => match fen {
            _ if !is_among(&SET_UP) && !is_among(&OWN_CASTLING) => {
                Err(Cause::Variant(unknown).at(tag.offset))
            }
            None => Err(Cause::MissingFen.at(tag.offset)),
            Some(_) if is_among(&OWN_CASTLING) => Ok(standard),
            Some(_) => Ok(by_castling_rights(variants, fen)),
        },
        _ => Ok(by_castling_rights(variants, fen)),
    }
}

/// Many programs mark Chess960 only by castling rights that no other game could have.
fn by_castling_rights(variants: &Variants, fen: Option<&str>) -> Rules {
    let keeps_rights = |rules: &Rules| {
        rules.start(fen).is_ok_and(|(_, warnings)| {
            !warnings.iter().any(|warning| matches!(warning, Warning::CastlingRightDropped(_)))
        })
    };
    let standard = variants.standard();
    if fen.is_some_and(is_shuffled_start) && !keeps_rights(&standard) {
        return variants.find(Chess960::NAME).ok().filter(keeps_rights).unwrap_or(standard);
    }
    standard
}

/// Whether a FEN has every pawn at home, or names castling rooks by their files.
fn is_shuffled_start(fen: &str) -> bool {
    let by_file = |rights: &str| rights.contains(|c: char| matches!(c, 'a'..='h' | 'A'..='H'));
    has_pawns_at_home(fen) || fen.split_whitespace().nth(2).is_some_and(by_file)
}

pub(super) fn has_pawns_at_home(fen: &str) -> bool {
    fen.contains("/pppppppp/8/8/8/8/PPPPPPPP/")
}
