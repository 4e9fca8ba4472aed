//! Games that share one variant's code, such as Atomic and Atomic960.

use std::hash::{Hash, Hasher};

use super::{Variant, is_same_name};

/// One of the games that a [`Variant`] plays. Each further type would compile the move generator
/// again, so games that differ only in their start, their castling or their scoring share a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// See [`Variant::NAME`].
    pub name: &'static str,
    /// See [`Variant::TITLE`].
    pub title: &'static str,
    /// See [`Variant::ALIASES`].
    pub aliases: &'static [&'static str],
    /// See [`Variant::START`].
    pub start: &'static str,
    /// Whether the back ranks are shuffled at the start, and castling is that of Chess960.
    pub is_shuffled: bool,
    /// Whether a [common](super::KingRule::Common) king may castle, whatever attacks it.
    pub common_king_castles: bool,
}

impl Form {
    /// The game that `V` plays by default.
    pub const fn of<V: Variant>() -> Self {
        Self {
            name: V::NAME,
            title: V::TITLE,
            aliases: V::ALIASES,
            start: V::START,
            is_shuffled: false,
            common_king_castles: false,
        }
    }

    /// The same under other names.
    #[must_use]
    pub const fn named(
        self,
        name: &'static str,
        title: &'static str,
        aliases: &'static [&'static str],
    ) -> Self {
        Self { name, title, aliases, ..self }
    }

    /// The same from a shuffled start. Its name should end in `960`.
    #[must_use]
    pub const fn shuffled(self) -> Self {
        Self { is_shuffled: true, ..self }
    }

    /// The same from `start`, where common kings have the right to castle.
    #[must_use]
    pub const fn with_castling(self, start: &'static str) -> Self {
        Self { start, common_king_castles: true, ..self }
    }

    /// Whether `name` is its name, its title or an alias.
    pub fn goes_by(&self, name: &str) -> bool {
        [self.name, self.title].iter().chain(self.aliases).any(|known| is_same_name(known, name))
    }
}

/// Which [`Form`] of its variant a position is of. The default is the variant's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FormId(u8);

impl FormId {
    /// Each of a variant's [`FORMS`](Variant::FORMS), with its id.
    pub(crate) fn each(forms: &[Form]) -> impl Iterator<Item = (Self, &Form)> {
        (1..=u8::MAX).map(Self).zip(forms)
    }

    /// The form itself.
    #[inline(always)]
    pub fn of<V: Variant>(self) -> &'static Form {
        V::FORMS.get(usize::from(self.0).wrapping_sub(1)).unwrap_or(const { &Form::of::<V>() })
    }
}

/// No move changes the form, so it stays out of a position's Zobrist key.
impl Hash for FormId {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
