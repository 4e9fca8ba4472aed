//! Hosted games, on any store and any number of servers.
//!
//! The store's log is the only truth, and its conditional append the only lock between servers.
//! Each server keeps a copy of the games that it serves. Read these three modules first:
//!
//! | module | its job |
//! |---|---|
//! | `state` | the states that a copy can be in, and what each answer of the store does to them |
//! | `next` | what to do next in each state, as a pure function |
//! | `driver` | doing it |
//!
//! `creation`, `acting`, `watching`, `arbiter` and `finder` are the use cases, `background` is
//! what happens unasked, and `uptime` keeps outages off the clocks.

mod acting;
mod alarms;
mod arbiter;
mod background;
mod cache;
mod creation;
mod creators;
mod driver;
mod engines;
mod finder;
mod history;
mod host;
mod intent;
mod next;
mod outages;
mod records;
mod replay;
mod retention;
mod room;
mod rulings;
#[cfg(test)]
mod schedules;
mod secrets;
mod service;
mod settings;
mod state;
mod tags;
mod thinking;
mod uptime;
mod watching;

pub use self::engines::Engines;
pub use self::finder::FinderService;
pub use self::host::Dependencies;
pub(crate) use self::outages::Outages;
pub use self::service::{Background, GameService};
pub use self::settings::Settings;
pub(crate) use self::uptime::Latest;
