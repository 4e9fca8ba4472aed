//! A scoresheet made ready for the search: a cell for each move's place, and its writer's habits.

use checkmate_domain::pgn::{Entry, GameResult, Scoresheet};
use checkmate_domain::{AnyGame, Language, Move, Role, SearchLine, Signs};

use super::slip::{self, Cost, Slip};
use super::writing::Writing;

pub(super) struct Sheet {
    pub cells: Vec<Cell>,
    pub result: GameResult,
    /// What it costs that a capture has no sign, and that a check has none.
    pub unsigned: [Cost; 2],
}

pub(super) struct Cell {
    /// Its entry in the scoresheet. There is none for a move that only the opponent wrote.
    pub entry: Option<usize>,
    pub writing: Writing,
    /// Whether it is a mark that most likely stands for no move.
    pub is_idle: bool,
    pub number: Option<Number>,
    pub second: Second,
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    /// How many plies it says come before the cell, if the first number is right.
    pub plies: i64,
    /// What it costs a line that the count goes astray here.
    pub astray: Cost,
    pub follows_gap: bool,
}

/// What the opponent's scoresheet has in a cell's place.
pub(super) enum Second {
    /// There is no such sheet, or it has ended, or it cannot be read here.
    Silent,
    Lacking,
    Wrote(Writing),
}

impl Sheet {
    pub fn new(sheet: &Scoresheet<'_>, start: &dyn AnyGame, language: Language) -> Self {
        let mut line = start.search_line();
        let cell = |(index, entry): (usize, &Entry<'_>)| Cell {
            entry: Some(index),
            writing: Writing::of(&entry.word, language, &*line),
            is_idle: entry.is_mark && !entry.is_blank,
            number: None,
            second: Second::Silent,
        };
        let mut cells = Vec::from_iter(sheet.entries().iter().enumerate().map(cell));
        read_numbers(&mut cells, sheet.entries());
        let unsigned = habits(&cells, &mut *line);
        Self { cells, result: sheet.result(), unsigned }
    }

    /// What it costs to take the cell at `index` for no move, and the kind of that slip.
    pub fn without(&self, index: usize) -> (Cost, Option<Slip>) {
        let cell = &self.cells[index];
        let of_second = slip::STRAY_MOVE * Cost::from(cell.is_witnessed());
        let (cost, slip) = match () {
            _ if cell.entry.is_none() || cell.is_idle => return (of_second, None),
            _ if self.repeats(index, 1) => (slip::WRITTEN_TWICE, Slip::WrittenTwice),
            _ if self.is_signal(index) => (slip::KINGS_TO_CENTRE, Slip::KingsToCentre),
            _ if cell.writing.is_remark => (slip::FILLER, Slip::Stray),
            _ if cell.writing.flaw == Some(Slip::Unreadable) => (slip::STRAY_WORD, Slip::Stray),
            _ => (slip::STRAY_MOVE, Slip::Stray),
        };
        (cost + of_second, Some(slip))
    }

    /// Whether the next move number counts the cell at `index` as a move.
    pub fn is_counted(&self, index: usize) -> bool {
        let next = self.cells[index + 1..].iter().find_map(|cell| cell.number);
        next.is_some_and(|number| number.astray == slip::RENUMBERED)
    }

    /// Whether the cell at `index` says what the one so far `back` does.
    pub fn repeats(&self, index: usize, back: usize) -> bool {
        let earlier = index.checked_sub(back).map(|index| &self.cells[index].writing);
        earlier.is_some_and(|it| !it.is_blank() && it.shapes == self.cells[index].writing.shapes)
    }

    /// Whether the cells from `index` on are one or two kings' moves to the centre.
    pub fn is_signal(&self, index: usize) -> bool {
        // Whoever types the moves in may leave the result open.
        let result = Some(self.result).filter(|&it| it != GameResult::Unknown);
        let is_to_centre = |cell: &Cell| {
            let king =
                cell.writing.shapes.first().filter(|it| it.role == Some(Role::KING) && !it.takes);
            let to = king.and_then(|shape| shape.target());
            to.is_some_and(|to| result.unwrap_or(GameResult::Draw).is_signalled_on(to))
        };
        index + 2 >= self.cells.len() && self.cells[index..].iter().all(is_to_centre)
    }

    /// What speaks against `signs` for `m`, which `line` has just played, and whether one is false.
    pub fn sign_doubt(&self, signs: Signs, m: Move, line: &dyn SearchLine) -> (Cost, bool) {
        let is_check = line.is_check();
        let is_false = signs.first_false(m, is_check, || line.status()).is_some();
        let lacking =
            [m.captured().is_some() && !signs.capture, is_check && !signs.check && !signs.mate];
        let unsigned =
            self.unsigned[0] * Cost::from(lacking[0]) + self.unsigned[1] * Cost::from(lacking[1]);
        (slip::FALSE_SIGN * Cost::from(is_false) + unsigned, is_false)
    }
}

impl Cell {
    /// Whether it leaves the move open, whatever came before.
    pub fn is_open(&self) -> bool {
        match &self.second {
            Second::Silent => self.writing.is_blank(),
            Second::Lacking => true,
            Second::Wrote(second) => !second.agrees_with(&self.writing),
        }
    }

    /// What it costs to take it for `m`, one of the `legal` moves, with the slip if there is one.
    pub fn distance(&self, m: Move, legal: &[Move]) -> (Cost, Option<Slip>) {
        let (cost, slip) = match self.entry {
            Some(_) => self.writing.distance(m, legal),
            None => (slip::LEFT_OUT, Some(Slip::LeftOut)),
        };
        let of_second = match &self.second {
            Second::Silent => 0,
            Second::Lacking => slip::LEFT_OUT,
            Second::Wrote(second) => second.distance(m, legal).0,
        };
        // The first sheet is the one that is in doubt.
        (cost + of_second + of_second / 8, slip)
    }

    pub fn is_witnessed(&self) -> bool {
        matches!(self.second, Second::Wrote(_))
    }

    /// Whether the opponent's sheet has something else than `played` here.
    pub fn is_disputed(&self, played: Option<Move>) -> bool {
        match &self.second {
            Second::Silent => false,
            Second::Lacking => played.is_some(),
            Second::Wrote(second) => {
                !played.is_some_and(|m| second.shapes.iter().any(|it| it.fits(m)))
            }
        }
    }
}

/// Gives the cells their numbers.
fn read_numbers(cells: &mut [Cell], entries: &[Entry<'_>]) {
    let numbered =
        entries.iter().enumerate().filter_map(|(index, it)| Some((index, it.number?.plies())));
    let numbered = Vec::from_iter(numbered);
    let Some(&(first, first_plies)) = numbered.first() else { return };
    let moves = |cells: &[Cell]| cells.iter().filter(|cell| !cell.is_idle).count() as i64;
    let (base, mut irregular) = (first_plies - moves(&cells[..first]), 0);
    for pair in numbered.windows(2) {
        let [(from, before), (index, plies)] = *pair else { continue };
        let between = moves(&cells[from..index]);
        let follows_gap = entries[index].gap_after.is_some() && plies - before > between + 1;
        let astray = match plies - before == between {
            true => slip::RENUMBERED,
            false if follows_gap => slip::UNFILLED_GAP,
            false => slip::IRREGULAR_NUMBER,
        };
        irregular += usize::from(astray != slip::RENUMBERED);
        cells[index].number = Some(Number { plies: plies - base, astray, follows_gap });
    }
    // They count in a way of their own.
    if irregular > 3 + numbered.len() / 3 {
        cells.iter_mut().for_each(|cell| cell.number = None);
    }
}

/// What a missing `x` and a missing `+` cost, by how often the legal moves at the start lack them.
fn habits(cells: &[Cell], line: &mut dyn SearchLine) -> [Cost; 2] {
    let signed = |cell: &Cell| {
        let Signs { capture, check, mate } = cell.writing.signs;
        [capture, check || mate]
    };
    let mut lacking = [0; 2];
    for cell in cells.iter().filter(|cell| !cell.is_idle) {
        let Some(said) = cell.writing.said(line) else { break };
        line.push(said.played);
        let facts = [said.played.captured().is_some(), line.is_check()];
        (0..2).for_each(|sign| lacking[sign] += u32::from(facts[sign] && !signed(cell)[sign]));
    }
    [0, 1].map(|sign| {
        let written = cells.iter().filter(|cell| signed(cell)[sign]).count() as u32;
        // One may be the very trace of the slip.
        let (lacking, all) =
            (10 * lacking[sign].saturating_sub(1) + 1, 10 * (written + lacking[sign]) + 1);
        if written == 0 { 0 } else { (7 * (all / lacking).ilog2()).min(slip::FALSE_SIGN) }
    })
}
