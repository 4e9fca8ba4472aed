//! Rules on a claim at any move of a game.

use checkmate_analysis::claim::{self, Ruling};
use checkmate_domain::Warning;
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::claim::{Claim, ClaimError, ClaimJudge};
use checkmate_ports::inbound::referee::Start;

/// Rules in the variants that it is given.
pub struct ClaimService(pub Variants);

impl ClaimJudge for ClaimService {
    fn rule(&self, claim: &Claim) -> Result<(Ruling, Vec<Warning>), ClaimError> {
        let mut start = claim.game.clone();
        if let Some(at) = claim.at {
            let (game, _) = Start { moves: Vec::new(), ..start.clone() }.game(&self.0)?;
            let (first, last) = (game.number_at(0), game.number_at(start.moves.len()));
            let ply = usize::try_from(at.plies() - first.plies()).ok();
            let ply = ply.filter(|&ply| ply <= start.moves.len());
            start.moves.truncate(ply.ok_or(ClaimError::NoSuchMove { at, first, last })?);
        }
        let (game, warnings) = start.game(&self.0)?;
        let intends = claim.intends.as_deref();
        let refuse =
            |cause| ClaimError::Intended { text: intends.unwrap_or_default().into(), cause };
        let english = intends.map(|text| start.language.to_english(text)).transpose();
        let ruling = claim::rule(&*game, claim.by, english.map_err(refuse)?.as_deref());
        Ok((ruling.map_err(refuse)?, warnings))
    }
}
