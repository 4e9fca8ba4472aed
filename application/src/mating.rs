//! Rules on whether a side can still mate (articles 5.1.2, 5.2.2 and 6.9), for the referee, for
//! hosted games and for winnability.

use std::sync::Arc;

use checkmate_analysis::winnability::has_easy_helpmate;
use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{AnyGame, Color, DrawReason, Position, Status};
use checkmate_ports::inbound::winnability::MatingChance;
use checkmate_ports::outbound::mating::{Finding, MatingChances};

/// Says whether a side can still mate. It never denies a mate that exists.
#[derive(Clone)]
pub struct MatingJudge {
    pub(crate) chances: Arc<dyn MatingChances>,
}

impl MatingJudge {
    /// A judge that asks `chances`.
    pub fn new(chances: Arc<dyn MatingChances>) -> Self {
        Self { chances }
    }

    /// Whether the quick test proves that neither side can win, by material or otherwise. It may
    /// run on a request thread. Mate and stalemate have their own names, and are not dead.
    pub fn is_dead(&self, game: &dyn AnyGame) -> bool {
        let position = as_standard(game);
        let cannot_win = |side| {
            !game.has_winning_material(side)
                || position.is_some_and(|position| self.chances.rules_out(&position, side))
        };
        cannot_win(Color::White) && cannot_win(Color::Black) && !game.legal_moves().is_empty()
    }

    /// Whether `side` wins if its opponent's flag falls or its opponent resigns. It does, unless
    /// it is proven unable to mate.
    ///
    /// The search is bounded by its work and not by time, so a position always gets the same ruling.
    /// A hard one blocks for seconds.
    pub fn ruling(&self, game: &dyn AnyGame, side: Color) -> bool {
        let is_impossible = |position| self.chances.search(&position, side) == Finding::Impossible;
        self.quick_ruling(game, side)
            .unwrap_or_else(|| !as_standard(game).is_some_and(is_impossible))
    }

    /// The [`ruling`](Self::ruling), if a few milliseconds give it.
    pub(crate) fn quick_ruling(&self, game: &dyn AnyGame, side: Color) -> Option<bool> {
        match self.without_search(game, side) {
            Ok(chance) => Some(chance != MatingChance::Impossible),
            Err(position) => has_easy_helpmate(&position, side).then_some(true),
        }
    }

    /// The chance, or else the position that must be searched.
    pub(crate) fn without_search(
        &self,
        game: &dyn AnyGame,
        side: Color,
    ) -> Result<MatingChance, Position> {
        Ok(match (game.status(), as_standard(game)) {
            (Status::Checkmate { winner } | Status::VariantEnd { winner }, _) if winner == side => {
                MatingChance::Helpmate(Vec::new())
            }
            (Status::Checkmate { .. } | Status::Stalemate, _) => MatingChance::Impossible,
            (Status::VariantEnd { .. } | Status::Draw(DrawReason::VariantEnd), _) => {
                MatingChance::Impossible
            }
            _ if !game.has_winning_material(side) => MatingChance::Impossible,
            (_, Some(position)) if self.chances.rules_out(&position, side) => {
                MatingChance::Impossible
            }
            (_, Some(position)) => return Err(position),
            (_, None) => MatingChance::Undecided,
        })
    }
}

/// The game's position, if the rest of the game follows the standard rules.
fn as_standard(game: &dyn AnyGame) -> Option<Position> {
    if let Some(game) = game.downcast::<Standard>() {
        return Some(*game.position());
    }
    let position = game.downcast::<Chess960>()?.position();
    position.castling_rooks().is_empty().then(|| position.to_string().parse().ok())?
}
