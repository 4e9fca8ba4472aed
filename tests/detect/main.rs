//! `checkmate detect`, and the same cases through the API.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod manual;
#[cfg(feature = "sql")]
mod store;
