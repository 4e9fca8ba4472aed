//! The fold: how each event changes a game.

use super::clock::{Clock, FREE_PLIES};
use super::timesheet::{Times, Timesheet};
use super::{DrawRules, Event, Happening, ImpossibleEvent, Offer, Offers, Terms, TimeControl};
use crate::{AnyGame, Color, DrawReason, Move, Status};

/// A game between two seats. Its [`version`](Self::version) counts its events, from 1.
#[derive(Clone, Debug)]
pub struct HostedGame {
    pub(super) board: Box<dyn AnyGame>,
    pub(super) terms: Terms,
    pub(super) status: Status,
    pub(super) offers: Offers,
    /// How many plies each undo took back, while it can be reversed.
    pub(super) undone: Vec<u8>,
    timesheet: Timesheet,
    /// The times after the last move that stands; at the end, the clocks as they stopped.
    pub(super) times: Times,
    /// When the present turn began.
    since_ms: i64,
    /// When the wait for the first moves began: at the start, or at an undo back to it.
    waiting_since_ms: i64,
    created_at_ms: i64,
    changed_at_ms: i64,
    version: u32,
    board_version: u32,
}

impl HostedGame {
    /// A game that starts at `now_ms`, on a `board` on which no move has been played.
    pub fn new(board: Box<dyn AnyGame>, terms: Terms, now_ms: i64) -> Self {
        Self {
            status: judge(&*board, terms.rules),
            times: first_times(&terms, now_ms),
            board,
            terms,
            offers: Offers::default(),
            undone: Vec::new(),
            timesheet: Timesheet::default(),
            since_ms: now_ms,
            waiting_since_ms: now_ms,
            created_at_ms: now_ms,
            changed_at_ms: now_ms,
            version: 1,
            board_version: 1,
        }
    }

    /// The position and the moves that stand.
    pub fn board(&self) -> &dyn AnyGame {
        &*self.board
    }

    /// What was agreed before the game.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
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
        let is_waiting = self.board.ply() < FREE_PLIES && !self.status.is_over();
        Some(self.waiting_since_ms + self.terms.start_within_ms.filter(|_| is_waiting)?)
    }

    /// How the game will stand after `event`, if that ends it.
    pub fn ending_after(&self, event: &Event) -> Option<Status> {
        let Happening::Moved(_, played) = event.what else { return event.what.ending() };
        let claims = || self.board.claimable_draws_with(played);
        Some(under(self.terms.rules, self.board.status_after(played), claims))
            .filter(|status| status.is_over())
    }

    /// Adds an event, whether just decided or read from a record. An error changes nothing.
    ///
    /// Clocks and rulings are taken from the event and never worked out again, so an old record
    /// comes to the result that it had.
    pub fn apply(&mut self, event: &Event) -> Result<(), ImpossibleEvent> {
        let impossible = ImpossibleEvent(event.what);
        let clocks_ms = event.clocks_ms.unwrap_or_default();
        let ply = self.board.ply();
        if let Some(played) = event.what.played() {
            self.play(played, event.at_ms, clocks_ms).ok_or(impossible)?;
        }
        match event.what {
            Happening::Offered(side, offer) => self.offers.set(offer, Some(side)),
            Happening::Declined(_, offer) => self.offers.set(offer, None),
            Happening::Accepted(side, Offer::Undo) => {
                self.undo(!side, event.at_ms).ok_or(impossible)?;
            }
            Happening::Accepted(_, Offer::Redo) => self.redo().ok_or(impossible)?,
            _ => {}
        }
        (self.version, self.changed_at_ms) = (self.version + 1, event.at_ms);
        if self.board.ply() != ply {
            (self.board_version, self.since_ms) = (self.version, event.at_ms);
            self.status = judge(&*self.board, self.terms.rules);
        }
        self.status = event.what.ending().unwrap_or(self.status);
        if self.status.is_over() {
            let turn = self.board.turn();
            self.times.mover_ms = clocks_ms[(!turn).index()];
            self.times.opponent_ms = clocks_ms[turn.index()];
            self.offers = Offers::default();
            self.undone = Vec::new();
        }
        Ok(())
    }

    fn play(&mut self, played: Move, at_ms: i64, clocks_ms: [i64; 2]) -> Option<()> {
        let (mover, ply) = (self.board.turn(), self.board.ply());
        self.board.make_room();
        self.board.play(played).ok()?;
        let mover_ms = clocks_ms[mover.index()];
        self.timesheet.write(ply, self.times, at_ms, mover_ms);
        self.times = Times { played_at_ms: at_ms, mover_ms, opponent_ms: self.times.mover_ms };
        self.offers.lapse(mover);
        self.undone.clear();
        Some(())
    }

    fn undo(&mut self, asker: Color, at_ms: i64) -> Option<()> {
        let plies = self.plies_to_undo(asker)?;
        (0..plies).for_each(|_| _ = self.board.undo());
        self.undone.push(plies);
        self.waiting_since_ms = at_ms;
        self.resume();
        Some(())
    }

    fn redo(&mut self) -> Option<()> {
        (0..self.undone.pop()?).for_each(|_| _ = self.board.redo());
        self.resume();
        Some(())
    }

    /// After an undo or redo, whose offers were about another position.
    fn resume(&mut self) {
        self.times = self.times_after(self.board.ply());
        self.offers.set(Offer::Undo, None);
        self.offers.set(Offer::Redo, None);
    }

    /// The asker's last move, and the reply if there is one.
    pub(super) fn plies_to_undo(&self, asker: Color) -> Option<u8> {
        let plies = if self.board.turn() == asker { 2 } else { 1 };
        (usize::from(plies) <= self.board.ply()).then_some(plies)
    }

    /// The times at the start, then after each move.
    pub(super) fn all_times(&self) -> impl Iterator<Item = Times> + '_ {
        self.timesheet.read(first_times(&self.terms, self.created_at_ms))
    }

    fn times_after(&self, ply: usize) -> Times {
        self.all_times().nth(ply).expect("the timesheet has each move of the board")
    }

    /// White's time and Black's as they were after `ply` moves.
    pub(super) fn clocks_after(&self, ply: usize) -> [i64; 2] {
        by_color(self.times_after(ply), self.turn_at(ply))
    }

    pub(super) fn turn_at(&self, ply: usize) -> Color {
        let turn = self.board.turn();
        if ply.abs_diff(self.board.ply()).is_multiple_of(2) { turn } else { !turn }
    }

    pub(super) fn clock(&self) -> Option<Clock<'_>> {
        let mover = self.board.turn();
        self.terms.time_control.as_ref().map(|control| Clock {
            control,
            remaining_ms: by_color(self.times, mover),
            since_ms: self.since_ms,
            mover,
            ply: self.board.ply(),
            stopped: self.status.is_over(),
        })
    }

    /// Time never runs backwards within a game, whichever server's clock tells it.
    pub(super) fn not_before_last_event(&self, now_ms: i64) -> i64 {
        now_ms.max(self.changed_at_ms)
    }
}

fn first_times(terms: &Terms, created_at_ms: i64) -> Times {
    let base_ms = terms.time_control.as_ref().map_or(0, TimeControl::base_ms);
    Times { played_at_ms: created_at_ms, mover_ms: base_ms, opponent_ms: base_ms }
}

fn by_color(Times { mover_ms, opponent_ms, .. }: Times, turn: Color) -> [i64; 2] {
    turn.choose([opponent_ms, mover_ms], [mover_ms, opponent_ms])
}

fn judge(board: &dyn AnyGame, rules: DrawRules) -> Status {
    under(rules, board.status(), || board.claimable_draws())
}

fn under(rules: DrawRules, status: Status, claims: impl FnOnce() -> Vec<DrawReason>) -> Status {
    match rules {
        DrawRules::Online if !status.is_over() => {
            claims().first().map_or(status, |&reason| Status::Draw(reason))
        }
        _ => status,
    }
}
