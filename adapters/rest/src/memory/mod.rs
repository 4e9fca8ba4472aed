//! One budget for the memory that the server holds for its clients.
//!
//! A client that sends slowly, or never reads, would otherwise pin any amount of it. Whatever grows
//! with a request takes a [`Loan`]. When one is refused there is a shortage, in which the transfers
//! that do not keep their [`Pace`] are given up, so a stalled client cannot shut the others out.

mod buffer;
mod loan;
mod pace;
mod writer;

pub(crate) use self::buffer::{Buffer, LARGEST};
pub(crate) use self::loan::{Loan, Purpose, RETRY, SMALL, patiently};
pub(crate) use self::pace::Pace;
pub(crate) use self::writer::JsonWriter;
