use std::fmt;

use crate::{Color, IllegalMove, Status};

/// What a player asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// To play this move, as typed.
    Move(String),
    /// To give up.
    Resign,
    /// A draw by repetition or fifty moves, as the position stands or after this intended move.
    Claim(Option<String>),
    /// To make an offer.
    Offer(Offer),
    /// To accept the opponent's offer.
    Accept(Offer),
    /// To decline the opponent's offer.
    Decline(Offer),
    /// To take back one's own request for an undo or a redo.
    Withdraw(Offer),
    /// To abort the game, which either player may until both have moved.
    Cancel,
    /// To forfeit, as an engine that gives no legal move does.
    Fail(EngineFault),
    /// To let one guest join the seat, with the code that has this hash.
    Invite([u8; 32]),
    /// To take up the seat's invitation, and hold the seat by the token that has this hash.
    Join([u8; 32]),
}

/// Why an engine gave no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineFault {
    /// It crashed, or did not answer.
    NoMove,
    /// It chose one that cannot be played.
    IllegalMove,
}

/// What needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offer {
    /// To end the game in a draw (article 9.1).
    Draw,
    /// To take back the asker's last move, and any reply to it.
    Undo,
    /// To reverse the last undo.
    Redo,
}

impl Offer {
    /// Every kind of offer.
    pub const ALL: &'static [Self] = &[Self::Draw, Self::Undo, Self::Redo];

    /// `draw`, `undo` or `redo`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Undo => "undo",
            Self::Redo => "redo",
        }
    }

    /// The offer with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|offer| offer.name() == name)
    }
}

/// The offers that stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers([Option<Color>; Offer::ALL.len()]);

impl Offers {
    /// Who has made `offer`, if it stands.
    pub fn by(self, offer: Offer) -> Option<Color> {
        self.0[offer as usize]
    }

    pub(super) fn set(&mut self, offer: Offer, by: Option<Color>) {
        self.0[offer as usize] = by;
    }

    /// A move declines what was offered to its player, and leaves nothing to redo.
    pub(super) fn lapse(&mut self, mover: Color) {
        self.0 = self.0.map(|by| by.filter(|&by| by == mover));
        self.set(Offer::Redo, None);
    }
}

/// Why an [`Action`] is not allowed. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended so.
    GameOver(Status),
    /// This other side is to move.
    NotYourTurn(Color),
    /// The move cannot be read or played.
    IllegalMove(IllegalMove),
    /// There is neither a threefold repetition nor fifty quiet moves.
    NothingToClaim,
    /// A draw was accepted before each side had moved (article 5.2.3).
    TooEarlyToAgree,
    /// The opponent has made no such offer.
    NoOffer(Offer),
    /// The player has no such request to withdraw.
    NothingToWithdraw(Offer),
    /// An offer of a draw cannot be withdrawn (article 9.1.2.1).
    DrawOfferBinds,
    /// Both sides have moved, so the game cannot be cancelled.
    TooLateToCancel,
    /// The asker has played no move.
    NothingToUndo,
    /// No undo is left to reverse.
    NothingToRedo,
    /// A token was asked for this seat, which an engine has.
    EngineHasSeat(Color),
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        Self::IllegalMove(illegal)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver(status) => {
                write!(f, "The game is over: {}.", status.name().replace('_', " "))
            }
            Self::NotYourTurn(mover) => write!(f, "It is {mover}'s turn."),
            Self::IllegalMove(illegal) => illegal.fmt(f),
            Self::NothingToClaim => f.write_str(
                "There is no draw to claim: the position has not occurred three times, and there \
                 have not been fifty moves each without a capture or a pawn move.",
            ),
            Self::TooEarlyToAgree => {
                f.write_str("A draw can be agreed only once each side has moved.")
            }
            Self::NoOffer(offer) => {
                write!(f, "Your opponent has no {} offer standing.", offer.name())
            }
            Self::NothingToWithdraw(offer) => {
                write!(f, "You have no {} request standing.", offer.name())
            }
            Self::DrawOfferBinds => f.write_str("An offer of a draw cannot be withdrawn."),
            Self::TooLateToCancel => {
                f.write_str("Both sides have moved, so the game can no longer be cancelled.")
            }
            Self::NothingToUndo => f.write_str("You have no move to take back."),
            Self::NothingToRedo => f.write_str("Nothing has been taken back since the last move."),
            Self::EngineHasSeat(side) => write!(f, "{side} is an engine, which has no token."),
        }
    }
}

impl std::error::Error for Refusal {}
