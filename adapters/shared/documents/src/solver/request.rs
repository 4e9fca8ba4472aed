//! The clean form of a request to the solver, for the OpenAPI document.

use std::collections::BTreeMap;

use checkmate_domain::solver::MAX_MOVES;

use crate::board::BoardSchema;

/// A board, and how far to search it. It is read as tolerantly as the detector's.
#[derive(Debug, poem_openapi::Object)]
#[oai(rename = "Puzzle", example, skip_serializing_if_is_none)]
pub struct ChessProblemSchema {
    /// The board.
    #[oai(flatten)]
    pub board: BoardSchema,
    /// The longest mate to look for, in the attacker's moves. It may be
    /// left out if there is a `stipulation`.
    #[oai(validator(minimum(value = "1"), maximum(value = "100")))]
    pub max_moves: Option<u32>,
    /// How long to search. Unless the server is set otherwise, 10 by default and at most 60.
    #[oai(validator(minimum(value = "0", exclusive)))]
    pub seconds: Option<f64>,
    /// `#3`, a direct mate; `#-3`, the side to move is mated; `h#2` or `h#2.5`, a helpmate; or
    /// `s#2`, a selfmate. With `=` for `#` the aim is stalemate. With one, a board that has no field for castling rights may castle.
    pub stipulation: Option<String>,
    /// Prove one solution and stop, whether or not it is the shortest.
    pub any: Option<bool>,
    /// Give the whole solution, or with `any` the proof.
    pub tree: Option<bool>,
    /// How many solutions the problem is meant to have.
    #[oai(validator(minimum(value = "1")))]
    pub solutions: Option<u32>,
    /// The changes that make each twin, by its label, as in `{"b": "move a1 a2"}`. They share the time.
    pub twins: Option<BTreeMap<String, String>>,
    /// `S` writes the knight as composers do. The default is `N`.
    pub knight: Option<String>,
}

const _: () = assert!(MAX_MOVES == 100, "the schema's maximum has to be a literal");
