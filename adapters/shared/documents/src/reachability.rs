//! Whether a game could reach a position.

use checkmate_analysis::reachability::{Reachability, Target};
use checkmate_domain::pgn::Export;
use checkmate_ports::inbound::referee::NamedMove;
use serde::Serialize;

use crate::notes::{Notes, WarningDocument};
use crate::position::MoveDocument;

/// Whether a game of standard chess could reach a position, with the proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(rename = "Reachability", example)
)]
pub struct ReachabilityDocument {
    /// The answer.
    pub result: ReachabilityResult,
    /// If it is reachable: the moves of a game from the usual start. They need not be the fewest.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub line: Option<Vec<MoveDocument>>,
    /// The same game as PGN.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub pgn: Option<String>,
    /// If it is unreachable: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub reason: Option<ReasonDocument>,
    /// The position, with those fields of a FEN that were given and that count. A `?` stands for one that was not.
    pub fen: String,
    /// What was odd about the question.
    pub warnings: Vec<WarningDocument>,
    /// The `id` that the question was given, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub id: Option<String>,
}

/// `reachable` and `unreachable` are proven. `undecided` means that time ran out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Enum), oai(rename_all = "snake_case"))]
#[serde(rename_all = "snake_case")]
pub enum ReachabilityResult {
    /// A game reaches it.
    Reachable,
    /// No game does.
    Unreachable,
    /// Time ran out.
    Undecided,
}

/// Why no game reaches a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "UnreachableReason"))]
pub struct ReasonDocument {
    /// A stable name, such as `impossible_check`. New ones may appear.
    pub code: String,
    /// The proof, in words.
    pub message: String,
    /// The squares that it is about, such as `e4`.
    pub squares: Vec<String>,
}

impl ReachabilityDocument {
    /// The `answer` about `target`.
    pub fn new(target: &Target, answer: Reachability, notes: Notes) -> Self {
        let Notes { id, mut warnings, .. } = notes;
        warnings.extend(target.idle_en_passant().map(|square| {
            let message = format!("No pawn can take on {square}, so the last move may be any.");
            WarningDocument::new("en_passant_ignored", message)
        }));
        let (result, fen) = (ReachabilityResult::Undecided, target.fen());
        let undecided = Self { result, line: None, pgn: None, reason: None, fen, warnings, id };
        match answer {
            Reachability::Undecided => undecided,
            Reachability::Reachable(game) => {
                let named = game
                    .history(0)
                    .map(|(before, m)| (&NamedMove::from((m, before.san(m)))).into());
                let pgn = Export::new(&*game)
                    .tag("Event", undecided.id.as_deref().unwrap_or("Proof game"))
                    .tag("Reaches", &undecided.fen);
                let (line, pgn) = (Some(named.collect()), Some(pgn.to_string()));
                Self { result: ReachabilityResult::Reachable, line, pgn, ..undecided }
            }
            Reachability::Unreachable(it) => {
                let squares = it.squares.into_iter().map(|square| square.to_string()).collect();
                let reason =
                    Some(ReasonDocument { code: it.code.to_owned(), message: it.message, squares });
                Self { result: ReachabilityResult::Unreachable, reason, ..undecided }
            }
        }
    }
}

#[cfg(feature = "openapi")]
pub use self::openapi::ReachabilityRequest;

#[cfg(feature = "openapi")]
mod openapi {
    use poem_openapi::types::Example;

    use super::*;
    use crate::board::BoardSchema;

    const TWO_KNIGHTS: &str = "4k3/8/3N1N2/8/8/8/8/4K3 b";

    /// A board of standard chess. A turn or a right that it does not give may be anything.
    #[derive(Debug, poem_openapi::Object)]
    #[oai(example, skip_serializing_if_is_none)]
    pub struct ReachabilityRequest {
        /// The board.
        #[oai(flatten)]
        pub board: BoardSchema,
        /// How long to search. Unless the server is set otherwise, 10 by default and at most 60.
        #[oai(validator(minimum(value = "0", exclusive)))]
        pub seconds: Option<f64>,
    }

    impl Example for ReachabilityRequest {
        fn example() -> Self {
            Self {
                board: BoardSchema { fen: Some(TWO_KNIGHTS.to_owned()), ..BoardSchema::default() },
                seconds: None,
            }
        }
    }

    impl Example for ReachabilityDocument {
        fn example() -> Self {
            let target: Target = TWO_KNIGHTS.parse().expect("the example is a FEN");
            Self::new(&target, target.reachability(&mut |_| true), Notes::default())
        }
    }
}
