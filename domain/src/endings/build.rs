//! Retrograde analysis, of 64 positions at a time: a set of positions has a bitboard for each row,
//! with the squares of Black's king.
//!
//! With the pawns in their places, the positions make a slice that only [exits](super::exits) leave.
//! Slices are solved one by one, those with the pawns furthest on first. In each, the mates come first,
//! then the positions that are one ply from them, and so on. Only the rows from which a move leads
//! to a changed row are looked at again.

use std::ops::Range;

use wide::i8x16;

use super::Ending;
use super::exits::Known;
use super::men::Men;
use super::score::Score;
use super::symmetry::Symmetry;
use crate::{Bitboard, Color, Role, attacks, retro};

/// How many rows take about a millisecond.
const ROWS_A_POLL: usize = 4096;

/// The scores with White to move, and with Black.
pub(super) fn build(
    ending: Ending,
    smaller: &[(Ending, &[u8])],
    should_stop: &mut dyn FnMut() -> bool,
) -> Option<[Vec<u8>; 2]> {
    let men = ending.men();
    let slice_rows = match ending.pawns() {
        0 => men.rows(),
        pawns => 1 << (6 * (men.len() - 1 - pawns)),
    };
    let steps_taken = |row: usize| {
        let men = men.in_row(row);
        (0..ending.pawns()).map(|at| men.piece(at).color.rank(men.squares[at].rank())).sum::<u8>()
    };
    let mut builder = Builder {
        ending,
        men,
        scores: [(); 2].map(|()| vec![Score::NONE.0 as u8; 64 * men.rows()]),
        rows: 0..0,
        sides: [(); 2].map(|()| vec![RowState::default(); slice_rows]),
        rows_done: 0,
        should_stop,
    };
    for steps in (0..=14).rev() {
        for first in (0..men.rows()).step_by(slice_rows).filter(|&row| steps_taken(row) == steps) {
            builder.rows = first..first + slice_rows;
            builder.solve_slice(smaller)?;
        }
    }
    Some(builder.scores)
}

/// What is known of one row of the slice, with one side to move.
#[derive(Clone, Copy, Default)]
struct RowState {
    /// The legal positions that have no final score. Until then they have that of their best exit.
    open: Bitboard,
    /// The legal positions that are not known to be won, and those that are known to be lost.
    not_won: Bitboard,
    lost: Bitboard,
    /// A bit for each number of plies at which it must be looked at.
    due: u128,
}

struct Builder<'a> {
    ending: Ending,
    men: Men,
    scores: [Vec<u8>; 2],
    /// The slice.
    rows: Range<usize>,
    sides: [Vec<RowState>; 2],
    rows_done: usize,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl Builder<'_> {
    fn solve_slice(&mut self, smaller: &[(Ending, &[u8])]) -> Option<()> {
        let mut due = 1;
        for row in self.rows.clone() {
            self.tick()?;
            due |= self.open_row(row, smaller);
        }
        for plies in 0..i8::MAX as u8 {
            if due >> plies & 1 == 0 {
                continue;
            }
            for turn in Color::ALL {
                for row in self.rows.clone() {
                    if self.state(turn, row).due >> plies & 1 == 1 {
                        self.tick()?;
                        due |= u128::from(self.settle(turn, row, plies)) << (plies + 1);
                    }
                }
            }
        }
        for turn in Color::ALL {
            for row in self.rows.clone() {
                self.close(turn, row, self.state(turn, row).open, Score::DRAW);
            }
        }
        Some(())
    }

    /// Finds a row's legal positions and their best exits. It gives the plies at which the row is due.
    fn open_row(&mut self, row: usize, smaller: &[(Ending, &[u8])]) -> u128 {
        let (mut men, mut due_in_all) = (self.men.in_row(row), 0);
        for turn in Color::ALL {
            men.turn = turn;
            let (legal, mut due) = (legal_squares(&men), 0);
            if legal.any() {
                let own = Color::ALL
                    .map(|turn| (Ending { turn, ..self.ending }, &self.scores[turn.index()][..]));
                let exits = Known { smaller, own }.best_exits(&men, legal);
                let plies = exits.iter().filter_map(|score| score.plies());
                due = plies.fold(1, |due, plies| due | 1 << plies);
                self.scores[turn.index()][64 * row..][..64]
                    .copy_from_slice(&exits.map(|it| it.0 as u8));
            }
            *self.state_mut(turn, row) =
                RowState { open: legal, not_won: legal, lost: Bitboard::EMPTY, due };
            due_in_all |= due;
        }
        due_in_all
    }

    /// Scores a row's positions in which the last of `plies` mates, and says whether it has any.
    fn settle(&mut self, turn: Color, row: usize, plies: u8) -> bool {
        let (mut men, score) = (self.men.in_row(row), Score::mate_after(plies));
        let (open, is_win) = (self.state(turn, row).open, plies % 2 == 1);
        let exits = &self.scores[turn.index()][64 * row..][..64];
        let mut settled = if is_win {
            let by_exit = open & !squares_below(exits, score.0);
            by_exit | self.with_step_to(&men, row, turn, open & !by_exit, |it| it.lost)
        } else {
            let without_exit = open & squares_below(exits, score.0 + 1);
            without_exit & !self.with_step_to(&men, row, turn, without_exit, |it| it.not_won)
        };
        if plies == 0 {
            men.turn = !turn;
            let stalemates = settled & legal_squares(&men);
            self.close(turn, row, stalemates, Score::DRAW);
            settled ^= stalemates;
        }
        if settled.is_empty() {
            return false;
        }
        self.close(turn, row, settled, score);
        let state = self.state_mut(turn, row);
        *(if is_win { &mut state.not_won } else { &mut state.lost }) ^= settled;
        self.wake_rows_before(&men, row, !turn, 1 << (plies + 1));
        true
    }

    /// Those of `squares` from which `turn` has a step into the set that `of` picks.
    #[inline(always)]
    fn with_step_to(
        &self,
        men: &Men,
        row: usize,
        turn: Color,
        squares: Bitboard,
        of: impl Fn(&RowState) -> Bitboard,
    ) -> Bitboard {
        let mut found = Bitboard::EMPTY;
        if turn == Color::Black {
            found = attacks::kings(of(self.state(!turn, row)));
        }
        each_step(men, row, turn, |next, symmetry, path| {
            found |= symmetry.undo(of(self.state(!turn, next))) & !path;
            (squares & !found).any()
        });
        squares & found
    }

    /// Makes each row due from which `mover` has a step to this one.
    fn wake_rows_before(&mut self, men: &Men, row: usize, mover: Color, due: u128) {
        if mover == Color::Black {
            self.state_mut(mover, row).due |= due;
        }
        let has_pawn = self.ending.pawns() > 0;
        each_step(men, row, mover, |before, _, _| {
            self.state_mut(mover, before).due |= due;
            // With White's king on the diagonal, a position stands in two rows.
            let is_kings_step = !has_pawn && (before ^ row) >> (6 * (men.len() - 2)) != 0;
            if is_kings_step {
                let mut twin = men.in_row(before);
                twin.squares = twin.squares.map(|it| Symmetry::DIAGONAL.square(it));
                self.state_mut(mover, twin.row().0).due |= due;
            }
            true
        });
    }

    fn close(&mut self, turn: Color, row: usize, squares: Bitboard, score: Score) {
        self.state_mut(turn, row).open ^= squares;
        let scores = &mut self.scores[turn.index()][64 * row..][..64];
        squares.into_iter().for_each(|square| scores[square.index()] = score.0 as u8);
    }

    #[inline(always)]
    fn state(&self, turn: Color, row: usize) -> &RowState {
        &self.sides[turn.index()][row - self.rows.start]
    }

    #[inline(always)]
    fn state_mut(&mut self, turn: Color, row: usize) -> &mut RowState {
        &mut self.sides[turn.index()][row - self.rows.start]
    }

    fn tick(&mut self) -> Option<()> {
        self.rows_done += 1;
        (!self.rows_done.is_multiple_of(ROWS_A_POLL) || !(self.should_stop)()).then_some(())
    }
}

/// Where Black's king may stand beside the men of a row.
fn legal_squares(men: &Men) -> Bitboard {
    let (occupied, white_king) = (men.row_squares(), men.squares[men.king(Color::White)]);
    let mut legal = (!occupied & !attacks::king(white_king)).when(occupied.len() == men.len() - 1);
    for at in 0..men.len() - 1 {
        let (piece, square) = (men.piece(at), men.squares[at]);
        let attacked = attacks::of(piece, square, occupied);
        match piece.color {
            _ if piece.role == Role::PAWN && matches!(square.rank(), 0 | 7) => {
                return Bitboard::EMPTY;
            }
            _ if piece.color != men.turn => {}
            Color::White => legal &= !attacked,
            Color::Black if attacked.contains(white_king) => {
                legal &= attacks::between(square, white_king)
            }
            Color::Black => {}
        }
    }
    legal
}

/// Visits each step of `mover`'s men in a row, while `visit` is true: the row that it leads to, how
/// that is reflected, and the squares that it passes. Within a slice every step is also an un-move.
#[inline(always)]
fn each_step(
    men: &Men,
    row: usize,
    mover: Color,
    mut visit: impl FnMut(usize, Symmetry, Bitboard) -> bool,
) {
    let occupied = men.row_squares();
    for at in 0..men.len() - 1 {
        let (piece, from) = (men.piece(at), men.squares[at]);
        if piece.color != mover || piece.role == Role::PAWN {
            continue;
        }
        for to in retro::origins(piece, from, occupied) {
            let (next, symmetry) = if at == 0 {
                let mut after = *men;
                after.squares[0] = to;
                after.row()
            } else {
                (
                    row ^ (from.index() ^ to.index()) << (6 * (men.len() - 2 - at)),
                    Symmetry::default(),
                )
            };
            if !visit(next, symmetry, attacks::between(from, to)) {
                return;
            }
        }
    }
}

/// The squares of a row whose scores are less than `bound`.
#[inline]
fn squares_below(scores: &[u8], bound: i8) -> Bitboard {
    let (parts, _) = scores.as_chunks::<16>();
    let below = |part: &[u8; 16]| {
        u64::from(
            i8x16::from_array(part.map(|it| it as i8)).simd_lt(i8x16::splat(bound)).to_bitmask(),
        )
    };
    Bitboard(parts.iter().rev().fold(0, |all, part| all << 16 | below(part)))
}
