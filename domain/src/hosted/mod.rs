//! A game between two seats, with clocks, offers and claims, as the fold of its events.
//!
//! Nothing here reads a clock: every call is told the time, in milliseconds since 1970. Deciding
//! changes nothing, so a caller can store an [`Event`] before it applies it.
//!
//! ```
//! use checkmate_domain::hosted::{Action, Decision, HostedGame, Terms};
//! use checkmate_domain::{Color, Game, Status};
//!
//! let mut terms = Terms::default();
//! terms.time_control = Some("60+1".parse()?);
//! let mut game = HostedGame::new(Box::new(<Game>::default()), terms, 0);
//! for (seat, text) in [(Color::White, "e4"), (Color::Black, "e5")] {
//!     if let Decision::Record(event) = game.decide(seat, &Action::Move(text.into()), 0)? {
//!         game.apply(&event)?;
//!     }
//! }
//! let Some(Decision::Forfeit(flag)) = game.due(60_000) else { panic!("White has time left") };
//! game.apply(&flag.rule(true))?;
//! assert_eq!(game.status(), Status::Timeout { winner: Color::Black });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod clock;
mod decide;
mod event;
mod game;
mod guests;
mod intervention;
mod live_state;
mod terms;
#[cfg(test)]
mod tests;
mod time_control;
mod timing;
mod units;

pub use action::{Action, EngineFault, Offer, Offers, Refusal};
pub use clock::ClockReading;
pub use decide::{Decision, Forfeit};
pub use event::{Event, EventKind, ImpossibleEvent};
pub use game::HostedGame;
pub use intervention::Intervention;
pub use live_state::{LiveState, PlayedMove};
pub use terms::{DrawRules, EngineChoice, Player, Seat, Terms};
pub use time_control::{TimeControl, TimeControlError};
