//! Which event, if any, an action or the passing of time calls for.

use super::clock::FREE_PLIES;
use super::{Action, Event, EventKind, HostedGame, Offer, Refusal};
use crate::{Color, Move};

/// What follows from an action, or from the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// This event.
    Record(Event),
    /// The end of the game, once it is known whether the other side could still mate.
    Forfeit(Forfeit),
    /// Nothing: the offer stands already.
    Unchanged,
}

/// A resignation, a fallen flag or an engine's failure that awaits its ruling, which may take a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit(Event);

impl Forfeit {
    /// The side that wins if it can mate by any series of legal moves.
    pub fn opponent(self) -> Color {
        !self.0.what.side().expect("a side forfeits")
    }

    /// The event: a loss, or else a draw (articles 5.1.2 and 6.9).
    pub fn rule(mut self, opponent_can_mate: bool) -> Event {
        if let EventKind::Resigned { lost, .. }
        | EventKind::Flagged { lost, .. }
        | EventKind::Failed { lost, .. } = &mut self.0.what
        {
            *lost = opponent_can_mate;
        }
        self.0
    }
}

impl HostedGame {
    /// What `action` by `side` leads to. Apply whatever is [`due`](Self::due) first.
    pub fn decide(&self, side: Color, action: &Action, now_ms: i64) -> Result<Decision, Refusal> {
        Ok(match self.allow(side, action)? {
            Some(what) => self.decision(what, now_ms),
            None => Decision::Unchanged,
        })
    }

    /// Whether `what`, which came next, is just what `action` by `side` asks for.
    pub fn is_outcome_of(&self, side: Color, action: &Action, what: EventKind) -> bool {
        match (self.allow(side, action), what) {
            (Ok(Some(EventKind::Resigned { .. })), EventKind::Resigned { side: loser, .. }) => {
                side == loser
            }
            (asked, _) => asked == Ok(Some(what)),
        }
    }

    /// What must happen at `now_ms` with no player acting: an abort, a fallen flag, or an engine's
    /// answer to an offer.
    pub fn due(&self, now_ms: i64) -> Option<Decision> {
        let has_come = |moment: Option<i64>| moment.is_some_and(|moment| moment <= now_ms);
        let what = if has_come(self.aborts_at_ms()) {
            EventKind::Aborted
        } else if has_come(self.flag_falls_at()) {
            EventKind::Flagged { side: self.game.turn(), lost: true }
        } else {
            Offer::ALL.iter().find_map(|&offer| self.engine_answer(offer))?
        };
        Some(self.decision(what, now_ms))
    }

    /// When the time alone will make something [`due`](Self::due).
    pub fn deadline_ms(&self) -> Option<i64> {
        self.aborts_at_ms().or_else(|| self.flag_falls_at())
    }

    /// The ruling that the position is dead (article 5.2.2), which takes more than these rules to see.
    pub fn dead_position(&self) -> Event {
        self.event(EventKind::DeadPosition, self.changed_at_ms())
    }

    fn flag_falls_at(&self) -> Option<i64> {
        self.clock()?.flag_falls_at()
    }

    fn engine_answer(&self, offer: Offer) -> Option<EventKind> {
        let receiver = !self.offers.by(offer)?;
        self.terms.seat(receiver).engine()?;
        Some(match offer {
            Offer::Draw => EventKind::Declined(receiver, offer),
            Offer::Undo | Offer::Redo => EventKind::Accepted(receiver, offer),
        })
    }

    fn allow(&self, side: Color, action: &Action) -> Result<Option<EventKind>, Refusal> {
        if self.status.is_over() {
            return Err(Refusal::GameOver(self.status));
        }
        Ok(Some(match *action {
            Action::Move(ref text) => EventKind::Moved(side, self.read_move(side, text)?),
            Action::Resign => EventKind::Resigned { side, lost: true },
            Action::Fail(fault) => EventKind::Failed { side, fault, lost: true },
            Action::Invite(code_hash) => EventKind::Invited(side, code_hash),
            Action::Join(token_hash) => EventKind::Joined(side, token_hash),
            Action::Claim(ref intended) => self.claim(side, intended.as_deref())?,
            Action::Offer(offer) if self.offers.by(offer) == Some(side) => return Ok(None),
            Action::Offer(offer) => self.offer(side, offer)?,
            Action::Accept(offer) | Action::Decline(offer)
                if self.offers.by(offer) != Some(!side) =>
            {
                return Err(Refusal::NoOffer(offer));
            }
            Action::Accept(offer) => self.accept(side, offer)?,
            Action::Decline(offer) => EventKind::Declined(side, offer),
            Action::Withdraw(Offer::Draw) => return Err(Refusal::DrawOfferBinds),
            Action::Withdraw(offer) if self.offers.by(offer) != Some(side) => {
                return Err(Refusal::NothingToWithdraw(offer));
            }
            Action::Withdraw(offer) => EventKind::Withdrawn(side, offer),
            Action::Cancel if self.game.ply() < FREE_PLIES => EventKind::Cancelled(side),
            Action::Cancel => return Err(Refusal::TooLateToCancel),
        }))
    }

    fn require_turn(&self, side: Color) -> Result<(), Refusal> {
        if self.game.turn() == side { Ok(()) } else { Err(Refusal::NotYourTurn(!side)) }
    }

    fn read_move(&self, side: Color, text: &str) -> Result<Move, Refusal> {
        self.require_turn(side)?;
        Ok(self.game.read_move(text)?)
    }

    fn claim(&self, side: Color, intended: Option<&str>) -> Result<EventKind, Refusal> {
        self.require_turn(side)?;
        let intended = intended.map(|text| self.read_move(side, text)).transpose()?;
        let with_move = intended.and_then(|played| {
            let reason = *self.game.claimable_draws_with(played).first()?;
            Some(EventKind::Claimed(side, reason, intended))
        });
        // A claim that holds as the position stands needs no move, whichever was announced.
        let as_it_stands =
            || Some(EventKind::Claimed(side, *self.game.claimable_draws().first()?, None));
        with_move.or_else(as_it_stands).ok_or(Refusal::NothingToClaim)
    }

    fn offer(&self, side: Color, offer: Offer) -> Result<EventKind, Refusal> {
        match offer {
            Offer::Undo if self.plies_to_undo(side).is_none() => Err(Refusal::NothingToUndo),
            Offer::Redo if self.undone.is_empty() => Err(Refusal::NothingToRedo),
            // Both want the same. Two undos differ, so the later request replaces the earlier.
            Offer::Draw | Offer::Redo if self.offers.by(offer).is_some() => {
                self.accept(side, offer)
            }
            _ => Ok(EventKind::Offered(side, offer)),
        }
    }

    fn accept(&self, side: Color, offer: Offer) -> Result<EventKind, Refusal> {
        if offer == Offer::Draw && self.game.ply() < FREE_PLIES {
            return Err(Refusal::TooEarlyToAgree);
        }
        Ok(EventKind::Accepted(side, offer))
    }

    fn decision(&self, what: EventKind, now_ms: i64) -> Decision {
        let event = self.event(what, now_ms);
        match what {
            EventKind::Resigned { .. } | EventKind::Flagged { .. } | EventKind::Failed { .. } => {
                Decision::Forfeit(Forfeit(event))
            }
            _ => Decision::Record(event),
        }
    }

    pub(super) fn event(&self, what: EventKind, now_ms: i64) -> Event {
        let at_ms = self.not_before_last_event(now_ms);
        let ply = self.game.ply();
        let plies = |count: Option<u8>| usize::from(count.unwrap_or_default());
        let clocks_ms = self.clock().map(|clock| match what {
            EventKind::Accepted(side, Offer::Undo) => {
                self.clocks_after(ply - plies(self.plies_to_undo(!side)))
            }
            EventKind::Accepted(_, Offer::Redo) => {
                self.clocks_after(ply + plies(self.undone.last().copied()))
            }
            _ if what.played().is_some() => clock.press(at_ms),
            _ => clock.read(at_ms).remaining_ms,
        });
        Event { what, at_ms, clocks_ms }
    }
}
