//! A look at a game's first positions, which may spare a reader the rest of it.

use std::ops::ControlFlow;

use crate::pgn_syntax::lexer::{Lexeme, Lexer};
use crate::pgn_syntax::replay::in_english;
use crate::{Position, Snapshot};

/// The main line of a game that has not been replayed yet.
pub struct Glance<'l, 'a>(pub(super) Option<&'l Lexer<'a>>);

impl Glance<'_, '_> {
    /// Shows `visit` one position after another, until it breaks with an answer.
    ///
    /// There is none if the game ends first, or has a fault or a variation first, or is not
    /// standard chess from the usual start.
    pub fn until<T>(&self, mut visit: impl FnMut(&Snapshot) -> ControlFlow<T>) -> Option<T> {
        let (mut lexer, mut position) = (self.0?.clone(), <Position>::default());
        loop {
            let seen = visit(&Snapshot::new(position.placement(), position.turn()));
            if let ControlFlow::Break(answer) = seen {
                return Some(answer);
            }
            let is_step = |it: &Lexeme<'_>| matches!(it, Lexeme::Move(_) | Lexeme::Open);
            let Lexeme::Move(word) = std::iter::from_fn(|| lexer.next()).find(is_step)? else {
                return None;
            };
            let m = position.read_move(&in_english(word, lexer.language).ok()?).ok()?;
            position = position.play(m);
        }
    }
}
