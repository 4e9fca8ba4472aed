//! The variants that a program offers, each erased to a value.

use std::sync::Arc;

use crate::endings::TableSource;
use crate::pgn_syntax::positions::{FirstPosition, first_position};
use crate::pgn_syntax::replay::{Replay, replay};
use crate::solver::{Inquiry, Question, Unsolvable};
use crate::variants::{
    Antichess, Atomic, Chess960, Crazyhouse, Form, FormId, Horde, KingOfTheHill, RacingKings,
    Standard, ThreeCheck, UnknownVariant, Variant, shuffle,
};
use crate::{AnyGame, Game, PositionError, Setup, Warning};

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
    /// Standard chess, the eight variants of Lichess, and their other [forms](Variant::FORMS).
    pub fn built_in() -> Self {
        let families = [
            Rules::of::<Standard>(),
            Rules::of::<Chess960>(),
            Rules::of::<KingOfTheHill>(),
            Rules::of::<Antichess>(),
            Rules::of::<Atomic>(),
            Rules::of::<Crazyhouse>(),
            Rules::of::<Horde>(),
            Rules::of::<RacingKings>(),
            Rules::of::<ThreeCheck>(),
        ];
        Self(
            families.into_iter().chain(families.into_iter().flat_map(Rules::other_forms)).collect(),
        )
    }

    /// Adds a variant and its forms, each in place of any but standard chess whose name it goes by.
    #[must_use]
    pub fn with<V: Variant>(mut self) -> Self {
        let own = Rules::of::<V>();
        for added in [own].into_iter().chain(own.other_forms()) {
            self.0.retain(|it| it.name() == Standard::NAME || !added.form.goes_by(it.name()));
            self.0.push(added);
        }
        self
    }

    /// The variant with this name, title or alias. Letter case, spaces and punctuation do not count.
    pub fn find(&self, name: &str) -> Result<Rules, UnknownVariant> {
        let exact = self.iter().find(|rules| rules.title() == name);
        let loose = || self.iter().filter(|rules| rules.form.goes_by(name)).last();
        exact.or_else(loose).ok_or_else(|| UnknownVariant {
            name: name.chars().take(40).collect(),
            known: self.iter().map(|rules| rules.name()).collect(),
        })
    }

    /// As [`find`](Self::find), or standard chess if no variant is named.
    pub fn find_or_standard(&self, name: Option<&str>) -> Result<Rules, UnknownVariant> {
        name.map_or(Ok(self.standard()), |name| self.find(name))
    }

    /// `rules`, or their shuffled form if only that keeps the castling rights of `fen`. Many programs
    /// mark Chess960 and its kin by nothing else. The FEN must have every pawn at home, or name its
    /// castling rooks by their files: elsewhere such a right is more likely a slip.
    pub fn by_castling_rights(&self, rules: Rules, fen: &str) -> Rules {
        let keeps_rights = |rules: &Rules| {
            rules.start(Some(fen)).is_ok_and(|(_, warnings)| {
                !warnings.iter().any(|warning| matches!(warning, Warning::CastlingRightDropped(_)))
            })
        };
        let inner_ranks = |fen| str::split(fen, '/').skip(1).take(6);
        let by_file = |rights: &str| rights.contains(|c: char| matches!(c, 'a'..='h' | 'A'..='H'));
        let may_be_shuffled = inner_ranks(fen).eq(inner_ranks(rules.form.start))
            || fen.split_whitespace().nth(2).is_some_and(by_file);
        if !may_be_shuffled || rules.is_shuffled() || keeps_rights(&rules) {
            return rules;
        }
        self.shuffled(rules).filter(keeps_rights).unwrap_or(rules)
    }

    /// The same game from a shuffled start: `atomic960` for `atomic`, and `chess960` for `standard`.
    pub fn shuffled(&self, rules: Rules) -> Option<Rules> {
        match rules.name() {
            _ if rules.is_shuffled() => Some(rules),
            Standard::NAME => self.find(Chess960::NAME).ok(),
            name => self.iter().find(|other| other.name().strip_suffix("960") == Some(name)),
        }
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

type Tables = Option<Arc<dyn TableSource>>;
type Started = Result<(Box<dyn AnyGame>, Vec<Warning>), PositionError>;

/// One [`Variant`], as a value.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    form: &'static Form,
    form_id: FormId,
    forms: &'static [Form],
    family_name: &'static str,
    start: fn(FormId, &str) -> Started,
    inquire: fn(&dyn AnyGame, Question, Tables) -> Result<Inquiry, Unsolvable>,
    /// Plays PGN movetext from a game that `start` gave.
    pub(crate) replay: Replay,
    pub(crate) first_position: FirstPosition,
}

impl Rules {
    /// The rules of `V`.
    pub fn of<V: Variant>() -> Self {
        let start = |form, fen: &str| -> Started {
            let (position, warnings) = Setup::<V>::from_fen_in(form, fen)?.into_position()?;
            Ok((Box::new(Game::new(position)), warnings))
        };
        Self {
            form: FormId::default().of::<V>(),
            form_id: FormId::default(),
            forms: V::FORMS,
            family_name: V::NAME,
            start,
            inquire: inquire::<V>,
            replay: replay::<V>,
            first_position: first_position::<V>,
        }
    }

    fn other_forms(self) -> impl Iterator<Item = Self> {
        FormId::each(self.forms).map(move |(form_id, form)| Self { form, form_id, ..self })
    }

    /// See [`Variant::NAME`].
    pub fn name(&self) -> &'static str {
        self.form.name
    }

    /// See [`Variant::TITLE`].
    pub fn title(&self) -> &'static str {
        self.form.title
    }

    /// The name of the variant that this is a [form](Variant::FORMS) of: `atomic` for `atomic960`.
    pub fn family_name(&self) -> &'static str {
        self.family_name
    }

    /// Which form of that variant it is.
    pub fn form_id(&self) -> FormId {
        self.form_id
    }

    /// Whether its games start from one of 960 positions.
    pub fn is_shuffled(&self) -> bool {
        self.form.is_shuffled || self.name() == Chess960::NAME
    }

    /// The FEN of the start with this number, 0 to 959, if it [is shuffled](Self::is_shuffled).
    pub fn numbered_start(&self, number: u32) -> Option<String> {
        shuffle(self.form.start, number).filter(|_| self.is_shuffled())
    }

    /// A new game from `fen`, or from the variant's starting position.
    pub fn start(&self, fen: Option<&str>) -> Started {
        (self.start)(self.form_id, fen.unwrap_or(self.form.start))
    }

    /// Poses `question` about the position of `game`, which must be of this variant. The search looks
    /// its endings up in any `tables`.
    pub fn inquire(
        &self,
        game: &dyn AnyGame,
        question: Question,
        tables: Tables,
    ) -> Result<Inquiry, Unsolvable> {
        (self.inquire)(game, question, tables)
    }
}

fn inquire<V: Variant>(
    game: &dyn AnyGame,
    question: Question,
    tables: Tables,
) -> Result<Inquiry, Unsolvable> {
    let game = game.downcast::<V>().ok_or(Unsolvable::Variant(game.variant_name()))?;
    Inquiry::with_tables(game.position(), question, tables)
}
