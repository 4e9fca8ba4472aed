//! Could a game of standard chess reach a position? Either answer comes with its proof.
//!
//! ```
//! use checkmate_analysis::reachability::{Reachability, Target};
//!
//! let open: Target = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w".parse()?;
//! assert!(matches!(open.reachability(&mut |_| false), Reachability::Reachable(_)));
//! let stuck: Target = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b".parse()?;
//! assert_eq!(stuck.refutation().unwrap().code, "wrong_turn");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A position is unreachable if a test of its men fails (`audit`), or if one fails after every way
//! of taking its last moves back (`past`). Each test holds of every position of every game.
//!
//! To find a game, `plan` takes moves back to the start with no regard for the turn, `tempo` fills in
//! the waiting moves, and the rules replay the result. Those steps only guess, and prove nothing.

mod audit;
mod estimate;
mod officers;
mod past;
mod pawns;
mod plan;
mod reason;
mod target;
mod tempo;
#[cfg(test)]
mod tests;

use checkmate_domain::Game;
use fastrand::Rng;

use self::audit::Auditor;
use self::past::Past;
pub use self::reason::Reason;
pub use self::target::{Target, has_exclusive_rights, without_lost_rights};

/// The answer about a [`Target`].
#[derive(Clone, Debug)]
pub enum Reachability {
    /// This game from the usual start ends in it.
    Reachable(Box<Game>),
    /// No game does.
    Unreachable(Reason),
    /// The search was stopped first.
    Undecided,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many times it has set out to find a game.
    pub attempts: u32,
    /// The fewest men that were still away from their starting squares in any of them.
    pub fewest_away: Option<u32>,
}

/// The positions that the first look into the past may take, and the last.
const FIRST_LOOK: usize = 2_000;
const LAST_LOOK: usize = 2_000_000;

/// The positions that the first attempt at a game may take, and any.
const FIRST_ATTEMPT: usize = 40_000;
const LARGEST_ATTEMPT: usize = 400_000;

impl Target {
    /// Why no game can reach it, if a few milliseconds show that.
    pub fn refutation(&self) -> Option<Reason> {
        self.pasts(&mut Auditor::default(), FIRST_LOOK, &mut || false).err()
    }

    /// Searches until it has a proof, or `should_stop`, which it asks about every millisecond.
    pub fn reachability(&self, should_stop: &mut dyn FnMut(Progress) -> bool) -> Reachability {
        let (mut auditor, mut progress, mut random) =
            (Auditor::default(), Progress::default(), Rng::with_seed(1));
        let (mut pasts, mut look) = (Vec::<Past>::new(), FIRST_LOOK);
        loop {
            // Each longer look comes when the attempts have taken as long as it will.
            if look <= LAST_LOOK
                && look <= FIRST_LOOK + FIRST_ATTEMPT / 4 * progress.attempts as usize
            {
                pasts = match self.pasts(&mut auditor, look, &mut || should_stop(progress)) {
                    Ok(pasts) => pasts,
                    Err(reason) => return Reachability::Unreachable(reason),
                };
                look *= 10;
            }
            if should_stop(progress) {
                return Reachability::Undecided;
            }
            let past = &pasts[progress.attempts as usize % pasts.len()];
            let size =
                LARGEST_ATTEMPT.min(FIRST_ATTEMPT + FIRST_ATTEMPT / 4 * progress.attempts as usize);
            let plan =
                plan::find(past, &mut auditor, &mut random, size, &mut progress, should_stop);
            progress.attempts += 1;
            if let Some(game) =
                plan.and_then(|plan| tempo::play(&plan)).filter(|it| self.is_end_of(it))
            {
                return Reachability::Reachable(Box::new(game));
            }
        }
    }
}
