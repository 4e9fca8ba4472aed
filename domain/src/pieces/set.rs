use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::{Bishop, King, Knight, Movement, Pawn, PieceType, Queen, Role, Rook};
use crate::{Bitboard, Color, Square};

/// The pieces of standard chess.
pub type Orthodox = (Knight, Bishop, Rook, Queen);

/// A [`PieceType`] as a value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PieceKind {
    /// See [`PieceType::ROLE`].
    pub role: Role,
    /// See [`PieceType::NAME`].
    pub name: &'static str,
    /// See [`PieceType::MOVEMENT`].
    pub movement: &'static Movement,
}

impl PieceKind {
    const fn of<T: PieceType>() -> Self {
        Self { role: T::ROLE, name: T::NAME, movement: const { &T::MOVEMENT } }
    }
}

/// The pieces of a variant: a tuple of up to twelve [`PieceType`]s, its *officers*.
///
/// King and pawn have rules of their own and belong to every set, so the tuple leaves them out.
pub trait PieceSet: Storage + 'static {
    /// The pawn, the king, then the officers.
    const KINDS: &'static [PieceKind];

    /// The piece that has this role.
    #[inline]
    fn kind_of(role: Role) -> Option<&'static PieceKind> {
        Self::KINDS.get(Self::slot(role))
    }

    /// The name of the piece that has this role, or `piece` if there is none.
    fn name_of(role: Role) -> &'static str {
        Self::kind_of(role).map_or("piece", |kind| kind.name)
    }
}

/// How a set lies in a placement. Other crates cannot name it, which seals [`PieceSet`].
pub trait Storage {
    /// One bitboard for each of the set's kinds, in their order.
    type Boards: Copy
        + Default
        + Eq
        + Hash
        + Debug
        + Send
        + Sync
        + 'static
        + AsRef<[Bitboard]>
        + AsMut<[Bitboard]>;

    /// By square and colour: where each kind would attack that square from, on an empty board.
    const ORIGINS: &'static [[Self::Boards; 2]; 64];

    /// Whether some kind attacks over a piece that stands on the line to its target.
    const JUMPS_ALONG_A_LINE: bool;

    /// The index of a role's bitboard; out of range if the set lacks the role.
    fn slot(role: Role) -> usize;

    /// A loop over the officers that is unrolled by construction, so that each turn is compiled for
    /// one constant movement.
    fn try_each_officer<B>(visit: impl FnMut(PieceKind) -> ControlFlow<B>) -> ControlFlow<B>;

    /// As `try_each_officer`, with no way out.
    #[inline(always)]
    fn each_officer(mut visit: impl FnMut(PieceKind)) {
        let _ = Self::try_each_officer::<()>(
            #[inline(always)]
            |officer| {
                visit(officer);
                ControlFlow::Continue(())
            },
        );
    }
}

const fn slots(kinds: &[PieceKind]) -> [u8; 32] {
    let mut slots = [u8::MAX; 32];
    let mut slot = 0;
    while slot < kinds.len() {
        assert!(
            slots[kinds[slot].role.ordinal()] == u8::MAX,
            "two pieces of one set have the same letter"
        );
        slots[kinds[slot].role.ordinal()] = slot as u8;
        slot += 1;
    }
    slots
}

const fn origins<const KINDS: usize>(kinds: &[PieceKind]) -> [[[Bitboard; KINDS]; 2]; 64] {
    let (mut table, mut index) = ([[[Bitboard::EMPTY; KINDS]; 2]; 64], 0);
    while index < 64 * 2 * KINDS {
        let (square, color, slot) = (index / (2 * KINDS), index / KINDS % 2, index % KINDS);
        table[square][color][slot] =
            kinds[slot].movement.origins(Color::ALL[color], Square::ALL[square]);
        index += 1;
    }
    table
}

macro_rules! piece_sets {
    () => {};
    ($first:ident $($rest:ident)*) => {
        piece_sets!(@tuple $first $($rest)*);
        piece_sets!($($rest)*);
    };
    (@tuple $($officer:ident)*) => {
        impl<$($officer: PieceType),*> PieceSet for ($($officer,)*) {
            const KINDS: &'static [PieceKind] =
                &[PieceKind::of::<Pawn>(), PieceKind::of::<King>(), $(PieceKind::of::<$officer>()),*];
        }

        impl<$($officer: PieceType),*> Storage for ($($officer,)*) {
            type Boards = [Bitboard; 2 + [$(stringify!($officer)),*].len()];

            const ORIGINS: &'static [[Self::Boards; 2]; 64] = &origins(Self::KINDS);

            const JUMPS_ALONG_A_LINE: bool = $($officer::MOVEMENT.jumps_along_a_line())||*;

            #[inline(always)]
            fn slot(role: Role) -> usize {
                usize::from(const { &slots(Self::KINDS) }[role.ordinal()])
            }

            #[inline(always)]
            fn try_each_officer<Break>(mut visit: impl FnMut(PieceKind) -> ControlFlow<Break>) -> ControlFlow<Break> {
                $(visit(const { PieceKind::of::<$officer>() })?;)*
                ControlFlow::Continue(())
            }
        }
    };
}

piece_sets!(A B C D E F G H I J K L);
