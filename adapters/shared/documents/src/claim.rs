//! A claim of a draw, and the ruling on it.

use checkmate_analysis::claim::{NearMiss, Ruling};
use checkmate_domain::{Color, Move, Warning};
use checkmate_ports::inbound::claim::{Claim, ClaimError};
use checkmate_ports::inbound::referee::{NamedMove, Start};
use serde::{Deserialize, Serialize};

use crate::notes::{Notes, WarningDocument};
use crate::position::{MoveDocument, illegal_move, written_moves};
use crate::problem::Problem;
use crate::verdict::ColorName;

/// A game, and a claim in it of a draw by threefold repetition or fifty moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Object),
    oai(example, deny_unknown_fields, skip_serializing_if_is_none)
)]
#[serde(deny_unknown_fields)]
pub struct DrawClaim {
    /// The position that the game starts from. By default, the starting position.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub fen: Option<String>,
    /// `standard` (the default), or any other variant's name.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub variant: Option<String>,
    /// The game's moves in SAN, UCI or long algebraic.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub moves: Option<Vec<String>>,
    /// The move that is due when the claim is made: `52.` for White's, `52...` for Black's. By
    /// default it is made after the last move.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub at: Option<String>,
    /// The player who claims, `white` or `black`. By default, the one to move.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub by: Option<String>,
    /// The move that the player has written down and intends to make.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub intends: Option<String>,
    /// A name of your own, which the answer repeats.
    pub id: Option<String>,
}

impl DrawClaim {
    /// What the judge takes.
    pub fn into_claim(self) -> Result<(Claim, Notes), Problem> {
        let Self { fen, variant, moves, at, by, intends, id } = self;
        let notes = Notes { id, ..Notes::default() };
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let wrong =
            |key, cause: &dyn std::fmt::Display| notes.blame(Problem::bad_field(key, cause));
        let at = given(at).map(|text| text.parse().map_err(|cause| wrong("at", &cause)));
        let by = given(by).map(|name| claimant(&name).map_err(|cause| wrong("by", &cause)));
        let (at, by) = (at.transpose()?, by.transpose()?);
        let moves = moves.iter().flatten().flat_map(|it| written_moves(it)).map(str::to_owned);
        let (fen, variant, moves) = (given(fen), given(variant), moves.collect());
        let game = Start { variant, fen, moves, ..Start::default() };
        Ok((Claim { game, at, by, intends: given(intends) }, notes))
    }
}

/// The side with this name or initial, in any letter case.
pub fn claimant(name: &str) -> Result<Color, &'static str> {
    let name = name.trim().to_ascii_lowercase();
    let is_named = |side: &Color| name == side.name() || name == side.name()[..1];
    Color::ALL.into_iter().find(is_named).ok_or("Write white or black.")
}

/// The ruling on a claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "ClaimRuling", example))]
pub struct RulingDocument {
    /// Whether the claim is correct, so that the game is drawn.
    pub valid: bool,
    /// Why: `threefold_repetition`, `fifty_moves` or both. Empty for a wrong claim.
    pub grounds: Vec<String>,
    /// The rule that had drawn the game without a claim, such as `fivefold_repetition`.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub drawn_already: Option<String>,
    /// The ruling and its reasons, in words.
    pub message: String,
    /// The reasons alone, for one who only asks whether a claim could be made.
    pub reasons: String,
    /// The move that was due, such as `52...`.
    pub at: String,
    /// The side that was to move, which alone may claim.
    pub turn: ColorName,
    /// The side that claims.
    pub by: ColorName,
    /// The move that was announced.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub intended: Option<MoveDocument>,
    /// Whether that move must now be played, as after a wrong claim (article 9.5.3).
    pub must_play: bool,
    /// The position that is judged, which is the one after any intended move.
    pub fen: String,
    /// How many plies had been played each time that it stood, this time included. 0 is the start.
    pub occurrences: Vec<usize>,
    /// The last 10 times that the pieces stood so, though the position was another.
    pub near_misses: Vec<NearMissDocument>,
    /// The plies since the last capture or pawn move; null in a variant with drops.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub quiet_plies: Option<u32>,
    /// How many more of them would make fifty moves by each player.
    #[cfg_attr(feature = "openapi", oai(nullable))]
    pub missing_plies: Option<u32>,
    /// The moves that the side to move could announce for a correct claim.
    pub good_moves: Vec<MoveDocument>,
    /// What was assumed or dropped in reading the start.
    pub warnings: Vec<WarningDocument>,
    /// The request's own name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", oai(skip_serializing_if_is_none))]
    pub id: Option<String>,
}

/// An earlier position with the same pieces on the same squares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "NearMiss"))]
pub struct NearMissDocument {
    /// How many plies had been played.
    pub ply: usize,
    /// What differed: `turn`, `castling`, `en_passant`, or `variant_state`, such as the pockets.
    pub differences: Vec<String>,
    /// The same in words.
    pub message: String,
}

impl RulingDocument {
    /// The document for what the judge has answered.
    pub fn new(
        answer: Result<(Ruling, Vec<Warning>), ClaimError>,
        notes: Notes,
    ) -> Result<Self, Problem> {
        let (ruling, warnings) = answer.map_err(|error| notes.blame(error.into()))?;
        let named = |it: (Move, String)| MoveDocument::from(&NamedMove::from(it));
        let near_miss = |NearMiss { ply, differences, message, .. }| NearMissDocument {
            ply,
            differences: differences.iter().map(|it| it.code().to_owned()).collect(),
            message,
        };
        Ok(Self {
            valid: ruling.is_valid(),
            missing_plies: ruling.missing_plies(),
            grounds: ruling.grounds.iter().map(|ground| ground.name().to_owned()).collect(),
            drawn_already: ruling.drawn_already.map(|(_, reason)| reason.name().to_owned()),
            message: ruling.message,
            reasons: ruling.reasons,
            at: ruling.at.to_string(),
            turn: ruling.at.turn.into(),
            by: ruling.by.into(),
            intended: ruling.intended.map(named),
            must_play: ruling.must_play,
            fen: ruling.fen,
            occurrences: ruling.occurrences,
            near_misses: ruling.near_misses.into_iter().map(near_miss).collect(),
            quiet_plies: ruling.quiet_plies,
            good_moves: ruling.good_moves.into_iter().map(named).collect(),
            warnings: notes
                .warnings
                .into_iter()
                .chain(warnings.into_iter().map(Into::into))
                .collect(),
            id: notes.id,
        })
    }
}

impl From<ClaimError> for Problem {
    fn from(error: ClaimError) -> Self {
        let detail = error.to_string();
        match error {
            ClaimError::Game(error) => {
                let mut problem = Self::from(error);
                // A file's line does not tell which move it is.
                if let (Some(text), Some(index)) = (&problem.move_text, problem.index) {
                    problem.detail = format!("{text} (ply {}): {}", index + 1, problem.detail);
                }
                problem
            }
            ClaimError::NoSuchMove { .. } => Self::malformed_request(detail),
            ClaimError::Intended { text, cause } => {
                let mut problem = illegal_move(&text, &cause);
                problem.detail = detail;
                problem
            }
        }
    }
}

#[cfg(feature = "openapi")]
mod examples {
    use checkmate_analysis::claim;
    use checkmate_domain::Game;
    use poem_openapi::types::Example;

    use super::{DrawClaim, Notes, RulingDocument};

    const MOVES: [&str; 7] = ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"];
    const INTENDED: &str = "Ng8";

    impl Example for DrawClaim {
        fn example() -> Self {
            let (moves, intends) = (Some(MOVES.map(String::from).into()), Some(INTENDED.into()));
            Self { moves, intends, ..Self::default() }
        }
    }

    impl Example for RulingDocument {
        fn example() -> Self {
            let mut game: Game = Game::default();
            for text in MOVES {
                game.play_text(text).expect("the example's moves are legal");
            }
            let ruling = claim::rule(&game, None, Some(INTENDED)).expect("and so is this");
            Self::new(Ok((ruling, Vec::new())), Notes::default()).expect("it is a ruling")
        }
    }
}
