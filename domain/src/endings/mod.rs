//! The exact distance to mate in every position of up to four men.
//!
//! ```
//! use checkmate_domain::Position;
//! use checkmate_domain::endings::{Distance, Ending, Table};
//! use std::sync::Arc;
//!
//! fn table(ending: Ending) -> Arc<Table> {
//!     let smaller = Vec::from_iter(ending.smaller().into_iter().map(table));
//!     let both = Table::build(ending, &smaller, &mut || false).unwrap();
//!     Arc::new(both.into_iter().find(|it| it.ending() == ending).unwrap())
//! }
//!
//! let position: Position = "8/8/8/8/8/2k5/8/K6Q w".parse()?;
//! let queen = table(Ending::of(&position).unwrap());
//! assert_eq!(queen.distance(&position), Some(Distance::MatesIn(6)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Table`] is built by retrograde analysis. Whoever keeps tables is a [`TableSource`], and a
//! search asks a [`Probe`], which fetches a table once that is likely to pay. As in chess problems,
//! the move counters play no part.

mod build;
mod ending;
mod exits;
mod men;
mod probe;
mod score;
mod symmetry;
mod table;

pub use ending::Ending;
pub use probe::{Effort, Probe, TableSource};
pub use score::Distance;
pub use table::Table;

/// The most men in a table, with the kings.
pub const MOST_MEN: usize = 4;
