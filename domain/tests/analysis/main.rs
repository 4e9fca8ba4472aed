//! The mate solver and the names of mates.

mod diagrams;
mod patterns;
mod plain;
mod problems;
mod proofs;
mod solver;
