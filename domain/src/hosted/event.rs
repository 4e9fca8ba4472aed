use std::fmt;

use super::{EngineFault, Intervention, Offer};
use crate::{Color, DrawReason, Move, Status};

/// One change to a hosted game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub what: EventKind,
    /// When.
    pub at_ms: i64,
    /// White's time and Black's after it, in a timed game.
    pub clocks_ms: Option<[i64; 2]>,
}

impl Event {
    /// An event as it was recorded.
    pub fn new(what: EventKind, at_ms: i64, clocks_ms: Option<[i64; 2]>) -> Self {
        Self { what, at_ms, clocks_ms }
    }
}

/// What an [`Event`] says. Each colour is the side that acted, or whose flag fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A move was played.
    Moved(Color, Move),
    /// An offer was made.
    Offered(Color, Offer),
    /// An offer was declined.
    Declined(Color, Offer),
    /// A request for an undo or a redo was withdrawn.
    Withdrawn(Color, Offer),
    /// An offer was accepted, and so carried out.
    Accepted(Color, Offer),
    /// A draw was rightly claimed, with the intended move if there was one.
    Claimed(Color, DrawReason, Option<Move>),
    /// A player gave up.
    Resigned {
        /// Who did.
        side: Color,
        /// Whether the opponent could still have mated. If not, it is a draw.
        lost: bool,
    },
    /// A player ran out of time.
    Flagged {
        /// Who did.
        side: Color,
        /// Whether the opponent could still have mated. If not, it is a draw.
        lost: bool,
    },
    /// An engine gave no legal move.
    Failed {
        /// Which did not.
        side: Color,
        /// Why not.
        fault: EngineFault,
        /// Whether the opponent could still have mated. If not, it is a draw.
        lost: bool,
    },
    /// A seat was offered to one guest, by the code with this hash. Any earlier code is void.
    Invited(Color, [u8; 32]),
    /// A guest used the code, and holds the seat by the token with this hash.
    Joined(Color, [u8; 32]),
    /// No series of legal moves leads to mate.
    DeadPosition,
    /// The game did not start in time.
    Aborted,
    /// A player aborted the game before both had moved.
    Cancelled(Color),
    /// The arbiter stepped in.
    Intervened(Intervention),
}

impl EventKind {
    /// Its name in snake case, such as `moved`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moved(..) => "moved",
            Self::Offered(..) => "offered",
            Self::Declined(..) => "declined",
            Self::Withdrawn(..) => "withdrawn",
            Self::Accepted(..) => "accepted",
            Self::Claimed(..) => "claimed",
            Self::Resigned { .. } => "resigned",
            Self::Flagged { .. } => "flagged",
            Self::Failed { fault: EngineFault::NoMove, .. } => "engine_failed",
            Self::Failed { fault: EngineFault::IllegalMove, .. } => "illegal_move",
            Self::Invited(..) => "invited",
            Self::Joined(..) => "joined",
            Self::DeadPosition => "dead_position",
            Self::Aborted | Self::Cancelled(_) | Self::Intervened(Intervention::Abort) => "aborted",
            Self::Intervened(Intervention::Adjudicate { .. }) => "adjudicated",
            Self::Intervened(Intervention::Reissue { .. }) => "reissued",
        }
    }

    /// Who acted, or whose flag fell.
    pub const fn side(self) -> Option<Color> {
        match self {
            Self::Moved(side, _)
            | Self::Offered(side, _)
            | Self::Declined(side, _)
            | Self::Withdrawn(side, _)
            | Self::Cancelled(side)
            | Self::Accepted(side, _)
            | Self::Claimed(side, ..)
            | Self::Invited(side, _)
            | Self::Joined(side, _)
            | Self::Failed { side, .. }
            | Self::Resigned { side, .. }
            | Self::Flagged { side, .. } => Some(side),
            Self::DeadPosition | Self::Aborted | Self::Intervened(_) => None,
        }
    }

    /// The move that it plays.
    pub const fn played(self) -> Option<Move> {
        match self {
            Self::Moved(_, played) => Some(played),
            Self::Claimed(.., played) => played,
            _ => None,
        }
    }

    /// The offer that it makes, answers or withdraws.
    pub const fn offer(self) -> Option<Offer> {
        match self {
            Self::Offered(_, offer)
            | Self::Declined(_, offer)
            | Self::Withdrawn(_, offer)
            | Self::Accepted(_, offer) => Some(offer),
            _ => None,
        }
    }

    /// How it ends the game, whatever the board says.
    pub fn ending(self) -> Option<Status> {
        Some(match self {
            Self::Accepted(_, Offer::Draw) => Status::Draw(DrawReason::Agreement),
            Self::Claimed(_, reason, _) => Status::Draw(reason),
            Self::Resigned { side, lost: true } => Status::Resigned { winner: !side },
            Self::Resigned { .. } => Status::Draw(DrawReason::ResignationWithoutMatingChance),
            Self::Flagged { side, lost: true } => Status::Timeout { winner: !side },
            Self::Flagged { .. } => Status::Draw(DrawReason::TimeoutWithoutMatingChance),
            Self::Failed { lost: false, .. } => {
                Status::Draw(DrawReason::EngineFailureWithoutMatingChance)
            }
            Self::Failed { side, fault: EngineFault::NoMove, .. } => {
                Status::EngineFailed { winner: !side }
            }
            Self::Failed { side, .. } => Status::IllegalMove { winner: !side },
            Self::DeadPosition => Status::Draw(DrawReason::DeadPosition),
            Self::Aborted | Self::Cancelled(_) | Self::Intervened(Intervention::Abort) => {
                Status::Aborted
            }
            Self::Intervened(Intervention::Adjudicate { winner }) => Status::Adjudicated { winner },
            Self::Moved(..)
            | Self::Offered(..)
            | Self::Declined(..)
            | Self::Withdrawn(..)
            | Self::Accepted(..)
            | Self::Invited(..)
            | Self::Joined(..)
            | Self::Intervened(Intervention::Reissue { .. }) => return None,
        })
    }
}

/// An event that cannot follow the ones before it: the record is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImpossibleEvent(pub(super) EventKind);

impl fmt::Display for ImpossibleEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the event `{}` cannot follow those before it", self.0.name())
    }
}

impl std::error::Error for ImpossibleEvent {}
