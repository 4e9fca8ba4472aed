use std::fmt;
use std::num::NonZeroU8;

use super::{Bishop, King, Knight, Orthodox, Pawn, PieceSet, PieceType, Queen, Rook};
use crate::{Color, Square};

/// A kind of piece as a value. It is no enum, so that other crates can add to it: see [`PieceType::ROLE`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Role(NonZeroU8);

impl Role {
    /// The [`Pawn`].
    pub const PAWN: Self = Pawn::ROLE;
    /// The [`Knight`].
    pub const KNIGHT: Self = Knight::ROLE;
    /// The [`Bishop`].
    pub const BISHOP: Self = Bishop::ROLE;
    /// The [`Rook`].
    pub const ROOK: Self = Rook::ROLE;
    /// The [`Queen`].
    pub const QUEEN: Self = Queen::ROLE;
    /// The [`King`].
    pub const KING: Self = King::ROLE;

    /// The roles of standard chess, by their [`index`](Self::index).
    pub const ORTHODOX: [Self; 6] =
        [Self::PAWN, Self::KNIGHT, Self::BISHOP, Self::ROOK, Self::QUEEN, Self::KING];

    /// How many roles there can be: one for each letter.
    pub const COUNT: usize = 26;

    /// 0 to 5 for pawn, knight, bishop, rook, queen and king. The other letters follow in the
    /// alphabet's order, below [`COUNT`](Self::COUNT).
    #[inline(always)]
    pub const fn index(self) -> usize {
        const BY_ORDINAL: [u8; 32] = {
            let letters = b"pnbrqkacdefghijlmostuvwxyz";
            let (mut indices, mut index) = ([0; 32], 0);
            while index < Role::COUNT {
                indices[letters[index] as usize & 31] = index as u8;
                index += 1;
            }
            indices
        };
        BY_ORDINAL[self.ordinal()] as usize
    }

    /// The role that a letter stands for, in either case. A set may have no such piece.
    #[inline(always)]
    pub const fn from_letter(letter: char) -> Option<Self> {
        match NonZeroU8::new(letter.to_ascii_lowercase() as u8) {
            Some(byte) if letter.is_ascii_alphabetic() => Some(Self(byte)),
            _ => None,
        }
    }

    /// Its letter in lower case.
    #[inline(always)]
    pub const fn letter(self) -> char {
        self.0.get() as char
    }

    /// An orthodox piece's name, such as `queen`, and `piece` for any other.
    /// [`PieceSet::name_of`] knows a variant's own pieces too.
    pub fn name(self) -> &'static str {
        Orthodox::name_of(self)
    }

    /// The piece of this role and `color`.
    #[inline(always)]
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }

    /// The letter's place in the alphabet, from 1.
    #[inline(always)]
    pub(crate) const fn ordinal(self) -> usize {
        self.0.get() as usize & 31
    }
}

impl fmt::Debug for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Role({})", self.letter())
    }
}

/// A role with a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// Its letter in FEN: upper case for White.
    #[inline]
    pub const fn letter(self) -> char {
        self.color.choose(self.role.letter().to_ascii_uppercase(), self.role.letter())
    }

    /// This piece, standing on `square`.
    #[inline]
    pub const fn on(self, square: Square) -> PlacedPiece {
        PlacedPiece { color: self.color, role: self.role, square }
    }
}

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedPiece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
    /// Where it stands.
    pub square: Square,
}

/// Writes `white queen on f7`.
impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} on {}", self.color.name(), self.role.name(), self.square)
    }
}
