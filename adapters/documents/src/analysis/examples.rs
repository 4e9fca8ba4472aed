//! The examples of the OpenAPI document.

use checkmate_domain::Position;
use checkmate_domain::solver::Solver;
use checkmate_ports::inbound::analysis::{MatingChance, Puzzle, Study, Winnability};
use poem_openapi::types::Example;

use super::{PuzzleSchema, StudyDocument, WinnabilityDocument, WinnabilityRequest};
use crate::board::BoardSchema;

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const ROOK_AGAINST_KING: &str = "6k1/8/6K1/8/8/8/8/R7 w - - 0 1";

impl Example for PuzzleSchema {
    fn example() -> Self {
        let board = BoardSchema { pieces: None, fen: Some(MATE_IN_TWO.to_owned()), turn: None };
        Self {
            board,
            max_moves: 2,
            seconds: None,
            stipulation: None,
            any: None,
            tree: None,
            variant: None,
        }
    }
}

impl Example for StudyDocument {
    fn example() -> Self {
        let position = MATE_IN_TWO.parse().expect("the example is a valid FEN");
        let solver = Solver::new(2).expect("the example's length is supported");
        let solution = solver.solve(&position, &mut || false);
        Self::of(&Study::of(&Puzzle::new(position, solver, None), solution), Vec::new())
    }
}

impl Example for WinnabilityRequest {
    fn example() -> Self {
        Self { fen: ROOK_AGAINST_KING.to_owned(), variant: None }
    }
}

impl Example for WinnabilityDocument {
    fn example() -> Self {
        let position: Position = ROOK_AGAINST_KING.parse().expect("the example is a valid FEN");
        let mate = position.read_move("Ra8").expect("the example's move is legal");
        let white = MatingChance::Helpmate(vec![(mate, position.san(mate)).into()]);
        let fen = position.to_string();
        Self::new(Winnability { fen, white, black: MatingChance::Impossible }, Vec::new())
    }
}
