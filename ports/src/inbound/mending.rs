//! Mending the games of a PGN file.

use checkmate_analysis::mending::{Evidence, Repair};
use checkmate_domain::pgn::{Batch, PgnError, Scoresheet};

use super::referee::CheckedGame;

/// Finds the repairs of wrong scoresheets, on the calling thread. It stores nothing.
pub trait Mender: Send + Sync {
    /// Each game of a part of a PGN stream as it was written, legal or not.
    fn scoresheets<'a>(&'a self, games: &'a Batch)
    -> Box<dyn Iterator<Item = Scoresheet<'a>> + 'a>;

    /// Mends a game, given what the referee made of it. The work has a bound.
    fn mend(
        &self,
        sheet: &Scoresheet<'_>,
        checked: Result<&CheckedGame<'_>, &PgnError>,
        options: MendOptions<'_>,
    ) -> Mended;
}

/// How a game is mended.
#[derive(Clone, Copy, Debug)]
pub struct MendOptions<'a> {
    /// What is known besides its scoresheet.
    pub evidence: &'a Evidence,
    /// Whether to search at all. If not, a game with a fault is kept as far as it is legal.
    pub searches: bool,
    /// Whether each repair is wanted as PGN too.
    pub writes_repairs: bool,
}

/// What has become of a game.
#[derive(Clone, Debug)]
pub struct Mended {
    /// Whether it needed a repair, and got one.
    pub state: GameState,
    /// The game to keep, as PGN: with the repair that stands clearly first, or else as far as it is
    /// legal, with the rest and the likeliest repairs in comments.
    pub pgn: String,
    /// The game as it is kept if that repair is refused, if the repairs are wanted as PGN.
    pub unmended: Option<String>,
    /// The likeliest first, each as PGN if that was asked for.
    pub repairs: Vec<(Repair, Option<String>)>,
    /// Why a game that the referee had no doubt of needs a repair.
    pub objection: Option<Objection>,
    /// Whether the opponent's scoresheet was among the evidence.
    pub has_witness: bool,
    /// The work that it took, in the units of [`MOST_WORK`](checkmate_analysis::mending::MOST_WORK).
    pub work: u64,
}

/// How a game stands after mending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameState {
    /// It needs no repair.
    Sound,
    /// Its first repair stands clearly above the others, and has been made.
    Mended,
    /// It has several likely repairs, or none.
    NeedsPerson,
}

/// What speaks against a legal game when it is mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    /// A mark such as `?` stands in a move's place.
    #[error("A mark stands in a move's place, so a move may be missing there.")]
    UnreadableMove,
    /// The opponent wrote other moves, or another result.
    #[error("The opponent's scoresheet has other moves, or another result.")]
    SheetsDisagree,
    /// The game does not end in the position that was given.
    #[error("The game does not end in the position that was given.")]
    OtherFinalPosition,
}

impl Objection {
    /// A stable name in snake case, such as `sheets_disagree`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::UnreadableMove => "unreadable_move",
            Self::SheetsDisagree => "sheets_disagree",
            Self::OtherFinalPosition => "other_final_position",
        }
    }
}
