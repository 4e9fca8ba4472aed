//! Moves whole sets of pieces at once, with no table: a vector has no cheap way to look one up.

use crate::Bitboard;
use crate::cpu::lanes::Lanes;

/// The four kinds of line, each as the files and ranks of one step along it.
pub(super) const LINES: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];
pub(super) const FILE: usize = 0;
pub(super) const RISING: usize = 2;
pub(super) const FALLING: usize = 3;

/// One value for each of [`LINES`]. It is no loop, so that each is compiled for a constant.
#[inline(always)]
pub(super) fn by_line<T>(mut of: impl FnMut(usize) -> T) -> [T; 4] {
    [of(0), of(1), of(2), of(3)]
}

#[inline(always)]
pub(super) fn union<L: Lanes>([a, b, c, d]: [L; 4]) -> L {
    a | b | c | d
}

/// Each square of `squares`, moved by `files` and `ranks` unless that leaves the board.
#[inline(always)]
pub(super) fn stepped<L: Lanes>(squares: L, files: i8, ranks: i8) -> L {
    squares.shifted(files + 8 * ranks) & squares.all(landing(files))
}

/// What `sliders` attack along one kind of line: onward, and back.
#[inline(always)]
pub(super) fn slides<L: Lanes>(sliders: L, empty: L, line: usize) -> [L; 2] {
    let (files, ranks) = LINES[line];
    [fill(sliders, empty, files, ranks), fill(sliders, empty, -files, -ranks)]
}

/// A Kogge-Stone fill: the sliders spread 1, 2 and 4 squares at once.
#[inline(always)]
fn fill<L: Lanes>(mut reached: L, empty: L, files: i8, ranks: i8) -> L {
    let (step, mut open) = (files + 8 * ranks, empty & empty.all(landing(files)));
    for step in [step, 2 * step, 4 * step] {
        reached = reached | (open & reached.shifted(step));
        open = open & open.shifted(step);
    }
    stepped(reached, files, ranks)
}

/// The squares that a step of `files` can land on without wrapping round the edge.
#[inline(always)]
const fn landing(files: i8) -> u64 {
    let rank: u8 = if files > 0 { 0xff << files } else { 0xff >> -files };
    Bitboard::file(0).0 * rank as u64
}
