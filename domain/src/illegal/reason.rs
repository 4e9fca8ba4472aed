use std::fmt;

/// Why a move cannot be played. It displays as a sentence for the player.
///
/// ```
/// use checkmate_domain::{IllegalReason, Position};
///
/// let position: Position = "4k3/8/8/8/1b6/2N5/8/4K3 w".parse()?;
/// let refusal = position.read_move("Nd5").unwrap_err();
/// assert_eq!(refusal.reason(), IllegalReason::Pinned);
/// assert_eq!(refusal.to_string(), "The knight on c3 is pinned to its king by the bishop on b4.");
/// # Ok::<(), checkmate_domain::PositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    reason: IllegalReason,
    /// The cause, and after a line end any advice.
    message: String,
}

impl IllegalMove {
    pub(crate) fn new(reason: IllegalReason, message: String) -> Self {
        Self { reason, message }
    }

    pub(crate) fn with_advice(mut self, advice: &str) -> Self {
        self.message.extend(["\n", advice]);
        self
    }

    /// What is wrong, without the [`advice`](Self::advice).
    pub fn cause(&self) -> &str {
        self.message.split_once('\n').map_or(&self.message, |(cause, _)| cause)
    }

    /// What the user of a command can do about it, with which it ends when it is displayed.
    pub fn advice(&self) -> Option<&str> {
        Some(self.message.split_once('\n')?.1)
    }

    /// The reason, for a program.
    pub fn reason(&self) -> IllegalReason {
        self.reason
    }

    /// A stable name for the reason, in snake case.
    pub fn code(&self) -> &'static str {
        self.reason.code()
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.cause())?;
        self.advice().map_or(Ok(()), |advice| write!(f, " {advice}"))
    }
}

impl std::error::Error for IllegalMove {}

macro_rules! reasons {
    ($($(#[$doc:meta])* $name:ident $code:literal,)*) => {
        /// The kinds of [`IllegalMove`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum IllegalReason {
            $($(#[$doc])* $name,)*
        }

        impl IllegalReason {
            /// Every reason.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];

            /// A stable name in snake case, such as `still_in_check`.
            pub const fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                }
            }
        }
    };
}

reasons! {
    /// The text is no move in any notation.
    Unreadable "unreadable",
    /// The text passes the turn, which the Laws do not allow.
    NullMove "null_move",
    /// The text fits several legal moves.
    Ambiguous "ambiguous",
    /// Mate, stalemate or the variant's own ending has left no move.
    GameOver "game_over",
    /// The side to move has no such piece, or none there.
    NoSuchPiece "no_such_piece",
    /// The piece is the opponent's.
    NotYourPiece "not_your_piece",
    /// Even on an empty board the piece could not go there (articles 3.2 to 3.8).
    DoesNotMoveThatWay "does_not_move_that_way",
    /// A piece stands in the way (articles 3.5 and 3.7).
    Blocked "blocked",
    /// A piece of the mover's own stands on the target (article 3.1).
    OwnPieceOnTarget "own_piece_on_target",
    /// A pawn would move diagonally without taking (article 3.7.3).
    NothingToCapture "nothing_to_capture",
    /// The pawn alongside has not just advanced two squares (article 3.7.3.2).
    NoEnPassantRight "no_en_passant_right",
    /// The move does not promote, or not to that piece (article 3.7.3.3).
    InvalidPromotion "invalid_promotion",
    /// The move would expose the king (article 3.9.2).
    Pinned "pinned",
    /// The move does not answer the check (article 3.9.2).
    StillInCheck "still_in_check",
    /// The king would step onto an attacked square (article 3.9.2).
    MovesIntoCheck "moves_into_check",
    /// The king or that rook has moved (article 3.8.2.1).
    CastlingRightLost "castling_right_lost",
    /// A piece stands in the way of the king or the rook (article 3.8.2.2).
    CastlingBlocked "castling_blocked",
    /// The king is in check (article 3.8.2.2).
    CastlingOutOfCheck "castling_out_of_check",
    /// The king would cross an attacked square (article 3.8.2.2).
    CastlingThroughAttack "castling_through_attack",
    /// The king would end on an attacked square (article 3.8.2.2).
    CastlingIntoCheck "castling_into_check",
    /// The [`Move`](crate::Move) was made by another position.
    WrongPosition "wrong_position",
    /// The game already holds [`MAX_PLIES`](crate::MAX_PLIES) plies.
    GameTooLong "game_too_long",
    /// A capture is possible, and the variant then allows nothing else.
    MustCapture "must_capture",
    /// The capture would destroy the mover's own king.
    OwnKingExplodes "own_king_explodes",
    /// The move gives check, which the variant forbids.
    GivesCheck "gives_check",
    /// The mover has no such piece to drop.
    NotInPocket "not_in_pocket",
    /// The square is taken, or a pawn may not stand there.
    InvalidDrop "invalid_drop",
    /// Any other rule of the variant's own.
    AgainstVariant "against_variant",
}
