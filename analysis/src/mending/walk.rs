//! Plays a plan for a scoresheet, step by step, and adds up what speaks against it.

use checkmate_domain::pgn::GameResult;
use checkmate_domain::{Bitboard, Color, Move, PlacedPiece, SearchLine};

use super::sheet::Sheet;
use super::slip::{self, Cost, Slip};

/// What is done with a cell, or a move that has none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub cell: Option<u32>,
    pub action: Action,
    pub cost: Cost,
    pub slip: Option<Slip>,
    /// Why the cell is not taken in its turn.
    pub moved: Option<Slip>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// Play what the cell says.
    Follow,
    Play(Move),
    Skip,
}

impl Step {
    /// The plan that changes nothing.
    pub fn as_written(sheet: &Sheet) -> Vec<Self> {
        let step = |(index, is_idle)| Self {
            cell: Some(index),
            action: if is_idle { Action::Skip } else { Action::Follow },
            cost: 0,
            slip: None,
            moved: None,
        };
        (0..).zip(sheet.cells.iter().map(|cell| cell.is_idle)).map(step).collect()
    }

    /// A move that the sheet lacks.
    pub fn added(m: Move, cost: Cost) -> Self {
        Self { cell: None, action: Action::Play(m), cost, slip: Some(Slip::LeftOut), moved: None }
    }
}

/// How far a walk has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub cost: Cost,
    /// The part of the cost that no edit accounts for, and that one may yet take away.
    pub doubt: Cost,
    pub cells: u32,
    pub plies: u32,
    /// Of the moves.
    pub hash: u64,
    /// How far the written numbers are ahead of the plies.
    lead: i64,
    /// How many moves have been added since the last cell.
    added: u8,
}

/// What a step did.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken {
    pub played: Option<Move>,
    pub slip: Option<Slip>,
}

pub(super) struct Walk<'a> {
    pub sheet: &'a Sheet,
    pub line: Box<dyn SearchLine>,
    pub at: Progress,
    /// How many steps have been tried, or the like of it.
    pub work: u64,
}

impl Walk<'_> {
    /// Takes back the moves since `earlier`.
    pub fn return_to(&mut self, earlier: Progress) {
        (earlier.plies..self.at.plies).for_each(|_| self.line.pop());
        self.at = earlier;
    }

    /// Takes a step, or changes nothing if it has no legal move.
    pub fn take(&mut self, step: &Step) -> Option<Taken> {
        self.work += 1;
        let cell = step.cell.map(|index| &self.sheet.cells[index as usize]);
        let (mut cost, mut slip, mut doubt) = (step.cost, step.slip, 0);
        let played = match (step.action, cell) {
            (Action::Follow, Some(cell)) if !cell.is_open() => {
                let said = cell.writing.said(&*self.line)?;
                (slip, doubt) = (cell.writing.flaw, said.doubt);
                cost += slip.map_or(0, |_| slip::INCOMPLETE);
                Some(said.played)
            }
            (Action::Follow, _) => return None,
            // An earlier edit may have changed what it takes.
            (Action::Play(m), _) => {
                let moves = self.line.moves_between(Bitboard::of(m.from()), Bitboard::of(m.to()));
                let is_same = |it: &Move| (it.role(), it.arriving()) == (m.role(), m.arriving());
                Some(moves.into_iter().find(is_same)?)
            }
            (Action::Skip, _) => None,
        };
        let at = &mut self.at;
        if let Some(m) = played {
            self.line.push(m);
            if let Some(cell) = cell.filter(|cell| !cell.writing.is_blank()) {
                let (against, is_false) = self.sheet.sign_doubt(cell.writing.signs, m, &*self.line);
                // Whoever writes another move may give it that move's signs.
                doubt += if step.slip.is_some() { against / 2 } else { against };
                slip = slip.or(is_false.then_some(Slip::FalseSign));
            }
            // The numbers of moves that are out of their turn tell nothing, but a gap stays a gap.
            let place = cell.and(self.sheet.cells.get(at.cells as usize));
            let number = place.and_then(|place| place.number);
            if let Some(number) = number.filter(|it| step.moved.is_none() || it.follows_gap) {
                // The number may be that of a move that was left out just before.
                let lead = number.plies - i64::from(at.plies);
                if lead != at.lead && lead + i64::from(at.added) != at.lead {
                    doubt += number.astray;
                    at.lead = lead;
                } else if lead != at.lead && number.astray == slip::RENUMBERED {
                    doubt += number.astray / 2;
                }
            }
            let parts =
                [m.from().index(), m.to().index(), m.arriving().map_or(0, |it| it.index() + 1)];
            let packed = parts.into_iter().fold(1, |packed, part| packed << 6 | part as u64);
            at.hash = (at.hash.rotate_left(23) ^ packed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            at.plies += 1;
        }
        at.added = if cell.is_some() { 0 } else { at.added.saturating_add(1) };
        at.cells += u32::from(cell.is_some());
        at.cost += cost + doubt;
        at.doubt += doubt;
        Some(Taken { played, slip })
    }

    /// Holds the last position against the result. That is no step, and is not taken back by one.
    pub fn doubt_of_result(&self) -> Cost {
        let status = self.line.status();
        match self.sheet.result {
            GameResult::Unknown => 0,
            result if status.is_over() => slip::WRONG_RESULT * Cost::from(result != status.into()),
            GameResult::Win(winner) if winner == self.line.turn() => slip::LOSER_MOVED_LAST,
            _ => 0,
        }
    }

    /// How many squares differ from a board with these pieces.
    pub fn misplaced(&self, pieces: &[PlacedPiece]) -> u32 {
        let mut wrong = Bitboard::EMPTY;
        for kind in self.line.kinds() {
            for piece in Color::ALL.map(|color| kind.role.of(color)) {
                let wanted = pieces.iter().filter(|it| it.role.of(it.color) == piece);
                wrong |=
                    self.line.squares(piece) ^ wanted.map(|it| it.square).collect::<Bitboard>();
            }
        }
        wrong.len() as u32
    }
}
