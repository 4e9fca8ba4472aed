//! The kinds of slip, and how seldom each is made.

/// How unlikely something is: ten times the negative of its probability's natural logarithm. So
/// costs add up, and 23 more is ten times as unlikely.
pub(super) type Cost = u32;

/// The probability that `cost` stands for, in millionths.
pub(super) fn chance(cost: Cost) -> u32 {
    static CHANCES: [u32; 128] = {
        let (mut chances, mut cost) = ([1_000_000; 128], 1);
        while cost < chances.len() {
            chances[cost] = chances[cost - 1] * 181 / 200;
            cost += 1;
        }
        chances
    };
    CHANCES.get(cost as usize).copied().unwrap_or(0)
}

// A move that is written in place of another. Several wrong parts add up.
pub(super) const MISWRITTEN: Cost = 45;
pub(super) const WRONG_PIECE: Cost = 32;
/// `bxc3` and `Bxc3`.
pub(super) const WRONG_CASE: Cost = 10;
/// The next file or rank, or the one that is as far from the other edge.
pub(super) const NEAR_LINE: Cost = 25;
pub(super) const FAR_LINE: Cost = 40;
/// Both the file and the rank, as they look from the other side of the board.
pub(super) const TURNED_SQUARE: Cost = 32;
pub(super) const NEAR_SQUARE: Cost = 52;
pub(super) const FAR_SQUARE: Cost = 62;
pub(super) const WRONG_ORIGIN: Cost = 22;
pub(super) const WRONG_PROMOTION: Cost = 22;
pub(super) const WRONG_CASTLING: Cost = 15;
/// The most that the parts can add: nothing of the writing is right.
pub(super) const ANY_MOVE: Cost = 95;

/// A move that is written only in part, such as `ed`, or `Nd2` where two knights reach d2.
pub(super) const INCOMPLETE: Cost = 40;
/// The choice of one move among all, for a place that is known.
pub(super) const UNKNOWN_MOVE: Cost = 30;
pub(super) const LEFT_OUT: Cost = 55;
pub(super) const PAIR_LEFT_OUT: Cost = 100;
/// The same, where the move numbers show it.
pub(super) const PAIR_IN_GAP: Cost = 20;
pub(super) const WRITTEN_TWICE: Cost = 45;
/// A move too many, and a word that is no move.
pub(super) const STRAY_MOVE: Cost = 110;
pub(super) const STRAY_WORD: Cost = 60;
pub(super) const SWAPPED: Cost = 70;
pub(super) const SLID: Cost = 85;
pub(super) const FILLER: Cost = 10;
pub(super) const KINGS_TO_CENTRE: Cost = 25;

// What speaks against a line without making it illegal.
pub(super) const FALSE_SIGN: Cost = 65;
pub(super) const NEEDLESS_ORIGIN: Cost = 30;
/// The move numbers are irregular, and the line does not say why.
pub(super) const IRREGULAR_NUMBER: Cost = 45;
pub(super) const UNFILLED_GAP: Cost = 100;
/// They are regular, though the line adds or drops a move. A program may have written them.
pub(super) const RENUMBERED: Cost = 10;
pub(super) const WRONG_RESULT: Cost = 80;
pub(super) const LOSER_MOVED_LAST: Cost = 20;

/// How a move came to be written wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// Its file or rank is wrong, or both.
    WrongSquare,
    /// Its piece letter is wrong or missing.
    WrongPiece,
    /// The file or rank that it starts from is wrong or missing.
    WrongOrigin,
    /// The board contradicts its `x`, `+` or `#`.
    FalseSign,
    /// The piece that it promotes to is wrong or missing.
    WrongPromotion,
    /// It castles on the other side.
    WrongCastling,
    /// Several of its parts are wrong.
    OtherMove,
    /// It cannot be read, or only in part.
    Unreadable,
    /// A pawn's capture names only the files, as in `ed`.
    ShortCapture,
    /// Its piece letter is that of another language.
    OtherLanguage,
    /// It was not written.
    LeftOut,
    /// It repeats what stands before it.
    WrittenTwice,
    /// It is no move of the game.
    Stray,
    /// It has changed places with a neighbour.
    Swapped,
    /// Its column has slid by one against the other.
    Slid,
    /// An electronic board recorded it when the kings were put in the centre.
    KingsToCentre,
}

impl Slip {
    /// A stable name in snake case, such as `wrong_square`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::WrongSquare => "wrong_square",
            Self::WrongPiece => "wrong_piece",
            Self::WrongOrigin => "wrong_origin",
            Self::FalseSign => "false_sign",
            Self::WrongPromotion => "wrong_promotion",
            Self::WrongCastling => "wrong_castling",
            Self::OtherMove => "other_move",
            Self::Unreadable => "unreadable",
            Self::ShortCapture => "short_capture",
            Self::OtherLanguage => "other_language",
            Self::LeftOut => "left_out",
            Self::WrittenTwice => "written_twice",
            Self::Stray => "stray",
            Self::Swapped => "swapped",
            Self::Slid => "slid",
            Self::KingsToCentre => "kings_to_centre",
        }
    }
}
