//! Proves the shortest forced mate, or that there is none, and finds every key move.
//!
//! ```
//! use checkmate_domain::Position;
//! use checkmate_domain::solver::{DEFAULT_TABLE_BYTES, Inquiry, Question};
//!
//! let position: Position = "kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?;
//! let inquiry = Inquiry::new(&position, Question::exact("#2".parse()?)?)?;
//! inquiry.work(DEFAULT_TABLE_BYTES, &mut || false);
//! assert_eq!(position.san(inquiry.answer().keys[0].first_move), "Ra6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Inquiry`] also gives long mates with their proofs, the whole solution, helpmates,
//! selfmates and stalemates, in any variant that is won by mate, and on many threads.
//!
//! Two searches run side by side. The exhaustive one leaves out no move that could matter, and
//! alone may say that there is no mate. The provers try only the attacks that look promising, but
//! every defence. As in chess problems, the move counters and repetitions play no part.

mod answer;
mod codex;
mod exhaustive;
mod first_moves;
mod forced_mate;
mod forcing;
mod helpmate;
mod inquiry;
mod moves;
mod ordering;
mod proof;
mod prover;
mod question;
mod search;
mod selfmate;
mod shared;
mod table;
mod variations;

pub use answer::{Answer, Bounds, Branch, Key, Tree};
pub use codex::with_rights_by_convention;
pub use inquiry::Inquiry;
pub use question::{Aim, Goal, Question, Stipulation, Unsolvable};

/// The most moves in a [`Tree`] of a direct mate or a selfmate.
pub const MAX_TREE_MOVES: usize = 100_000;

/// The most solutions of a helpmate that are listed.
pub const MAX_SOLUTIONS: usize = 2_500;

/// The longest mate that may be asked for, in the attacker's moves.
pub const MAX_MOVES: u32 = 100;

/// The most memory that one search uses for its table, unless told otherwise.
pub const DEFAULT_TABLE_BYTES: usize = 32 << 20;
