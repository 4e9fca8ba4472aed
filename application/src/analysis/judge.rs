//! Rules on whether a side can still mate (articles 5.1.2, 5.2.2 and 6.9).

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{AnyGame, Color, Position, Status};
use checkmate_ports::inbound::analysis::MatingChance;
use checkmate_ports::inbound::referee::NamedMove;
use checkmate_ports::outbound::mating::{Finding, MatingChances};

use super::time_box::{Busy, TimeBox};

/// Bounds on the full search for a helpmate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchLimits {
    /// How long to wait for a search to start, and then for its answer.
    pub time: Duration,
    /// How many searches may run at once.
    pub at_once: NonZeroUsize,
}

impl Default for SearchLimits {
    fn default() -> Self {
        Self { time: Duration::from_secs(5), at_once: const { NonZeroUsize::new(2).unwrap() } }
    }
}

/// Says whether a side can still mate. It never denies a mate that exists. Clones share one limit.
#[derive(Clone)]
pub struct MatingJudge {
    chances: Arc<dyn MatingChances>,
    time: Duration,
    searches: Arc<TimeBox>,
}

impl MatingJudge {
    /// A judge that asks `chances`. It starts nothing until it is asked.
    pub fn new(chances: Arc<dyn MatingChances>, limits: SearchLimits) -> Self {
        Self { chances, time: limits.time, searches: TimeBox::new(limits.at_once) }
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

    /// Whether `side` wins if its opponent's flag falls or its opponent resigns. What the full
    /// search leaves open is judged by material. It blocks: see [`SearchLimits::time`].
    pub fn can_mate(&self, game: &dyn AnyGame, side: Color) -> Result<bool, Busy> {
        Ok(self.chance(game, side)? != MatingChance::Impossible)
    }

    /// What can be proven about `side`'s chance. It blocks: see [`SearchLimits::time`].
    pub fn chance(&self, game: &dyn AnyGame, side: Color) -> Result<MatingChance, Busy> {
        Ok(match (game.status(), as_standard(game)) {
            (Status::Checkmate { winner }, _) if winner == side => {
                MatingChance::Helpmate(Vec::new())
            }
            (Status::Checkmate { .. } | Status::Stalemate, _) => MatingChance::Impossible,
            _ if !game.has_winning_material(side) => MatingChance::Impossible,
            (_, Some(position)) => self.search(position, side)?,
            (_, None) => MatingChance::Undecided,
        })
    }

    fn search(&self, position: Position, side: Color) -> Result<MatingChance, Busy> {
        if self.chances.rules_out(&position, side) {
            return Ok(MatingChance::Impossible);
        }
        let chances = Arc::clone(&self.chances);
        Ok(match self.searches.run(self.time, move || chances.search(&position, side))? {
            Some(Finding::Impossible) => MatingChance::Impossible,
            Some(Finding::Helpmate(line)) => replay(position, &line, side)
                .map_or(MatingChance::Undecided, MatingChance::Helpmate),
            _ => MatingChance::Undecided,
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

/// The moves of `line`, if by our own rules they are legal and end in `side`'s mate.
fn replay(mut position: Position, line: &[String], side: Color) -> Option<Vec<NamedMove>> {
    let mut moves = Vec::with_capacity(line.len());
    for text in line {
        let played = position.read_move(text).ok()?;
        moves.push((played, position.san(played)).into());
        position = position.play(played);
    }
    (position.is_checkmate() && position.turn() != side).then_some(moves)
}
