use std::fmt;

use crate::pieces::PieceSet;
use crate::retro::is_impossible_check;
use crate::{Bitboard, Color, Placement, Role, Square};

/// Something odd about a board that still has an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Pawns stand on these squares of the first or last rank.
    PawnOnBackRank(Bitboard),
    /// A side has more than promotion could give it.
    TooMuchMaterial(Color),
    /// A side's king is attacked three times or more.
    TripleCheck(Color),
    /// No move can have given the check that a side's king is in.
    ImpossibleCheck(Color),
    /// Each king is attacked.
    BothKingsAttacked,
    /// A FEN gave no side to move, and this one was taken.
    TurnAssumed(Color),
    /// A FEN gave this castling right, which the board contradicts.
    CastlingRightDropped(char),
    /// A FEN gave this en passant square, which the board contradicts.
    EnPassantDropped(Square),
    /// A problem's diagram gave no castling rights, and the rooks on these squares were given one.
    CastlingAssumed(Bitboard),
    /// A game is to be played from a FEN that has no field for castling rights, and could have some.
    CastlingOmitted,
}

impl Warning {
    /// A stable name in snake case, such as `triple_check`.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::PawnOnBackRank(_) => "pawn_on_back_rank",
            Self::TooMuchMaterial(_) => "too_much_material",
            Self::TripleCheck(_) => "triple_check",
            Self::ImpossibleCheck(_) => "impossible_check",
            Self::BothKingsAttacked => "both_kings_attacked",
            Self::TurnAssumed(_) => "turn_assumed",
            Self::CastlingRightDropped(_) => "castling_right_dropped",
            Self::EnPassantDropped(_) => "en_passant_dropped",
            Self::CastlingAssumed(_) => "castling_assumed",
            Self::CastlingOmitted => "castling_omitted",
        }
    }

    /// The signs that no game could reach a placement. `checkers` attack White's king and Black's.
    pub(crate) fn about<P: PieceSet>(
        placement: &Placement<P>,
        checkers: [Bitboard; 2],
    ) -> impl Iterator<Item = Self> {
        let stranded = placement.by_role(Role::PAWN) & (Bitboard::rank(0) | Bitboard::rank(7));
        let material =
            |side| has_too_much_material(placement, side).then_some(Self::TooMuchMaterial(side));
        let triple =
            |side: Color| (checkers[side.index()].len() > 2).then_some(Self::TripleCheck(side));
        [
            stranded.any().then_some(Self::PawnOnBackRank(stranded)),
            material(Color::White),
            material(Color::Black),
            triple(Color::White),
            triple(Color::Black),
            (checkers[0].any() && checkers[1].any()).then_some(Self::BothKingsAttacked),
        ]
        .into_iter()
        .flatten()
    }

    /// In standard chess, the sign that a single or double check gives.
    #[inline]
    pub(crate) fn about_check(placement: &Placement, checkers: [Bitboard; 2]) -> Option<Self> {
        let side = if checkers[0].any() { Color::White } else { Color::Black };
        let (own, other) = (checkers[side.index()], checkers[(!side).index()]);
        let is_impossible = own.any()
            && other.is_empty()
            && own.len() < 3
            && is_impossible_check(placement, !side, own);
        is_impossible.then_some(Self::ImpossibleCheck(side))
    }
}

/// Each piece beyond the starting set has cost one of the eight pawns.
fn has_too_much_material<P: PieceSet>(placement: &Placement<P>, side: Color) -> bool {
    let squares = |role: Role| placement.by_piece(role.of(side));
    let beyond = |squares: Bitboard, at_start: usize| squares.len().saturating_sub(at_start);
    let promoted = beyond(squares(Role::QUEEN), 1)
        + beyond(squares(Role::ROOK), 2)
        + beyond(squares(Role::KNIGHT), 2)
        + beyond(squares(Role::BISHOP) & Bitboard::DARK, 1)
        + beyond(squares(Role::BISHOP) & !Bitboard::DARK, 1);
    squares(Role::PAWN).len() + promoted > 8 || placement.by_color(side).len() > 16
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |squares: &Bitboard| {
            Vec::from_iter(squares.into_iter().map(|square| square.to_string())).join(", ")
        };
        match self {
            Self::PawnOnBackRank(squares) => {
                write!(f, "No game leaves a pawn on row 1 or 8, as on {}.", listed(squares))
            }
            Self::CastlingAssumed(rooks) => write!(
                f,
                "The diagram gives no castling rights, so castling with the rook on {} is allowed, as is usual in problems. A FEN with \"-\" for its rights forbids it.",
                listed(rooks)
            ),
            Self::CastlingOmitted => f.write_str(
                "The FEN gives no castling rights, so neither side may castle. Rights such as KQkq go after the side to move.",
            ),
            Self::TooMuchMaterial(color) => {
                write!(f, "{color} has more material than any game could give.")
            }
            Self::TripleCheck(color) => write!(
                f,
                "{color}'s king is attacked more than twice, which no move can bring about."
            ),
            Self::ImpossibleCheck(color) => {
                write!(f, "No move can have given the check that {color}'s king is in.")
            }
            Self::BothKingsAttacked => {
                f.write_str("Both kings are attacked, which no game can reach.")
            }
            Self::TurnAssumed(color) => {
                write!(f, "The FEN names no side to move, so {color} is taken to be.")
            }
            Self::CastlingRightDropped(right) => {
                write!(
                    f,
                    "The castling right {right} was dropped: its king or rook is not on a starting square."
                )?;
                match right {
                    'K' | 'Q' | 'k' | 'q' => Ok(()),
                    _ => f.write_str(
                        " A right by file needs the variant chess960, or one such as atomic960.",
                    ),
                }
            }
            Self::EnPassantDropped(square) => {
                write!(
                    f,
                    "The en passant square {square} was dropped: no pawn can just have passed over it."
                )
            }
        }
    }
}
