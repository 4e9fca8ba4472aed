use std::fmt;

use crate::Color;

/// One of the 64 squares. Files and ranks count from 0, so a1 is (0, 0).
///
/// ```
/// use checkmate_domain::Square;
///
/// assert_eq!(Square::from_name("f7"), Some(Square::F7));
/// assert_eq!(Square::F7.offset(-1, 1), Some(Square::E8));
/// assert_eq!(Square::F7.offset(0, 2), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

macro_rules! named_squares {
    ($($name:ident)*) => {
        enum Index { $($name),* }

        impl Square {
            $(#[doc = concat!("The square ", stringify!($name), ".")]
            pub const $name: Self = Self(Index::$name as u8);)*
        }
    };
}

named_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// Every square, by its [`index`](Self::index).
    pub const ALL: [Self; 64] = {
        let mut squares = [Self::A1; 64];
        let mut index = 0;
        while index < 64 {
            squares[index] = Self(index as u8);
            index += 1;
        }
        squares
    };

    /// The square at `file` and `rank`, if both are below 8.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self::at(file, rank)) } else { None }
    }

    /// The square with a name such as `e4`, in either letter case.
    #[inline]
    pub const fn from_name(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [file, rank] => {
                Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
            }
            _ => None,
        }
    }

    /// For coordinates that are known to be on the board.
    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self((rank & 7) * 8 + (file & 7))
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: u32) -> Self {
        Self(index as u8 & 63)
    }

    /// 0 for a1, 1 for b1, up to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but spares every table lookup its bounds check.
        self.0 as usize & 63
    }

    /// 0 for the a-file, up to 7 for the h-file.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for the first rank, up to 7 for the eighth.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    /// `a` to `h`.
    #[inline]
    pub const fn file_char(self) -> char {
        (b'a' + self.file()) as char
    }

    /// `1` to `8`.
    #[inline]
    pub const fn rank_char(self) -> char {
        (b'1' + self.rank()) as char
    }

    /// The square that many files and ranks away, if it is on the board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The square as `color` sees it: itself for White, and on the opposite rank for Black. So one
    /// table of squares serves both sides.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ color.choose(0, 56))
    }

    /// Undoes a step of [`Bitboard::shifted`](crate::Bitboard::shifted).
    #[inline(always)]
    pub(crate) const fn before_step(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(-step) & 63)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_char(), self.rank_char())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
