//! The fold: how each event changes a game.

use super::clock::{Clock, FREE_PLIES};
use super::guests::Guest;
use super::{
    DrawRules, Event, EventKind, ImpossibleEvent, Intervention, Offer, Offers, Player, Terms,
    TimeControl,
};
use crate::{AnyGame, Color, DrawReason, Move, Status};

/// More than servers' clocks differ by, or a call waits for its turn.
const SET_BACK_MS: i64 = 120_000;

/// A game between two seats. Its [`version`](Self::version) counts its events, from 1.
#[derive(Clone, Debug)]
pub struct HostedGame {
    pub(super) game: Box<dyn AnyGame>,
    pub(super) terms: Terms,
    pub(super) status: Status,
    pub(super) offers: Offers,
    /// How many plies each undo took back, while it can be reversed.
    pub(super) undone: Vec<u8>,
    /// One for each move, those taken back included.
    pub(super) move_times: Vec<MoveTime>,
    /// Boxed, since most games have none.
    pub(super) guests: Option<Box<[Guest; 2]>>,
    pub(super) is_ended_by_arbiter: bool,
    pub(super) cancelled_by: Option<Color>,
    pub(super) note: Option<Box<str>>,
    /// White's time and Black's when the present turn began; at the end, as they stopped.
    clocks_ms: [i64; 2],
    /// When the present turn began.
    since_ms: i64,
    /// When the wait for the first moves began: at the start, or at an undo back to it.
    waiting_since_ms: i64,
    /// How much of the turn, and of that wait, is not charged.
    excused_ms: [i64; 2],
    created_at_ms: i64,
    changed_at_ms: i64,
    version: u32,
    board_version: u32,
}

/// When a move was played, and what its player's clock showed after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveTime {
    pub at_ms: i64,
    pub clock_ms: i64,
}

impl HostedGame {
    /// Hosts `game`, in which no move has been played, from `now_ms`.
    pub fn new(game: Box<dyn AnyGame>, terms: Terms, now_ms: i64) -> Self {
        Self {
            status: judge(&*game, terms.rules),
            clocks_ms: [base_ms(&terms); 2],
            game,
            terms,
            offers: Offers::default(),
            undone: Vec::new(),
            move_times: Vec::new(),
            guests: None,
            is_ended_by_arbiter: false,
            cancelled_by: None,
            note: None,
            since_ms: now_ms,
            waiting_since_ms: now_ms,
            excused_ms: [0; 2],
            created_at_ms: now_ms,
            changed_at_ms: now_ms,
            version: 1,
            board_version: 1,
        }
    }

    /// As [`new`](Self::new), for a game that is read back. See [`replay`](Self::replay).
    pub fn recorded(
        game: Box<dyn AnyGame>,
        terms: Terms,
        at_ms: i64,
        result: Option<&str>,
    ) -> Self {
        let mut hosted = Self::new(game, terms, at_ms);
        hosted.status = as_recorded(hosted.status, result);
        hosted
    }

    /// The position and the moves that stand.
    pub fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    /// What was agreed before the game, with each seat's present token.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The player who aborted it, if one did.
    pub fn cancelled_by(&self) -> Option<Color> {
        self.cancelled_by
    }

    /// How many events it has had, its creation included.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The version at which the board last changed.
    pub fn board_version(&self) -> u32 {
        self.board_version
    }

    /// When it was created.
    pub fn created_at_ms(&self) -> i64 {
        self.created_at_ms
    }

    /// When its last event happened.
    pub fn changed_at_ms(&self) -> i64 {
        self.changed_at_ms
    }

    /// When the game is aborted unless both sides have moved.
    pub fn aborts_at_ms(&self) -> Option<i64> {
        let is_waiting = self.game.ply() < FREE_PLIES && !self.status.is_over();
        let within_ms = self.terms.start_within_ms.filter(|_| is_waiting)?;
        Some(self.waiting_since_ms + self.excused_ms[1] + within_ms)
    }

    /// Charges nobody for time in which no move could be made, of which `lost_since` gives the
    /// amount since any moment. It is no event: the next move records the clocks that follow from it.
    pub fn excuse(&mut self, lost_since: impl Fn(i64) -> i64) {
        self.excused_ms = [self.since_ms, self.waiting_since_ms].map(lost_since);
    }

    /// How far [`excuse`](Self::excuse) has put off the [deadline](Self::deadline_ms).
    pub fn excused_ms(&self) -> i64 {
        self.excused_ms[usize::from(self.game.ply() < FREE_PLIES)]
    }

    /// How the game will stand after `event`, if that ends it.
    pub fn ending_after(&self, event: &Event) -> Option<Status> {
        let EventKind::Moved(_, played) = event.what else { return event.what.ending() };
        let claims = || self.game.claimable_draws_with(played);
        Some(under(self.terms.rules, self.game.status_after(played), claims))
            .filter(|status| status.is_over())
    }

    /// Adds an event that has just been decided. An error changes nothing.
    pub fn apply(&mut self, event: &Event) -> Result<(), ImpossibleEvent> {
        self.advance(event, |status| status)
    }

    /// Adds an event that is read back, with the `result` that was recorded beside it, such as `1-0`.
    ///
    /// Clocks, rulings and the result are taken from the record, even where today's rules would
    /// judge otherwise. So a correction to how games end rewrites no old game.
    pub fn replay(&mut self, event: &Event, result: Option<&str>) -> Result<(), ImpossibleEvent> {
        self.advance(event, |status| as_recorded(status, result))
    }

    fn advance(
        &mut self,
        event: &Event,
        overrule: impl FnOnce(Status) -> Status,
    ) -> Result<(), ImpossibleEvent> {
        let impossible = ImpossibleEvent(event.what);
        if self.status.is_over() {
            return Err(impossible);
        }
        let clocks_ms = event.clocks_ms.unwrap_or_default();
        let ply = self.game.ply();
        if let Some(played) = event.what.played() {
            self.play(played, event.at_ms, clocks_ms).ok_or(impossible)?;
        }
        match event.what {
            EventKind::Offered(side, offer) => self.offers.set(offer, Some(side)),
            EventKind::Declined(_, offer) | EventKind::Withdrawn(_, offer) => {
                self.offers.set(offer, None)
            }
            EventKind::Cancelled(side) => self.cancelled_by = Some(side),
            EventKind::Accepted(side, Offer::Undo) => {
                self.undo(!side, event.at_ms).ok_or(impossible)?;
            }
            EventKind::Accepted(_, Offer::Redo) => self.redo().ok_or(impossible)?,
            EventKind::Intervened(Intervention::Reissue { side, token_hash }) => {
                self.terms.seats[side.index()].player = Player::Person { token_hash };
                *self.guest_mut(side) = Guest::default();
            }
            EventKind::Invited(side, code_hash) => {
                self.guest_mut(side).invitation = Some(code_hash)
            }
            EventKind::Joined(side, token_hash) => {
                *self.guest_mut(side) = Guest { invitation: None, token: Some(token_hash) };
            }
            EventKind::Intervened(_) => self.is_ended_by_arbiter = true,
            _ => {}
        }
        (self.version, self.changed_at_ms) = (self.version + 1, event.at_ms);
        if self.game.ply() != ply {
            (self.board_version, self.since_ms) = (self.version, event.at_ms);
            self.excused_ms[0] = 0;
            self.status = overrule(judge(&*self.game, self.terms.rules));
        }
        self.status = event.what.ending().unwrap_or(self.status);
        if self.status.is_over() {
            self.clocks_ms = clocks_ms;
            self.offers = Offers::default();
            self.undone = Vec::new();
        }
        Ok(())
    }

    fn play(&mut self, played: Move, at_ms: i64, clocks_ms: [i64; 2]) -> Option<()> {
        let (mover, ply) = (self.game.turn(), self.game.ply());
        self.game.play(played).ok()?;
        let clock_ms = clocks_ms[mover.index()];
        self.move_times.truncate(ply);
        self.move_times.push(MoveTime { at_ms, clock_ms });
        self.clocks_ms[mover.index()] = clock_ms;
        self.offers.lapse(mover);
        self.undone.clear();
        Some(())
    }

    fn undo(&mut self, asker: Color, at_ms: i64) -> Option<()> {
        let plies = self.plies_to_undo(asker)?;
        (0..plies).for_each(|_| _ = self.game.undo());
        self.undone.push(plies);
        (self.waiting_since_ms, self.excused_ms[1]) = (at_ms, 0);
        self.resume();
        Some(())
    }

    fn redo(&mut self) -> Option<()> {
        (0..self.undone.pop()?).for_each(|_| _ = self.game.redo());
        self.resume();
        Some(())
    }

    /// After an undo or redo, whose offers were about another position.
    fn resume(&mut self) {
        self.clocks_ms = self.clocks_after(self.game.ply());
        self.offers.set(Offer::Undo, None);
        self.offers.set(Offer::Redo, None);
    }

    /// The asker's last move, and the reply if there is one.
    pub(super) fn plies_to_undo(&self, asker: Color) -> Option<u8> {
        let plies = if self.game.turn() == asker { 2 } else { 1 };
        (usize::from(plies) <= self.game.ply()).then_some(plies)
    }

    /// White's time and Black's as they were after `ply` moves.
    pub(super) fn clocks_after(&self, ply: usize) -> [i64; 2] {
        let mut clocks_ms = [base_ms(&self.terms); 2];
        for earlier in ply.saturating_sub(2)..ply {
            clocks_ms[self.turn_at(earlier).index()] = self.move_times[earlier].clock_ms;
        }
        clocks_ms
    }

    pub(super) fn turn_at(&self, ply: usize) -> Color {
        let turn = self.game.turn();
        if ply.abs_diff(self.game.ply()).is_multiple_of(2) { turn } else { !turn }
    }

    pub(super) fn clock(&self) -> Option<Clock<'_>> {
        let mover = self.game.turn();
        self.terms.time_control.as_ref().map(|control| Clock {
            control,
            remaining_ms: self.clocks_ms,
            since_ms: self.since_ms + self.excused_ms[0],
            mover,
            ply: self.game.ply(),
            stopped: self.status.is_over(),
        })
    }

    /// Time does not run backwards within a game, whichever server's clock tells it. But a clock that
    /// was set far back is believed, or no move would take any time until it had caught up.
    pub(super) fn not_before_last_event(&self, now_ms: i64) -> i64 {
        let was_set_back = self.changed_at_ms - now_ms > SET_BACK_MS;
        if was_set_back { now_ms } else { now_ms.max(self.changed_at_ms) }
    }
}

fn base_ms(terms: &Terms) -> i64 {
    terms.time_control.as_ref().map_or(0, TimeControl::base_ms)
}

/// `status`, unless the recorded `result` disagrees. A record does not say which rule gave it.
fn as_recorded(status: Status, result: Option<&str>) -> Status {
    match result {
        _ if result == status.is_over().then(|| status.result()) => status,
        Some("1-0") => Status::Checkmate { winner: Color::White },
        Some("0-1") => Status::Checkmate { winner: Color::Black },
        Some(_) => Status::Draw(DrawReason::Recorded),
        None => Status::Active,
    }
}

fn judge(game: &dyn AnyGame, rules: DrawRules) -> Status {
    under(rules, game.status(), || game.claimable_draws())
}

fn under(rules: DrawRules, status: Status, claims: impl FnOnce() -> Vec<DrawReason>) -> Status {
    match rules {
        DrawRules::Online if !status.is_over() => {
            claims().first().map_or(status, |&reason| Status::Draw(reason))
        }
        _ => status,
    }
}
