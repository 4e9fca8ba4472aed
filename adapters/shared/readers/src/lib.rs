//! Reads questions about chess positions, as people and programs write them.
//!
//! Every input ends as a [`Question`], and each step on the way is written once.
//!
//! | step | where |
//! |---|---|
//! | bytes to text | [`text`] |
//! | which format | [`Format`] |
//! | text to questions | one module of `formats` each, behind [`Questions`] and [`read_one`] |
//! | what a key, a column, a tag or an operation means | `question::field` |
//! | a question to what a use case takes | [`Question::into_setup`], [`Question::into_start`] and [`Question::into_problem`] |
//! | a fault to advice about flags or `curl` | the adapter's [`Advice`] |

mod advice;
mod algebraic;
mod entry;
mod format;
mod formats;
mod input;
mod lines;
mod question;
mod questions;
pub mod text;

pub use advice::{Advice, Mishap};
pub use entry::{Entry, MAX_QUESTION_BYTES};
pub use format::{EXTENSIONS, Format, is_pgn, not_pgn};
pub use formats::json::read as read_json;
pub use formats::pgn::GamePosition;
pub use formats::tags::TAGS;
pub use question::{Board, FenField, Question, Task, search_time};
pub use questions::{Questions, Reading, changes_question, read_one};

#[cfg(test)]
mod tests;
