//! Puts the plans that were found in order, and says whether the first stands out.

use std::collections::HashMap;

use checkmate_domain::pgn::{ScoreWarning, Scoresheet};
use checkmate_domain::variants::{Chess960, Standard};
use checkmate_domain::{AnyGame, Move, Variant};

use super::edits::Trials;
use super::repair::Choice;
use super::search::Search;
use super::sense;
use super::sheet::{Cell, Second};
use super::slip::{self, Cost, Slip};
use super::walk::{Progress, Step, Taken, Walk};

/// The plans are played through for their sense until so many plies have been.
const MOST_PLIES: usize = 30_000;
const WORK_OF_SENSE: u64 = 20;
/// How far that sense is trusted. It judges each move alone, and so may count one thing many times.
const SENSE_PER_CENT: Cost = 85;
/// The first is clear if all the others together are at most so many thousandths as likely.
const RIVALS_PER_THOUSAND: u32 = 30;
/// A sheet that needs more mending for each move than this is more guessed than read.
const MOST_COST_A_PLY: Cost = 20;
const MOST_COST: Cost = 150;

pub(super) struct Candidate {
    pub choices: Vec<Choice>,
    /// That of its edits and doubts, and then with its oddness too.
    cost: Cost,
    rank: Cost,
    /// In how many places the opponent's sheet says otherwise.
    pub disputes: usize,
    /// Whether it takes out a move that the writer has vouched for, by counting or annotating it.
    is_bold: bool,
}

impl Candidate {
    pub fn is_as_written(&self) -> bool {
        self.choices.iter().all(|it| it.slip.or(it.moved).is_none())
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.choices.iter().filter_map(|choice| choice.played)
    }

    /// Takes off a last move that is legal, but that an electronic board made up.
    pub fn drop_false_last_move(&mut self, sheet: &Scoresheet<'_>, start: &dyn AnyGame) {
        let result = sheet.result();
        let Some(last) = self.choices.iter().rposition(|it| it.played.is_some()) else { return };
        let Choice { played, slip, .. } = self.choices[last];
        if slip.is_some() || !played.is_some_and(|m| result.is_signalled_on(m.to())) {
            return;
        }
        let mut game = start.boxed_clone();
        let is_legal = self.moves().all(|m| game.play(m).is_ok());
        if is_legal && ScoreWarning::kings_to_centre(&*game, result).is_some() {
            let choice = &mut self.choices[last];
            (choice.played, choice.slip) = (None, Some(Slip::KingsToCentre));
            self.is_bold |= choice.entry.is_some_and(|index| sheet.entries()[index].is_annotated);
        }
    }
}

/// The whole plans of `search`, the likeliest first.
pub(super) fn candidates(search: &mut Search<'_>, start: &dyn AnyGame) -> Vec<Candidate> {
    // What is known of good play holds for these alone.
    let has_sense = [Standard::NAME, Chess960::NAME].contains(&start.variant_name());
    let mut oddness = has_sense.then(HashMap::new);
    let most = (MOST_PLIES / (search.walk().sheet.cells.len() + 1)).max(3);
    let (mut all, mut order) = (Vec::new(), Vec::new());
    for (cost, plan) in search.found().into_iter().take(most) {
        let steps = search.steps(plan);
        let candidate = candidate(search.walk(), &steps, cost, &mut oddness);
        order.push((candidate.rank, all.len()));
        all.push(Some(candidate));
    }
    order.sort_unstable();
    let mut all = Vec::from_iter(order.into_iter().filter_map(|(_, index)| all[index].take()));
    let disputes = all.first().map_or(0, |first| first.disputes);
    all.retain(|it| it.disputes <= disputes || it.is_as_written());
    all
}

/// `oddness` remembers what it is for each position and move, if there is a sense of play.
fn candidate(
    walk: &mut Walk<'_>,
    steps: &[Step],
    cost: Cost,
    oddness: &mut Option<HashMap<(u64, u32), usize>>,
) -> Candidate {
    let mut found =
        Candidate { choices: Vec::new(), cost, rank: cost, disputes: 0, is_bold: false };
    // The search has charged a move that was added, and so each line is reckoned at one length.
    let (mut moves, mut odd) =
        (Vec::new(), sense::USUAL * 3 * (walk.sheet.cells.len() as Cost + 8));
    for step in steps {
        let Taken { played, slip } = walk.take(step).unwrap_or_default();
        if let (Some(m), Some(known)) = (played, &mut *oddness) {
            walk.line.pop();
            let key = (walk.line.zobrist(), walk.line.pack_move(m).into());
            let of_move = *known.entry(key).or_insert_with(|| {
                walk.work += WORK_OF_SENSE;
                sense::oddness(&*walk.line, m, &moves) as usize
            });
            odd = (odd + of_move as Cost).saturating_sub(sense::USUAL);
            walk.line.push(m);
            moves.push(m);
        }
        let cell = step.cell.map(|index| &walk.sheet.cells[index as usize]);
        found.disputes += usize::from(match cell {
            Some(cell) => cell.is_disputed(played) || step.moved.is_some() && cell.is_witnessed(),
            None => walk.sheet.cells.get(walk.at.cells as usize).is_some_and(Cell::is_witnessed),
        });
        let is_stray_move = slip == Some(Slip::Stray) && step.cost >= slip::STRAY_MOVE;
        found.is_bold |= is_stray_move
            && cell.is_some_and(|cell| !matches!(cell.second, Second::Lacking))
            && step.cell.is_some_and(|index| walk.sheet.is_counted(index as usize));
        let entry = cell.and_then(|cell| cell.entry);
        found.choices.push(Choice { entry, played, slip, moved: step.moved });
    }
    walk.return_to(Progress::default());
    found.rank += odd * SENSE_PER_CENT / 100;
    found
}

/// Leaves only the first of those that have the same moves as the likeliest.
pub(super) fn drop_twins_of_first(all: &mut Vec<Candidate>) {
    let Some(first) = all.first().map(|it| Vec::from_iter(it.moves())) else { return };
    let mut is_first = true;
    all.retain(|it| std::mem::take(&mut is_first) || !it.moves().eq(first.iter().copied()));
}

/// Whether the first is so much likelier than the others that it may be taken without asking.
pub(super) fn is_clear(all: &[Candidate]) -> bool {
    let [first, others @ ..] = all else { return false };
    let chance = |it: &Candidate| slip::chance(it.rank.saturating_sub(first.rank));
    let is_read = first.cost <= MOST_COST + MOST_COST_A_PLY * first.choices.len() as Cost;
    // Words that are all too many are no game at all.
    let is_game = first.choices.iter().any(|it| it.slip != Some(Slip::Stray));
    is_read
        && is_game
        && !first.is_bold
        && others.iter().map(chance).fold(0, u32::saturating_add) <= 1_000 * RIVALS_PER_THOUSAND
}
