//! One question about one position, which any number of threads may work on together.

use std::sync::Arc;

use super::forced_mate::ForcedMateSearch;
use super::helpmate::Helpmates;
use super::shared::SharedWork;
use super::{Answer, Bounds, Goal, Question, Unsolvable};
use crate::endings::TableSource;
use crate::variants::KingRule;
use crate::{Color, Position, Variant};

/// A search, whose variant is no longer in its type. It starts no thread and reads no clock.
///
/// ```
/// use checkmate_domain::Position;
/// use checkmate_domain::solver::{DEFAULT_TABLE_BYTES, Inquiry, Question};
///
/// let position: Position = "7k/8/5K2/8/8/8/8/6R1 b".parse()?;
/// let inquiry = Inquiry::new(&position, Question::exact("h#2".parse()?)?)?;
/// std::thread::scope(|scope| {
///     for _ in 0..2 {
///         scope.spawn(|| inquiry.work(DEFAULT_TABLE_BYTES, &mut || false));
///     }
/// });
/// assert_eq!(inquiry.answer().mate_in, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Inquiry(Box<dyn SharedWork>);

impl Inquiry {
    /// Poses `question`, unless the variant is one that the solver cannot play.
    pub fn new<V: Variant>(position: &Position<V>, question: Question) -> Result<Self, Unsolvable> {
        Self::with_tables(position, question, None)
    }

    /// The same, for a search that looks its endings up in `tables`.
    pub fn with_tables<V: Variant>(
        position: &Position<V>,
        question: Question,
        tables: Option<Arc<dyn TableSource>>,
    ) -> Result<Self, Unsolvable> {
        let has_royal_kings =
            [Color::White, Color::Black].into_iter().all(|it| V::king_rule(it) == KingRule::Royal);
        // The constant comes first, so that no search is compiled for such a variant.
        if const { V::WON_BY_MATE_ALONE }
            && has_royal_kings
            && position.variant().pockets().is_none()
        {
            return Ok(Self(match question.stipulation().goal {
                Goal::Helpmate | Goal::HalfHelpmate => {
                    Box::new(Helpmates::new(*position, question))
                }
                _ => Box::new(ForcedMateSearch::new(*position, question, tables)),
            }));
        }
        Err(Unsolvable::Variant(position.form().name))
    }

    /// Searches until nothing is left for this thread, or `should_stop`, which it asks about every
    /// millisecond. Threads may join at any time, and each keeps up to `table_bytes` of its own.
    pub fn work(&self, table_bytes: usize, should_stop: &mut dyn FnMut() -> bool) {
        self.0.work(table_bytes, should_stop);
    }

    /// How far it has got.
    pub fn bounds(&self) -> Bounds {
        self.0.bounds()
    }

    /// What is proven so far.
    pub fn answer(&self) -> Answer {
        self.0.answer()
    }
}
