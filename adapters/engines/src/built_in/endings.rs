//! Perfect play with up to four men.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use checkmate_domain::endings::{Distance, Ending, Probe, TableSource};
use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{AnyGame, Move, Position, Variant};

/// The moves that win soonest, or else draw, or else lose last, if the tables tell within `time`. Tables that
/// take longer are still built, for a later move.
pub(super) fn best_moves(
    game: &dyn AnyGame,
    tables: &Arc<dyn TableSource>,
    time: Duration,
) -> Option<Vec<Move>> {
    match game.downcast::<Standard>() {
        Some(game) => ask(*game.position(), tables, time),
        None => ask(*game.downcast::<Chess960>()?.position(), tables, time),
    }
}

fn ask<V: Variant>(
    position: Position<V>,
    tables: &Arc<dyn TableSource>,
    time: Duration,
) -> Option<Vec<Move>> {
    Ending::of(&position)?;
    let ((tell, answer), probe) = (mpsc::channel(), Probe::new(tables.clone(), true));
    thread::Builder::new().spawn(move || tell.send(look_up(&position, &probe))).ok()?;
    answer.recv_timeout(time).ok()?
}

fn look_up<V: Variant>(position: &Position<V>, probe: &Probe) -> Option<Vec<Move>> {
    let worth = |m| loop {
        match probe.distance(&position.play(m)) {
            Some(Distance::MatedIn(moves)) => return Some((1, -i32::from(moves))),
            Some(Distance::Draw) => return Some((0, 0)),
            Some(Distance::MatesIn(moves)) => return Some((-1, moves.into())),
            None if probe.fetch(&mut || false) => {}
            None => return None,
        }
    };
    let moves = position.legal_moves().into_iter().map(|m| Some((m, worth(m)?)));
    let moves = moves.collect::<Option<Vec<_>>>()?;
    let best = moves.iter().map(|&(_, worth)| worth).max()?;
    Some(moves.into_iter().filter(|&(_, worth)| worth == best).map(|(m, _)| m).collect())
}
