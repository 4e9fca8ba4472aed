//! The stateless referee.

use checkmate_domain::AnyGame;
use checkmate_domain::pgn::ScoreWarning;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::referee::{Perft, PositionReport, Referee, RefereeError, Start};

/// Referees the variants that it is given.
pub struct RefereeService {
    variants: Variants,
}

impl RefereeService {
    /// A referee of `variants`.
    pub fn new(variants: Variants) -> Self {
        Self { variants }
    }

    fn start(
        &self,
        start: Start<'_>,
    ) -> Result<(Box<dyn AnyGame>, Vec<ScoreWarning>), RefereeError> {
        let rules = start.variant.map(|name| self.variants.find(name)).transpose()?;
        let (game, warnings) =
            rules.unwrap_or_else(|| self.variants.standard()).start(start.fen)?;
        Ok((game, warnings.into_iter().map(ScoreWarning::Start).collect()))
    }
}

impl Referee for RefereeService {
    fn replay(&self, start: Start<'_>, moves: &[String]) -> Result<PositionReport, RefereeError> {
        let (mut game, mut warnings) = self.start(start)?;
        for (index, text) in moves.iter().enumerate() {
            let refuse = |cause| RefereeError::Move { index, text: text.clone(), cause };
            game.play_text(text).map_err(refuse)?;
        }
        warnings.extend(ScoreWarning::played_past_draw(&*game));
        Ok(PositionReport::new(&*game, game.status(), warnings))
    }

    fn perft(&self, start: Start<'_>, depth: u32) -> Result<Perft, RefereeError> {
        let (game, warnings) = self.start(start)?;
        Ok(Perft::count(&*game, depth, warnings))
    }
}
