//! The rules of chess: fast, exact, and open to new pieces and variants.

pub mod tally;
