//! The games of one client that keep an engine busy.
//!
//! A game between engines counts until it ends. One against a person counts only until the person is
//! to move, so the games that people have walked away from never shut their club out.

use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use checkmate_documents::problem::Problem;
use checkmate_ports::inbound::games::{GameError, GameView, Games};

use super::places::{Place, Places, SOON};

pub(super) struct EngineGames {
    places: Places,
    /// The ids of the games in which an engine was to move when they were last seen.
    thinking: Mutex<Vec<(String, Place)>>,
}

impl EngineGames {
    pub fn new(most: Option<NonZeroU32>) -> Self {
        Self { places: Places::new(most), thinking: Mutex::default() }
    }

    /// A place for one more. The games are looked at only when there seems to be none.
    pub async fn admit(&self, games: &dyn Games) -> Result<Place, Problem> {
        let take =
            || self.places.take("games in which an engine is thinking", "Let one end.", SOON);
        if let Ok(place) = take() {
            return Ok(place);
        }
        let ids: Vec<_> = self.lock().iter().map(|(id, _)| id.clone()).collect();
        for id in ids {
            match games.game(&id).await {
                Ok(view) if is_engine_to_move(&view) => {}
                // While the store is down, each further read would take as long.
                Err(GameError::Store(_)) => break,
                _ => self.lock().retain(|(other, _)| *other != id),
            }
        }
        take()
    }

    /// Keeps `place` for the new game, if its engine has begun to think.
    pub fn keep(&self, place: Place, view: &GameView) {
        if place.is_limited() && is_engine_to_move(view) {
            self.lock().push((view.id.clone(), place));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(String, Place)>> {
        self.thinking.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_engine_to_move(GameView { game, .. }: &GameView) -> bool {
    !game.status().is_over() && game.terms().seat(game.game().turn()).engine().is_some()
}
