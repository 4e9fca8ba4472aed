use std::fmt;

use crate::{Bitboard, Color, Piece, PlacedPiece, Square};

/// One reason why a board has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A piece stands on no square.
    #[non_exhaustive]
    SquareOffBoard {
        /// The piece's place in the list, from 0.
        index: usize,
        /// The piece.
        piece: Piece,
        /// Where it was said to stand, in the user's words.
        place: String,
    },
    /// A side has no king.
    MissingKing(Color),
    /// A side has several kings.
    #[non_exhaustive]
    TooManyKings {
        /// The side.
        color: Color,
        /// The kings that found a square of their own.
        squares: Bitboard,
    },
    /// A piece was put on a square that already held one.
    #[non_exhaustive]
    SquareOccupiedTwice {
        /// The second piece's place in the list, from 0.
        index: usize,
        /// The piece that was there.
        first: Piece,
        /// The piece that came later.
        second: PlacedPiece,
    },
    /// White's king and Black's attack each other.
    KingsAdjacent(Square, Square),
    /// White's king and Black's are both mated.
    BothKingsMated(Square, Square),
    /// This king is attacked while the other side is to move.
    WaitingSideInCheck(PlacedPiece),
    /// The board breaks a rule of its variant's own, which the sentence gives.
    AgainstVariant(&'static str),
}

impl Fault {
    /// A stable name in snake case, such as `missing_king`.
    pub const fn code(&self) -> &'static str {
        match self.counter() {
            Some(counter) => counter.key(),
            None => "against_variant",
        }
    }

    /// The place in the list of pieces, from 0, of the piece that it is about.
    pub const fn index(&self) -> Option<usize> {
        match self {
            Self::SquareOffBoard { index, .. } | Self::SquareOccupiedTwice { index, .. } => {
                Some(*index)
            }
            _ => None,
        }
    }

    /// The squares that it is about.
    pub fn squares(&self) -> Bitboard {
        match *self {
            Self::SquareOffBoard { .. } | Self::MissingKing(_) | Self::AgainstVariant(_) => {
                Bitboard::EMPTY
            }
            Self::TooManyKings { squares, .. } => squares,
            Self::SquareOccupiedTwice { second: piece, .. } | Self::WaitingSideInCheck(piece) => {
                piece.square.into()
            }
            Self::KingsAdjacent(white, black) | Self::BothKingsMated(white, black) => {
                Bitboard::of(white) | black
            }
        }
    }

    /// The statistics are of standard chess, so a variant's fault has none.
    pub(crate) const fn counter(&self) -> Option<crate::tally::Counter> {
        use crate::tally::Counter;
        Some(match self {
            Self::SquareOffBoard { .. } => Counter::SquareOffBoard,
            Self::MissingKing(_) => Counter::MissingKing,
            Self::TooManyKings { .. } => Counter::TooManyKings,
            Self::SquareOccupiedTwice { .. } => Counter::SquareOccupiedTwice,
            Self::KingsAdjacent(..) => Counter::KingsAdjacent,
            Self::BothKingsMated(..) => Counter::BothKingsMated,
            Self::WaitingSideInCheck(_) => Counter::WaitingSideInCheck,
            Self::AgainstVariant(_) => return None,
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |piece: Piece| format!("{} {}", piece.color.name(), piece.role.name());
        match self {
            Self::SquareOffBoard { piece, place, .. } => {
                write!(
                    f,
                    "The {} at {place} is off the board: rows run from 1 to 8 and columns from a to h.",
                    named(*piece)
                )
            }
            Self::AgainstVariant(sentence) => f.write_str(sentence),
            Self::MissingKing(color) => write!(f, "{color} has no king."),
            Self::TooManyKings { color, .. } => write!(f, "{color} has more than one king."),
            Self::SquareOccupiedTwice { first, second, .. } => {
                write!(f, "The {second} shares its square with a {}.", named(*first))
            }
            Self::KingsAdjacent(white, black) => {
                write!(f, "The kings on {white} and {black} stand next to each other.")
            }
            Self::BothKingsMated(white, black) => write!(
                f,
                "The kings on {white} and {black} are both mated, so there is no single winner."
            ),
            Self::WaitingSideInCheck(PlacedPiece { color, square, .. }) => write!(
                f,
                "{color}'s king on {square} is in check, but {} is to move. Give the turn to {}, or leave the turn out.",
                !*color,
                color.name()
            ),
        }
    }
}

/// Every fault of a board: one at least.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidBoard(pub(crate) Vec<Fault>);

impl InvalidBoard {
    /// The faults: those of single pieces in the order of the list, then those of the whole board.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

/// Writes the first few faults.
impl fmt::Display for InvalidBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 4;
        let sentences: Vec<String> = self.0.iter().take(SHOWN).map(Fault::to_string).collect();
        f.write_str(&sentences.join(" "))?;
        if self.0.len() > SHOWN {
            write!(f, " That is {SHOWN} of {} faults.", self.0.len())?;
        }
        Ok(())
    }
}

impl std::error::Error for InvalidBoard {}
