//! Decides which games need mending, and what is kept of each.

use std::fmt::Write;

use checkmate_analysis::mending::{self, MOST_WORK, Repair, Repairs};
use checkmate_domain::pgn::{Batch, Cause, PgnError, Reader, ScoreWarning, Scoresheet};
use checkmate_domain::variants::Variants;
use checkmate_ports::inbound::mending::{GameState, MendOptions, Mended, Mender, Objection};
use checkmate_ports::inbound::referee::CheckedGame;

/// So many repairs are named in the comment on a game that needs a person.
const NAMED_REPAIRS: usize = 10;
/// The repairs that are written as PGN take about so much in all, though the first always is.
const MOST_REPAIR_BYTES: usize = 1 << 20;
/// Writing a repair counts as so much work, and one more for each byte.
const WORK_OF_WRITING: u64 = 500;

/// Mends games of the variants that it is given.
pub struct MendingService(pub Variants);

impl Mender for MendingService {
    fn scoresheets<'a>(
        &'a self,
        games: &'a Batch,
    ) -> Box<dyn Iterator<Item = Scoresheet<'a>> + 'a> {
        let mut reader = Reader::of_batch(games, &self.0);
        Box::new(std::iter::from_fn(move || reader.next_scoresheet()))
    }

    fn mend(
        &self,
        sheet: &Scoresheet<'_>,
        checked: Result<&CheckedGame<'_>, &PgnError>,
        MendOptions { evidence, searches, writes_repairs }: MendOptions<'_>,
    ) -> Mended {
        let traces = || checked.iter().flat_map(|game| &game.warnings).filter(|it| it.is_slip());
        let has_blank = sheet.entries().iter().any(|it| it.is_blank);
        let has_evidence = !evidence.against.is_empty() || evidence.ends_in.is_some();
        let is_in_doubt = checked.is_err() || traces().next().is_some() || has_blank;
        let mut found = match searches && (is_in_doubt || has_evidence) {
            true => mending::mend(sheet, evidence, MOST_WORK),
            false => Repairs::default(),
        };
        let trace = traces().find(|it| {
            !(found.is_last_move_attested && matches!(it, ScoreWarning::KingsToCentre { .. }))
        });
        let fault = checked.err().map(|error| error.cause().to_string());
        let fault = fault.or_else(|| trace.map(ToString::to_string));
        let is_elsewhere = |game: &CheckedGame<'_>| {
            evidence.ends_in.as_ref().is_some_and(|pieces| *pieces != game.record.game().pieces())
        };
        let objection = match checked {
            Ok(game) if is_elsewhere(game) => Some(Objection::OtherFinalPosition),
            Ok(_) if has_blank => Some(Objection::UnreadableMove),
            Ok(_) if found.has_witness && trace.is_none() && !stands(&found) => {
                Some(Objection::SheetsDisagree)
            }
            _ => None,
        };
        let Repairs { has_witness, mut work, language, .. } = found;
        let fault = fault.or_else(|| objection.map(|it| it.to_string()));
        if let (Ok(game), None) = (checked, &fault) {
            let (state, pgn) = (GameState::Sound, game.record.pgn().to_string());
            let (unmended, repairs) = (None, Vec::new());
            return Mended { state, pgn, unmended, repairs, objection, has_witness, work };
        }

        // Two legal sheets that differ are for the players to settle.
        let is_first_kept = found.is_clear
            && objection != Some(Objection::SheetsDisagree)
            && found.repairs.first().is_some_and(|it| !it.edits.is_empty());
        // To leave the moves alone is a repair only where the opponent's sheet is the objection.
        found
            .repairs
            .retain(|it| !it.edits.is_empty() || objection == Some(Objection::SheetsDisagree));
        let corrected = |repair: &Repair| sheet.corrected(&repair.line, language, "");
        let is_in_variation =
            checked.is_err_and(|it| matches!(it.cause(), Cause::Move { in_variation: true, .. }));
        let made = found.repairs.first().filter(|_| is_first_kept).map(corrected);
        let made = made.filter(|it| !is_in_variation || it.lost_variations() == 0);
        let state = if made.is_some() { GameState::Mended } else { GameState::NeedsPerson };
        let as_written = || {
            let remark = remark(fault.as_deref().unwrap_or_default(), &found.repairs);
            sheet
                .corrected(&sheet.legal_part(), sheet.language(), &remark)
                .record()
                .pgn()
                .to_string()
        };
        let unmended = (writes_repairs && made.is_some()).then(as_written);
        let pgn = made.map_or_else(as_written, |made| made.record().pgn().to_string());
        if writes_repairs {
            found.repairs.truncate((MOST_REPAIR_BYTES / (pgn.len() + 1)).max(1));
            work += found.repairs.len() as u64 * (WORK_OF_WRITING + pgn.len() as u64);
        }
        let written = |repair: Repair| {
            let pgn = writes_repairs.then(|| corrected(&repair).record().pgn().to_string());
            (repair, pgn)
        };
        let repairs = found.repairs.into_iter().map(written).collect();
        Mended { state, pgn, unmended, repairs, objection, has_witness, work }
    }
}

/// Whether a legal game may stay as it is beside the opponent's sheet: that has the same moves, or
/// is clearly the one at fault.
fn stands(found: &Repairs) -> bool {
    let as_written = found.repairs.iter().position(|repair| repair.edits.is_empty());
    as_written.is_some_and(|at| !found.repairs[at].is_disputed || (at == 0 && found.is_clear))
}

fn remark(fault: &str, repairs: &[Repair]) -> String {
    let mut remark = format!("Needs a person: {fault}");
    for (number, repair) in (1..=NAMED_REPAIRS).zip(repairs) {
        _ = write!(remark, " Repair {number}: {}", repair.message);
    }
    if repairs.len() > NAMED_REPAIRS {
        remark.push_str(" There are more.");
    }
    remark
}
