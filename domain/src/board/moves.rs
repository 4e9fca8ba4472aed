use std::fmt;

use crate::{Color, Role, Square};

/// A legal move, made by a [`Position`](crate::Position). It displays as UCI.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) role: Role,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) captured: Option<Role>,
    pub(crate) promotion: Option<Role>,
    pub(crate) special: Special,
}

/// What playing a move does beyond putting a piece on its target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Special {
    None,
    DoubleStep,
    EnPassant,
    Castling,
    Drop,
}

impl Move {
    /// The piece that moves; the king in castling.
    #[inline(always)]
    pub const fn role(self) -> Role {
        self.role
    }

    /// Where the piece starts. A dropped piece starts where it lands.
    #[inline(always)]
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where the piece lands. In Chess960 castling it is the rook's square, as in UCI.
    #[inline(always)]
    pub const fn to(self) -> Square {
        self.to
    }

    /// The piece that it takes, en passant too.
    #[inline(always)]
    pub const fn captured(self) -> Option<Role> {
        self.captured
    }

    /// The piece that a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        self.promotion
    }

    /// The piece that it promotes to, or drops.
    #[inline(always)]
    pub const fn arriving(self) -> Option<Role> {
        if matches!(self.special, Special::Drop) { Some(self.role) } else { self.promotion }
    }

    /// The side that it castles to.
    #[inline(always)]
    pub const fn castling_side(self) -> Option<CastlingSide> {
        match self.special {
            Special::Castling => Some(CastlingSide::of(self.from, self.to)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        let (role, special) = (Role::PAWN, Special::EnPassant);
        Self { role, from, to, captured: Some(role), promotion: None, special }
    }

    /// What kind of move it is.
    pub const fn kind(self) -> MoveKind {
        match self.special {
            Special::Castling => MoveKind::Castling(CastlingSide::of(self.from, self.to)),
            Special::EnPassant => MoveKind::EnPassant,
            Special::Drop => MoveKind::Drop,
            Special::DoubleStep => MoveKind::DoubleStep,
            Special::None if self.promotion.is_some() => MoveKind::Promotion,
            Special::None if self.captured.is_some() => MoveKind::Capture,
            Special::None => MoveKind::Quiet,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.special == Special::Drop {
            return write!(f, "{}@{}", self.role.letter().to_ascii_uppercase(), self.to);
        }
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |role| write!(f, "{}", role.letter()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The kinds of [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// A move to an empty square, and none of the below.
    Quiet,
    /// A move that takes the piece on its target.
    Capture,
    /// A pawn's first move, by two squares (article 3.7.2).
    DoubleStep,
    /// Article 3.7.3.1.
    EnPassant,
    /// A pawn reaches the last rank, with or without a capture (article 3.7.3.3).
    Promotion,
    /// Article 3.8.2.
    Castling(CastlingSide),
    /// A piece comes from the mover's [pocket](crate::Pockets), written as in `N@f3`.
    Drop,
}

impl MoveKind {
    /// Its name in snake case, such as `en_passant`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Quiet => "quiet",
            Self::Capture => "capture",
            Self::DoubleStep => "double_step",
            Self::EnPassant => "en_passant",
            Self::Promotion => "promotion",
            Self::Castling(CastlingSide::Kingside) => "castle_kingside",
            Self::Castling(CastlingSide::Queenside) => "castle_queenside",
            Self::Drop => "drop",
        }
    }
}

/// The wing that a king castles to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Towards the h-file: `O-O`.
    Kingside,
    /// Towards the a-file: `O-O-O`.
    Queenside,
}

impl CastlingSide {
    /// Kingside, then queenside.
    pub const ALL: [Self; 2] = [Self::Kingside, Self::Queenside];

    /// The side of `king` on which `square` lies.
    #[inline(always)]
    pub const fn of(king: Square, square: Square) -> Self {
        if square.file() > king.file() { Self::Kingside } else { Self::Queenside }
    }

    /// Where the king ends, in Chess960 too.
    #[inline(always)]
    pub const fn king_target(self, color: Color) -> Square {
        self.on_back_rank(color, 6, 2)
    }

    /// Where the rook ends, in Chess960 too.
    #[inline(always)]
    pub const fn rook_target(self, color: Color) -> Square {
        self.on_back_rank(color, 5, 3)
    }

    /// Where the rook starts in standard chess.
    #[inline(always)]
    pub(crate) const fn corner(self, color: Color) -> Square {
        self.on_back_rank(color, 7, 0)
    }

    #[inline(always)]
    const fn on_back_rank(self, color: Color, kingside_file: u8, queenside_file: u8) -> Square {
        let file = match self {
            Self::Kingside => kingside_file,
            Self::Queenside => queenside_file,
        };
        Square::at(file, color.rank(0))
    }
}
