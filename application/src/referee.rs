//! The stateless referee.

use checkmate_analysis::winnability::is_wide_open;
use checkmate_domain::pgn::{Batch, Reader, RecordedGame, ScoreWarning};
use checkmate_domain::variants::{Standard, Variants};
use checkmate_domain::{AnyGame, DrawReason, Status, Warning};
use checkmate_ports::inbound::referee::{
    CheckedGame, CheckedGames, Perft, PositionReport, Referee, RefereeError, Start,
};

use crate::mating::MatingJudge;

/// Referees the variants that it is given.
pub struct RefereeService {
    variants: Variants,
    judge: MatingJudge,
}

impl RefereeService {
    /// A referee of `variants`, which asks `judge` whether a position is dead.
    pub fn new(variants: Variants, judge: MatingJudge) -> Self {
        Self { variants, judge }
    }

    /// The status, with article 5.2.2 applied beyond what material alone shows.
    fn status(&self, game: &dyn AnyGame) -> Status {
        match game.status() {
            status if status.is_over() || !self.judge.is_dead(game) => status,
            _ => Status::Draw(DrawReason::DeadPosition),
        }
    }
}

impl Referee for RefereeService {
    fn start(&self, start: &Start) -> Result<(Box<dyn AnyGame>, Vec<Warning>), RefereeError> {
        start.game(&self.variants)
    }

    fn replay(&self, start: &Start) -> Result<PositionReport, RefereeError> {
        let (game, warnings) = self.start(start)?;
        let mut warnings = Vec::from_iter(warnings.into_iter().map(ScoreWarning::Start));
        warnings.extend(ScoreWarning::played_past_draw(&*game));
        Ok(PositionReport::new(&*game, self.status(&*game), warnings))
    }

    fn check_games<'a>(&'a self, batch: &'a Batch) -> CheckedGames<'a> {
        Box::new(Reader::of_batch(batch, &self.variants).map(|record| Ok(self.check(record?))))
    }

    fn check<'a>(&self, record: RecordedGame<'a>) -> CheckedGame<'a> {
        let game = record.game();
        // Asking whether a position is dead can cost as much as replaying a game.
        let is_alive = game.downcast::<Standard>().is_some_and(|it| is_wide_open(it.position()));
        let status = if is_alive { game.status() } else { self.status(game) };
        CheckedGame::new(record, status)
    }

    fn perft(&self, start: &Start, depth: u32) -> Result<Perft, RefereeError> {
        let (game, warnings) = self.start(start)?;
        let by_first_move = game.perft_by_first_move(depth);
        let total = if depth == 0 { 1 } else { by_first_move.iter().map(|(_, count)| count).sum() };
        let warnings = warnings.into_iter().map(ScoreWarning::Start).collect();
        Ok(Perft { total, by_first_move, warnings })
    }
}
