//! The tree of variations, and the puzzles of a game.

mod puzzles;
mod tree;
