//! A game as the fold of its log, which knows the event that it has reached.

use checkmate_domain::Color;
use checkmate_domain::hosted::{Event, EventKind, HostedGame, Intervention};
use checkmate_domain::variants::Variants;
use checkmate_ports::outbound::StoreResult;
use checkmate_ports::outbound::game_log::{EventId, EventRecord};

use super::records::{self, damaged};

pub(super) struct Replay {
    pub game: HostedGame,
    pub last: EventId,
    /// Who has resigned, which the status of a draw does not tell.
    pub resigned: Option<Color>,
    /// The token of the event that last changed the board. Unlike a version, it is never reused.
    pub board_token: i64,
}

impl Replay {
    /// A game that has only its first event, which has `token`.
    pub fn new(game: HostedGame, token: i64) -> Self {
        Self { game, last: EventId { sequence: 0, token }, resigned: None, board_token: token }
    }

    /// The game that `log` describes. One with no head is what a deletion left, and describes none.
    pub fn of(log: &[EventRecord], variants: &Variants) -> StoreResult<Option<Self>> {
        let Some(first) = log.first().filter(|first| first.setup.is_some()) else {
            return Ok(None);
        };
        let mut replay = Self::new(records::first_game(first, variants)?, first.token);
        log[1..].iter().try_for_each(|record| replay.add(record).map(drop))?;
        Ok(Some(replay))
    }

    /// Adds the next record, and gives its event.
    pub fn add(&mut self, record: &EventRecord) -> StoreResult<Event> {
        let event = records::event(record, &self.game)?;
        self.game.replay(&event, record.result.as_deref()).map_err(damaged)?;
        self.last = EventId { sequence: self.last.sequence + 1, token: record.token };
        match event.what {
            EventKind::Resigned { side, .. } => self.resigned = Some(side),
            EventKind::Intervened(Intervention::Adjudicate { .. }) => {
                self.game.set_note(records::note(record));
            }
            _ => {}
        }
        if self.game.board_version() == self.game.version() {
            self.board_token = record.token;
        }
        Ok(event)
    }
}
