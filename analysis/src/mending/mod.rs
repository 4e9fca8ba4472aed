//! Mends a wrong scoresheet: finds the smallest edits that make the whole game legal, and ranks them.
//!
//! The slip is often a legal move, long before the first illegal one. A repair is the likelier the
//! more its moves are like the writing, the better the signs, numbers and result fit it, and the more
//! it looks like a game that was played. The search counts its steps and reads no clock, so a sheet
//! always gets the same answer.
//!
//! ```
//! use checkmate_analysis::mending::{self, Evidence};
//! use checkmate_domain::{pgn::Reader, variants::Variants};
//!
//! let (text, variants) = (b"1. e4 e5 2. Nh3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 *", Variants::built_in());
//! let sheet = Reader::new(text, &variants).next_scoresheet().unwrap();
//! let found = mending::mend(&sheet, &Evidence::default(), mending::MOST_WORK);
//! assert_eq!(found.repairs[0].message, r#"2. Nf3 was written as "Nh3"."#);
//! assert!(found.is_clear);
//! ```

mod edits;
mod language;
mod ranking;
mod repair;
mod search;
pub mod sense;
mod shape;
mod sheet;
mod slip;
mod walk;
mod witness;
mod writing;

use checkmate_domain::pgn::Scoresheet;
use checkmate_domain::{Language, PlacedPiece};

use self::edits::Trials;
use self::ranking::Candidate;
pub use self::repair::{Edit, Repair};
use self::search::Search;
use self::sheet::Sheet;
pub use self::slip::Slip;
use self::walk::{Progress, Walk};
pub use self::witness::Witness;

/// The work that one game is given: how many moves are tried, or the like of it.
pub const MOST_WORK: u64 = 3_000_000;

/// The most repairs that are listed.
pub const MOST_REPAIRS: usize = 64;

/// What is known of a game besides its scoresheet.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// Scoresheets among which the opponent's may be.
    pub against: Vec<Witness>,
    /// The pieces of the final position.
    pub ends_in: Option<Vec<PlacedPiece>>,
}

impl Evidence {
    /// Adds one of the opponents' scoresheets. They are held in memory, and each game is compared with
    /// them all, so past a limit it gives a sentence that says so.
    pub fn compare_with(&mut self, sheet: &Scoresheet<'_>) -> Result<(), String> {
        const MOST_GAMES: usize = 2_000;
        const MOST_MOVES: usize = 400_000;
        self.against.extend(Witness::new(sheet));
        let moves: usize = self.against.iter().map(Witness::plies).sum();
        match self.against.len() > MOST_GAMES || moves > MOST_MOVES {
            true => Err(format!(
                "The opponents' scoresheets may have at most {MOST_GAMES} games and {MOST_MOVES} moves."
            )),
            false => Ok(()),
        }
    }
}

/// What the search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// The likeliest first.
    pub repairs: Vec<Repair>,
    /// Whether the first stands so far above the others that it may be taken without asking.
    pub is_clear: bool,
    /// The language that they read the piece letters in.
    pub language: Language,
    /// Whether the opponent's scoresheet was among the evidence.
    pub has_witness: bool,
    /// Whether the evidence shows that the last move was played, though a king goes to the centre.
    pub is_last_move_attested: bool,
    /// Whether the search came to its end within the work that it was given.
    pub is_complete: bool,
    /// The work that it took.
    pub work: u64,
}

/// The repairs of `sheet` that agree with `evidence`, as far as about `most_work` finds them. A game
/// that needs none gets one without edits.
pub fn mend(sheet: &Scoresheet<'_>, evidence: &Evidence, most_work: u64) -> Repairs {
    let nothing = Repairs { language: sheet.language(), is_complete: true, ..Repairs::default() };
    let Some(start) = sheet.start().filter(|_| sheet.is_whole()) else { return nothing };
    let language = language::of(sheet.entries(), sheet.language(), start);
    let own = (!evidence.against.is_empty()).then(|| Witness::new(sheet)).flatten();
    let witness = own.and_then(|own| own.partner(&evidence.against));
    let mut cells = Sheet::new(sheet, start, language);
    if let Some(witness) = witness {
        cells.cells = witness.merged_into(cells.cells);
    }
    let walk = Walk { sheet: &cells, line: start.search_line(), at: Progress::default(), work: 0 };
    let mut search = Search::new(walk, evidence.ends_in.as_deref(), most_work);
    let is_complete = search.run();

    let mut found = ranking::candidates(&mut search, start);
    // Two legal sheets that differ are for the players to settle.
    let is_disputed = found.iter().any(|it| it.is_as_written() && it.disputes > 0)
        && found.iter().any(|it| it.disputes == 0);
    let is_last_move_attested =
        evidence.ends_in.is_some() || cells.cells.last().is_some_and(|it| it.is_witnessed());
    if !is_last_move_attested {
        found.iter_mut().for_each(|it| it.drop_false_last_move(sheet, start));
    }
    ranking::drop_twins_of_first(&mut found);
    let other_result = witness.and_then(|it| it.contradicts(cells.result));
    let is_clear =
        is_complete && !is_disputed && other_result.is_none() && ranking::is_clear(&found);
    let describe = |it: &Candidate| {
        let repair = Repair::new(sheet, start, language, &it.choices, it.disputes > 0)?;
        Some(other_result.into_iter().fold(repair, Repair::against_result))
    };
    let repairs = found.iter().filter_map(describe).take(MOST_REPAIRS).collect();
    let (has_witness, work) = (witness.is_some(), search.walk().work);
    Repairs { repairs, is_clear, language, has_witness, is_last_move_attested, is_complete, work }
}
