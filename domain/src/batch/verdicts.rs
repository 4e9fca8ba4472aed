//! Validates and judges setups.

use std::array;
use std::hint::select_unpredictable;

use super::boards::{Boards, Rows, Side, turns};
use crate::cpu::lanes::Lanes;
use crate::detector::Board;
use crate::variants::Standard;
use crate::{Bitboard, Color, InvalidBoard, Setup, Status};

/// How many setups go to the vectors in one call.
const ROUND: usize = 32;

/// The setup is sound, and the rest is known.
const IS_KNOWN: u64 = 1;
/// Of the side that the verdict is about.
const IS_BLACK: u64 = 2;
const IS_CHECK: u64 = 4;
const IS_STUCK: u64 = 8;

#[derive(Default)]
pub(super) struct Found {
    flags: [u64; ROUND],
    /// The attackers of White's king, and of Black's.
    checkers: [[u64; ROUND]; 2],
}

pub(super) struct Verdicts<'a, F> {
    setups: &'a [Setup],
    next: usize,
    find: F,
    found: Found,
}

#[inline(always)]
pub(super) fn judge<F: Fn(&[Setup], &mut Found)>(setups: &[Setup], find: F) -> Verdicts<'_, F> {
    Verdicts { setups, next: 0, find, found: Found::default() }
}

impl<F: Fn(&[Setup], &mut Found)> Iterator for Verdicts<'_, F> {
    type Item = Result<Board, InvalidBoard>;

    /// In the caller's loop, only as much of each board is built as the caller reads.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { setups, next, find, found } = self;
        let (setup, lane) = (setups.get(*next)?, *next % ROUND);
        if lane == 0 {
            find(&setups[*next..setups.len().min(*next + ROUND)], found);
        }
        *next += 1;
        let flags = found.flags[lane];
        if flags & IS_KNOWN == 0 || setup.has_omissions() {
            return Some(judge_alone(setup));
        }
        let (is_check, is_stuck) = (flags & IS_CHECK != 0, flags & IS_STUCK != 0);
        let turn = select_unpredictable(flags & IS_BLACK != 0, Color::Black, Color::White);
        let status = select_unpredictable(
            is_stuck,
            select_unpredictable(is_check, Status::Checkmate { winner: !turn }, Status::Stalemate),
            select_unpredictable(is_check, Status::Check, Status::Active),
        );
        let checkers = [Bitboard(found.checkers[0][lane]), Bitboard(found.checkers[1][lane])];
        Some(Ok(Board::judged(setup, turn, checkers, status)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.setups[self.next..].iter().size_hint()
    }
}

#[cold]
#[inline(never)]
fn judge_alone(setup: &Setup) -> Result<Board, InvalidBoard> {
    Board::judge(setup.clone())
}

#[inline(never)]
pub(super) fn find<L: Lanes>(lanes: L, some: &[Setup], found: &mut Found) {
    lanes.enter(
        #[inline(always)]
        || {
            for (few, first) in some.chunks(L::WIDTH).zip((0..ROUND).step_by(L::WIDTH)) {
                let setups = array::from_fn(|lane| &few[lane.min(few.len() - 1)]);
                let has_turn = lanes.with(setups.map(|it| it.turn_is_known.into()));
                let (flags, [white, black]) = answers(setups.map(|it| &it.draft), has_turn);
                let [of_white, of_black] = &mut found.checkers;
                for (all, some) in [(&mut found.flags, flags), (of_white, white), (of_black, black)]
                {
                    all[first..first + L::WIDTH].copy_from_slice(&some.words()[..L::WIDTH]);
                }
            }
        },
    );
}

#[inline(always)]
fn answers<L: Lanes>(rows: Rows<'_, Standard>, has_turn: L) -> (L, [L; 2]) {
    let (boards, none) = (Boards::new(has_turn, rows), has_turn.all(0));
    let (white, black) = (boards.side(none), boards.side(!none));
    // With no turn given, the verdict is about White if it is in check, and else about Black.
    let (turn, double_step_file) = turns(none, rows);
    let is_black = has_turn.choose(turn, white.checkers.choose(none, !none));
    let us = Side::either(is_black, &black, &white);
    // A king that can castle can also step.
    let mut moves = (has_turn | us.checkers).choose(none, !none);
    boards.moves(
        &us,
        none,
        #[inline(always)]
        |set| moves = moves | set,
    );
    let flags = none.all(IS_KNOWN)
        | is_black.choose(none.all(IS_BLACK), none)
        | us.checkers.choose(none.all(IS_CHECK), none)
        | moves.choose(none, none.all(IS_STUCK));
    // En passant matters only where there is no other move.
    let doubts = boards.king_faults()
        | is_black.choose(white.checkers, black.checkers)
        | moves.choose(none, double_step_file);
    (doubts.choose(none, flags), [white.checkers, black.checkers])
}
