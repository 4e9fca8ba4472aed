//! The examples of the OpenAPI document.

use std::num::NonZeroU32;

use checkmate_domain::solver::{Goal, Question, Stipulation};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::referee::Start;
use checkmate_ports::inbound::solver::{ChessProblem, Solution};
use poem_openapi::types::Example;

use super::ProblemNotes;
use super::{ChessProblemSchema, OptionNames, SolutionDocument};
use crate::board::BoardSchema;

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

impl Example for ChessProblemSchema {
    fn example() -> Self {
        let board = BoardSchema { fen: Some(MATE_IN_TWO.to_owned()), ..BoardSchema::default() };
        Self {
            board,
            max_moves: Some(2),
            seconds: None,
            stipulation: None,
            any: None,
            tree: None,
            solutions: None,
            twins: None,
            knight: None,
        }
    }
}

impl Example for SolutionDocument {
    fn example() -> Self {
        let rules = Variants::built_in().standard();
        let (game, warnings) = rules.start(Some(MATE_IN_TWO)).expect("the example is a valid FEN");
        let question = Question::exact(Stipulation::new(Goal::Mate, 2)).expect("it is a length");
        let inquiry = rules.inquire(&*game, question, None).expect("it is standard chess");
        inquiry.work(1 << 20, &mut || false);
        let start = Start { fen: Some(game.fen()), ..Start::default() };
        let problem = ChessProblem {
            start,
            question,
            intention: None,
            time: None,
            shared_by: NonZeroU32::MIN,
        };
        let solution = Solution { game, answer: inquiry.answer(), flaws: None, warnings };
        Self::new(&problem, &solution, ProblemNotes::default(), OptionNames::JsonKeys)
    }
}
