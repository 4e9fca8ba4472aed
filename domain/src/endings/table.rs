//! The scores of one ending.

use std::sync::Arc;

use super::build::build;
use super::men::Men;
use super::score::Score;
use super::{Distance, Ending};
use crate::{Color, Position, Variant};

/// The distance to mate in every position of one [`Ending`], in a byte each.
pub struct Table {
    ending: Ending,
    scores: Vec<u8>,
}

impl Table {
    /// The version of the layout of its [bytes](Self::bytes).
    pub const FORMAT: u32 = 1;

    /// The tables of `ending` and its twin, unless `should_stop`, which it asks about every millisecond.
    ///
    /// # Panics
    ///
    /// If `smaller` lacks a table of [`Ending::smaller`].
    pub fn build(
        ending: Ending,
        smaller: &[Arc<Self>],
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<[Self; 2]> {
        let smaller = Vec::from_iter(smaller.iter().map(|it| (it.ending, &it.scores[..])));
        let [white, black] = build(ending, &smaller, should_stop)?;
        let table = |turn, scores| Self { ending: Ending { turn, ..ending }, scores };
        Some([table(Color::White, white), table(Color::Black, black)])
    }

    /// The table that gave these [bytes](Self::bytes), unless they are too few or too many.
    pub fn from_bytes(ending: Ending, scores: Vec<u8>) -> Option<Self> {
        (scores.len() == Self::size(ending)).then_some(Self { ending, scores })
    }

    /// How many bytes the table of `ending` has.
    pub fn size(ending: Ending) -> usize {
        64 * ending.men().rows()
    }

    /// Its scores, to be stored.
    pub fn bytes(&self) -> &[u8] {
        &self.scores
    }

    /// What it is of.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// That of `position`, if it is of this ending and no pawn can be taken en passant.
    pub fn distance<V: Variant>(&self, position: &Position<V>) -> Option<Distance> {
        let men = Men::of(position).filter(|men| men.ending() == self.ending)?;
        position.en_passant().is_none().then(|| self.score(&men).distance())
    }

    pub(super) fn score(&self, men: &Men) -> Score {
        Score(self.scores[men.index()] as i8)
    }
}
