//! The mate solver and the names of mates.

mod diagrams;
mod endings;
mod patterns;
mod plain;
mod problems;
mod proofs;
mod short_cuts;
mod solver;
