//! The traits between checkmate's use cases and its adapters.
//!
//! [`inbound`] ports are what the command line and the API call. [`outbound`] ports are what the
//! use cases need from the world. Both speak the domain's words, and neither names a driver.

mod day;
pub mod inbound;
pub mod outbound;

pub use day::{Day, DayError, DayRange};
