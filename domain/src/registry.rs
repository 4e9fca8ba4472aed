//! The variants that a program offers, each erased to a value.

use crate::pgn_syntax::positions::{FirstPosition, first_position};
use crate::pgn_syntax::replay::{Replay, replay};
use crate::solver::{Inquiry, Question, Unsolvable};
use crate::variants::{
    Antichess, Atomic, Chess960, Crazyhouse, Horde, KingOfTheHill, RacingKings, Standard,
    ThreeCheck, UnknownVariant, Variant, goes_by,
};
use crate::{AnyGame, Game, Position, PositionError, Warning};

/// The variants that a program offers, chosen by name at run time.
///
/// ```
/// use checkmate_domain::variants::Variants;
///
/// let (game, _warnings) = Variants::built_in().find("King of the Hill")?.start(None)?;
/// assert_eq!(game.variant_name(), "king_of_the_hill");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variants(Vec<Rules>);

impl Variants {
    /// Standard chess, Chess960, King of the Hill, and the other six variants of Lichess.
    pub fn built_in() -> Self {
        Self(vec![
            Rules::of::<Standard>(),
            Rules::of::<Chess960>(),
            Rules::of::<KingOfTheHill>(),
            Rules::of::<Antichess>(),
            Rules::of::<Atomic>(),
            Rules::of::<Crazyhouse>(),
            Rules::of::<Horde>(),
            Rules::of::<RacingKings>(),
            Rules::of::<ThreeCheck>(),
        ])
    }

    /// Adds a variant, in place of any but standard chess whose name it goes by.
    #[must_use]
    pub fn with<V: Variant>(mut self) -> Self {
        self.0.retain(|rules| rules.name == Standard::NAME || !goes_by::<V>(rules.name));
        self.0.push(Rules::of::<V>());
        self
    }

    /// The variant with this name, title or alias. Letter case, spaces and punctuation do not count.
    pub fn find(&self, name: &str) -> Result<Rules, UnknownVariant> {
        let exact = self.iter().find(|rules| rules.title == name);
        let loose = || self.iter().filter(|rules| (rules.goes_by)(name)).last();
        exact.or_else(loose).ok_or_else(|| UnknownVariant {
            name: name.chars().take(40).collect(),
            known: self.iter().map(|rules| rules.name).collect(),
        })
    }

    /// As [`find`](Self::find), or standard chess if no variant is named.
    pub fn find_or_standard(&self, name: Option<&str>) -> Result<Rules, UnknownVariant> {
        name.map_or(Ok(self.standard()), |name| self.find(name))
    }

    /// Standard chess.
    pub fn standard(&self) -> Rules {
        self.0[0]
    }

    /// Every variant, standard chess first.
    pub fn iter(&self) -> impl Iterator<Item = Rules> + '_ {
        self.0.iter().copied()
    }
}

type Started = Result<(Box<dyn AnyGame>, Vec<Warning>), PositionError>;

/// One [`Variant`], as a value.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    name: &'static str,
    title: &'static str,
    goes_by: fn(&str) -> bool,
    start: fn(Option<&str>) -> Started,
    inquire: fn(&dyn AnyGame, Question) -> Result<Inquiry, Unsolvable>,
    /// Plays PGN movetext from a game that `start` gave.
    pub(crate) replay: Replay,
    pub(crate) first_position: FirstPosition,
}

impl Rules {
    /// The rules of `V`.
    pub fn of<V: Variant>() -> Self {
        let start = |fen: Option<&str>| -> Started {
            let (position, warnings) = Position::<V>::from_fen(fen.unwrap_or(V::START))?;
            Ok((Box::new(Game::new(position)), warnings))
        };
        Self {
            name: V::NAME,
            title: V::TITLE,
            goes_by: goes_by::<V>,
            start,
            inquire: inquire::<V>,
            replay: replay::<V>,
            first_position: first_position::<V>,
        }
    }

    /// See [`Variant::NAME`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// See [`Variant::TITLE`].
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// A new game from `fen`, or from the variant's starting position.
    pub fn start(&self, fen: Option<&str>) -> Started {
        (self.start)(fen)
    }

    /// Poses `question` about the position of `game`, which must be of this variant.
    pub fn inquire(&self, game: &dyn AnyGame, question: Question) -> Result<Inquiry, Unsolvable> {
        (self.inquire)(game, question)
    }
}

fn inquire<V: Variant>(game: &dyn AnyGame, question: Question) -> Result<Inquiry, Unsolvable> {
    let game = game.downcast::<V>().ok_or(Unsolvable::Variant(game.variant_name()))?;
    Inquiry::new(game.position(), question)
}
