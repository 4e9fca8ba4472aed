//! The one codec of [`EventRecord::detail`]. The texts are stored for ever: add to them, and
//! change none.

use checkmate_domain::DrawReason;
use checkmate_domain::hosted::{EventKind, Intervention, Offer};
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::EventRecord;

use super::{token_hash, unknown};

/// What an event's record holds besides its kind, its seat and its move.
#[derive(Clone, Copy)]
pub(super) enum Detail<'a> {
    /// Such as `capture`. It is for those who query a store, since a replay works it out.
    MoveKind(&'a str),
    /// What was offered, accepted, declined or withdrawn.
    Offer(Offer),
    /// The draw that was claimed.
    Claim(DrawReason),
    /// Why a ruling is a draw. A forfeit that has no detail is a loss.
    RuledDraw(&'a str),
    /// The SHA-256 of the arbiter's token in a new game, of a seat's reissued token, of an
    /// invitation's code, or of a guest's token.
    TokenHash([u8; 32]),
    /// The arbiter's note on an adjudication.
    Note(&'a str),
    /// The arbiter chose this abort, and not the clock.
    ByArbiter,
}

impl<'a> Detail<'a> {
    /// The detail of any event but a game's first.
    pub fn of(what: EventKind, note: Option<&'a str>) -> Option<Self> {
        match what {
            EventKind::Moved(_, played) => Some(Self::MoveKind(played.kind().name())),
            EventKind::Claimed(_, reason, _) => Some(Self::Claim(reason)),
            EventKind::Intervened(Intervention::Reissue { token_hash, .. })
            | EventKind::Invited(_, token_hash)
            | EventKind::Joined(_, token_hash) => Some(Self::TokenHash(token_hash)),
            EventKind::Intervened(Intervention::Adjudicate { .. }) => note.map(Self::Note),
            EventKind::Intervened(Intervention::Abort) => Some(Self::ByArbiter),
            _ if what.offer().is_some() => what.offer().map(Self::Offer),
            _ => Some(Self::RuledDraw(what.ending()?.draw_reason()?.name())),
        }
    }

    pub fn encode(self) -> String {
        match self {
            Self::MoveKind(text) | Self::RuledDraw(text) | Self::Note(text) => text.into(),
            Self::Offer(offer) => offer.name().into(),
            Self::Claim(reason) => reason.name().into(),
            Self::TokenHash(hash) => hex::encode(hash),
            Self::ByArbiter => "arbiter".into(),
        }
    }

    pub fn decode(record: &'a EventRecord) -> StoreResult<Option<Self>> {
        let Some(text) = record.detail.as_deref() else { return Ok(None) };
        Ok(Some(match record.kind.as_str() {
            "moved" => Self::MoveKind(text),
            "offered" | "accepted" | "declined" | "withdrawn" => {
                Self::Offer(Offer::from_name(text).ok_or_else(|| unknown("offer", text))?)
            }
            "claimed" => {
                Self::Claim(DrawReason::from_name(text).ok_or_else(|| unknown("claim", text))?)
            }
            "resigned" | "flagged" | "engine_failed" | "illegal_move" | "dead_position" => {
                Self::RuledDraw(text)
            }
            "created" | "reissued" | "invited" | "joined" => Self::TokenHash(token_hash(text)?),
            "adjudicated" => Self::Note(text),
            "aborted" => Self::ByArbiter,
            kind => return Err(unknown("event", kind)),
        }))
    }
}
