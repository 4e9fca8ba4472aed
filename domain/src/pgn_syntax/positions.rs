//! The positions of a tree of variations, with their variant erased.

use std::fmt::Debug;

use super::replay::{play_or_pass, read_move_or_pass};
use crate::{AnyGame, Color, Game, IllegalMove, Move, Position, Variant};

/// [`first_position`] for one variant.
pub(crate) type FirstPosition = fn(&dyn AnyGame) -> Box<dyn Positions>;

/// A list that holds the start of `game`, a game of the variant `V`.
pub(crate) fn first_position<V: Variant>(game: &dyn AnyGame) -> Box<dyn Positions> {
    let game = game.downcast::<V>().expect("rules know only the games that they started");
    let mut positions = Vec::with_capacity(game.ply() + 1);
    positions.push(*game.start());
    Box::new(positions)
}

/// Positions by their index, which is that of their node.
pub(crate) trait Positions: Debug + Send + Sync {
    /// Adds the position that `text` leads to from that at `index`. Gives the move, which is `None`
    /// for a pass, and its SAN.
    fn play(&mut self, index: usize, text: &str) -> Result<(Option<Move>, String), IllegalMove>;
    fn truncate(&mut self, length: usize);
    fn remove(&mut self, index: usize);
    /// The number of the move to be played, and the side that plays it.
    fn next_move(&self, index: usize) -> (u32, Color);
    fn fen(&self, index: usize) -> String;
    fn game(&self, index: usize) -> Box<dyn AnyGame>;
    fn boxed_clone(&self) -> Box<dyn Positions>;
}

impl<V: Variant> Positions for Vec<Position<V>> {
    fn play(&mut self, index: usize, text: &str) -> Result<(Option<Move>, String), IllegalMove> {
        let (played, mut next) = (read_move_or_pass(&self[index], text)?, self[index]);
        play_or_pass(&mut next, played);
        self.push(next);
        Ok((played, played.map_or_else(|| "--".to_owned(), |m| self[index].san(m))))
    }
    fn truncate(&mut self, length: usize) {
        Vec::truncate(self, length);
    }
    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }
    fn next_move(&self, index: usize) -> (u32, Color) {
        (self[index].move_number(), self[index].turn())
    }
    fn fen(&self, index: usize) -> String {
        self[index].to_string()
    }
    fn game(&self, index: usize) -> Box<dyn AnyGame> {
        Box::new(Game::new(self[index]))
    }
    fn boxed_clone(&self) -> Box<dyn Positions> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Positions> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
