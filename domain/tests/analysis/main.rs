//! The mate solver and the names of mates.

mod diagrams;
mod patterns;
mod solver;
mod winnability;
