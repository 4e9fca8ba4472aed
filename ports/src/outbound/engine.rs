//! A program that chooses moves.
