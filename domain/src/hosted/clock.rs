use super::TimeControl;
use crate::Color;

/// Each side's first move is free.
pub(super) const FREE_PLIES: usize = 2;

/// What the clock shows at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClockReading {
    /// White's time and Black's.
    pub remaining_ms: [i64; 2],
    /// Whose time is running.
    pub running: Option<Color>,
    /// How much longer the running side's clock waits before it counts down.
    pub delay_ms: i64,
    /// The moment.
    pub as_of_ms: i64,
}

/// The clock during one turn.
pub(super) struct Clock<'a> {
    pub control: &'a TimeControl,
    /// Both times when the turn began.
    pub remaining_ms: [i64; 2],
    pub since_ms: i64,
    pub mover: Color,
    pub ply: usize,
    pub stopped: bool,
}

impl Clock<'_> {
    pub(super) fn read(&self, now_ms: i64) -> ClockReading {
        let (mut remaining_ms, mut delay_ms) = (self.remaining_ms, 0);
        if self.is_running() {
            let counted = self.spent(now_ms) - self.wait();
            let own = &mut remaining_ms[self.mover.index()];
            (*own, delay_ms) = ((*own - counted.max(0)).max(0), (-counted).max(0));
        }
        let running = self.is_running().then_some(self.mover);
        ClockReading { remaining_ms, running, delay_ms, as_of_ms: now_ms }
    }

    /// Both times once the mover has completed a move at `now_ms`.
    pub(super) fn press(&self, now_ms: i64) -> [i64; 2] {
        let mut remaining_ms = self.read(now_ms).remaining_ms;
        let own = &mut remaining_ms[self.mover.index()];
        if self.is_running() {
            *own += self.control.timing(self.moves_made()).refund(self.spent(now_ms));
        }
        *own += self.control.gain_after(self.moves_made() + 1);
        remaining_ms
    }

    pub(super) fn flag_falls_at(&self) -> Option<i64> {
        let own = self.remaining_ms[self.mover.index()];
        self.is_running().then(|| self.since_ms + self.wait() + own)
    }

    fn spent(&self, now_ms: i64) -> i64 {
        (now_ms - self.since_ms).max(0)
    }

    fn is_running(&self) -> bool {
        !self.stopped && self.ply >= FREE_PLIES
    }

    fn wait(&self) -> i64 {
        self.control.timing(self.moves_made()).wait()
    }

    fn moves_made(&self) -> usize {
        self.ply / 2
    }
}
