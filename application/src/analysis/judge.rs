//! Rules on whether a side can still mate (articles 5.1.2, 5.2.2 and 6.9).

use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use checkmate_domain::solver::winnability::has_easy_helpmate;
use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{AnyGame, Color, DrawReason, Position, Status};
use checkmate_ports::inbound::analysis::MatingChance;
use checkmate_ports::inbound::referee::NamedMove;
use checkmate_ports::outbound::mating::{Finding, MatingChances};

use crate::threads::Threads;

/// However short a search may be, a free thread is given this long to take it up.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// Every thread for a search stayed taken, so this one was never started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many searches for a mate are running; try again shortly")]
#[non_exhaustive]
pub struct Busy;

/// Bounds on [`MatingJudge::chance`]. A ruling has none.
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
    searches: Arc<Threads>,
}

impl MatingJudge {
    /// A judge that asks `chances`. It starts nothing until it is asked.
    pub fn new(chances: Arc<dyn MatingChances>, limits: SearchLimits) -> Self {
        let searches = Threads::new("Winnability", limits.at_once, usize::MAX);
        Self { chances, time: limits.time, searches }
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

    /// What can be proven about `side`'s chance in time. It blocks: see [`SearchLimits::time`].
    pub fn chance(&self, game: &dyn AnyGame, side: Color) -> Result<MatingChance, Busy> {
        self.without_search(game, side).or_else(|position| {
            Ok(match self.search_in_time(position, side)? {
                Finding::Impossible => MatingChance::Impossible,
                Finding::Helpmate(line) => replay(position, &line, side)
                    .map_or(MatingChance::Undecided, MatingChance::Helpmate),
                _ => MatingChance::Undecided,
            })
        })
    }

    /// The chance, or else the position that must be searched.
    fn without_search(&self, game: &dyn AnyGame, side: Color) -> Result<MatingChance, Position> {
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

    /// A search cannot be interrupted. One that is left at its deadline keeps its thread until it
    /// ends, which bounds the processor time and memory in use.
    fn search_in_time(&self, position: Position, side: Color) -> Result<Finding, Busy> {
        let ((start, started), (reply, result)) = (mpsc::channel(), mpsc::channel());
        let chances = Arc::clone(&self.chances);
        let search = move || {
            let _ = start.send(());
            let _ = reply.send(chances.search(&position, side));
        };
        let ticket = self.searches.submit(search).ok_or(Busy)?;
        if started.recv_timeout(self.time.max(SHORTEST_WAIT)).is_err() && ticket.withdraw() {
            return Err(Busy);
        }
        Ok(result.recv_timeout(self.time).unwrap_or(Finding::Unknown))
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
