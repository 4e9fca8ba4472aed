//! Whether each side can still mate, with a line that proves it.

use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use checkmate_domain::{AnyGame, Color, Position};
use checkmate_pool::Threads;
use checkmate_ports::inbound::referee::NamedMove;
use checkmate_ports::inbound::winnability::{Busy, MatingChance, Winnability, WinnabilityJudge};
use checkmate_ports::outbound::mating::Finding;

use crate::mating::MatingJudge;

/// However short a search may be, a free thread is given this long to take it up.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// Searches for each side's helpmate, within a limit of time.
pub struct WinnabilityService {
    judge: MatingJudge,
    time: Duration,
    searches: Arc<Threads>,
}

impl WinnabilityService {
    /// Up to `at_once` searches run. Each has `time` to start, and then as long for its answer.
    pub fn new(judge: MatingJudge, time: Duration, at_once: NonZeroUsize) -> Self {
        Self { judge, time, searches: Threads::new("Winnability", at_once, usize::MAX) }
    }

    /// What can be proven in time about one side.
    pub fn chance(&self, game: &dyn AnyGame, side: Color) -> Result<MatingChance, Busy> {
        self.judge.without_search(game, side).or_else(|position| {
            Ok(match self.search_in_time(position, side)? {
                Finding::Impossible => MatingChance::Impossible,
                Finding::Helpmate(line) => replay(position, &line, side)
                    .map_or(MatingChance::Undecided, MatingChance::Helpmate),
                Finding::Unknown => MatingChance::Undecided,
            })
        })
    }

    /// A search cannot be interrupted. One that is left at its deadline keeps its thread until it
    /// ends, which bounds the processor time and memory in use.
    fn search_in_time(&self, position: Position, side: Color) -> Result<Finding, Busy> {
        let ((start, started), (reply, result)) = (mpsc::channel(), mpsc::channel());
        let chances = Arc::clone(&self.judge.chances);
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

impl WinnabilityJudge for WinnabilityService {
    fn judge(
        &self,
        game: &dyn AnyGame,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Winnability, Busy> {
        let chance = |side| match is_cancelled() {
            true => Ok(MatingChance::Undecided),
            false => self.chance(game, side),
        };
        Ok(Winnability {
            fen: game.fen(),
            white: chance(Color::White)?,
            black: chance(Color::Black)?,
        })
    }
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
