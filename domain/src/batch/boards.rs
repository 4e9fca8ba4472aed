//! Several boards side by side, and the move generator's rule applied to all at once.
//!
//! Pieces that move the same way never share a target, so each direction's targets are one set, and
//! counting those sets counts the moves.

use std::marker::PhantomData;

use super::steps::{FALLING, FILE, LINES, RISING, by_line, slides, stepped, union};
use crate::cpu::lanes::{Lanes, MOST_LANES};
use crate::pieces::{Movement, Pawn, Storage};
use crate::{Bitboard, Color, Position, Role, Variant};

/// King, pawn, and twelve officers.
const MOST_KINDS: usize = 14;

/// One position for each lane.
pub(super) type Rows<'a, V> = [&'a Position<V>; MOST_LANES];

#[inline(always)]
pub(super) fn column<L: Lanes, V: Variant>(
    lanes: L,
    [a, b, c, d, e, f, g, h]: Rows<'_, V>,
    of: impl Fn(&Position<V>) -> u64,
) -> L {
    lanes.with([of(a), of(b), of(c), of(d), of(e), of(f), of(g), of(h)])
}

/// Not empty where Black is to move; and the file of a pawn that has just advanced two squares.
#[inline(always)]
pub(super) fn turns<L: Lanes, V: Variant>(lanes: L, rows: Rows<'_, V>) -> (L, L) {
    // Gathering costs more than parting them again.
    let both =
        column(lanes, rows, |it| u64::from(it.double_step_file) | (it.turn.index() as u64) << 8);
    (both & lanes.all(1 << 8), both & lanes.all(0xff))
}

pub(super) struct Boards<L, V> {
    white: L,
    occupied: L,
    kinds: [L; MOST_KINDS],
    variant: PhantomData<V>,
}

/// One side of each board, and what its king sees.
#[derive(Clone, Copy)]
pub(super) struct Side<L> {
    /// It is White in the lanes where this is empty.
    is_black: L,
    pieces: L,
    /// From the king up to the first piece, each way along each line.
    rays: [[L; 2]; 4],
    pub checkers: L,
}

impl<L: Lanes> Side<L> {
    #[inline(always)]
    pub fn either(is_black: L, black: &Self, white: &Self) -> Self {
        let pick = {
            #[inline(always)]
            |black, white| is_black.choose(black, white)
        };
        let rays = by_line(
            #[inline(always)]
            |line| {
                let ([a, b], [c, d]) = (black.rays[line], white.rays[line]);
                [pick(a, c), pick(b, d)]
            },
        );
        let (pieces, checkers) =
            (pick(black.pieces, white.pieces), pick(black.checkers, white.checkers));
        Self { is_black, pieces, rays, checkers }
    }

    /// `squares`, moved `ranks` towards the opponent.
    #[inline(always)]
    fn ahead(&self, squares: L, ranks: i8) -> L {
        self.is_black.choose(squares.shifted(-8 * ranks), squares.shifted(8 * ranks))
    }

    /// What pawns on `squares` attack, or with -1 where the opponent's attack.
    #[inline(always)]
    fn pawn_attacks(&self, squares: L, ranks: i8) -> L {
        self.ahead(stepped(squares, -1, 0) | stepped(squares, 1, 0), ranks)
    }

    /// Gives `visit` the targets of each leap, as this side makes it or with -1 as the opponent does.
    #[inline(always)]
    fn each_leap(&self, from: L, movement: &Movement, sign: i8, mut visit: impl FnMut(L)) {
        movement.each_leap(
            #[inline(always)]
            |files, ranks| {
                let ahead = match movement.leaps_back_too() {
                    true => from.shifted(8 * ranks),
                    false => self.ahead(from, sign * ranks),
                };
                visit(stepped(ahead, files, 0));
                visit(stepped(ahead, -files, 0));
            },
        );
    }
}

impl<L: Lanes, V: Variant> Boards<L, V> {
    #[inline(always)]
    pub fn new(lanes: L, rows: Rows<'_, V>) -> Self {
        let white = column(lanes, rows, |it| it.placement.by_color(Color::White).0);
        let occupied = white | column(lanes, rows, |it| it.placement.by_color(Color::Black).0);
        let mut kinds = [lanes; MOST_KINDS];
        let mut gather = {
            #[inline(always)]
            |role| {
                kinds[V::Pieces::slot(role)] =
                    column(lanes, rows, |it| it.placement.by_role(role).0)
            }
        };
        gather(Role::PAWN);
        gather(Role::KING);
        V::Pieces::each_officer(
            #[inline(always)]
            |officer| gather(officer.role),
        );
        Self { white, occupied, kinds, variant: PhantomData }
    }

    #[inline(always)]
    fn by_role(&self, role: Role) -> L {
        self.kinds[V::Pieces::slot(role)]
    }

    /// Both sides' pieces that slide along `line`.
    #[inline(always)]
    fn sliders(&self, line: usize) -> L {
        let mut sliders = self.white.all(0);
        V::Pieces::each_officer(
            #[inline(always)]
            |officer| {
                let Movement { slides_orthogonally, slides_diagonally, .. } = *officer.movement;
                if if line < RISING { slides_orthogonally } else { slides_diagonally } {
                    sliders = sliders | self.by_role(officer.role);
                }
            },
        );
        sliders
    }

    /// Not empty where a side has no king or several, or the kings touch.
    #[inline(always)]
    pub fn king_faults(&self) -> L {
        let kings = self.by_role(Role::KING);
        let (white, black, all) = (kings & self.white, kings & !self.white, kings.all(!0));
        let touching = king_steps(white) & black;
        black.choose(
            white.choose(white.without_first() | black.without_first() | touching, all),
            all,
        )
    }

    #[inline(always)]
    pub fn side(&self, is_black: L) -> Side<L> {
        let pieces = is_black.choose(self.occupied & !self.white, self.white);
        let king = self.by_role(Role::KING) & pieces;
        let rays = by_line(
            #[inline(always)]
            |line| slides(king, !self.occupied, line),
        );
        let side = Side { is_black, pieces, rays, checkers: king };
        let mut checkers = side.pawn_attacks(king, 1) & self.by_role(Role::PAWN);
        V::Pieces::each_officer(
            #[inline(always)]
            |officer| {
                let mut origins = king.all(0);
                side.each_leap(
                    king,
                    officer.movement,
                    1,
                    #[inline(always)]
                    |squares| origins = origins | squares,
                );
                checkers = checkers | (origins & self.by_role(officer.role));
            },
        );
        let in_sight = by_line(
            #[inline(always)]
            |line| (rays[line][0] | rays[line][1]) & self.sliders(line),
        );
        Side { checkers: (checkers | union(in_sight)) & !pieces, ..side }
    }

    /// Not empty where a pawn stands ready to take en passant on `file`, which these boards leave out.
    #[inline(always)]
    pub fn en_passant_takers(&self, us: &Side<L>, file: L) -> L {
        let rank = us.is_black.choose(file.shifted(8 * 3), file.shifted(8 * 4));
        (stepped(rank, -1, 0) | stepped(rank, 1, 0)) & self.by_role(Role::PAWN) & us.pieces
    }

    /// Gives `sink` sets that together hold one square for each legal move, en passant apart.
    #[inline(always)]
    pub fn moves(&self, us: &Side<L>, castling_rooks: L, mut sink: impl FnMut(L)) {
        let (none, ours, theirs) = (us.pieces.all(0), us.pieces, self.occupied & !us.pieces);
        let king = self.by_role(Role::KING) & ours;
        let open = !self.occupied;
        let their_slides = by_line(
            #[inline(always)]
            |line| slides(self.sliders(line) & theirs, open, line),
        );
        // Where a slide meets the king's ray lies a check's path, or a pinned piece.
        let between = by_line(
            #[inline(always)]
            |line| {
                let ([onward, back], rays) = (their_slides[line], us.rays[line]);
                (onward & rays[1]) | (back & rays[0])
            },
        );
        let free = ours & !union(between);
        let free_on = by_line(
            #[inline(always)]
            |line| free | (ours & between[line]),
        );
        let answers = us.checkers | (union(between) & !self.occupied);
        let targets = us.checkers.choose(us.checkers.without_first().choose(none, answers), !ours);

        by_line(
            #[inline(always)]
            |line| {
                let [onward, back] = slides(self.sliders(line) & free_on[line], open, line);
                sink(onward & targets);
                sink(back & targets);
            },
        );
        self.pawn_moves(us, free_on, targets, &mut sink);

        let mut attacked = king_steps(self.by_role(Role::KING) & theirs)
            | us.pawn_attacks(self.by_role(Role::PAWN) & theirs, -1)
            | union(by_line(
                #[inline(always)]
                |line| {
                    // The king casts no shadow on the line that it retreats along.
                    let ([onward, back], rays) = (their_slides[line], us.rays[line]);
                    (onward & king).choose(onward | rays[0], onward)
                        | (back & king).choose(back | rays[1], back)
                },
            ));
        V::Pieces::each_officer(
            #[inline(always)]
            |officer| {
                let (all, movement) = (self.by_role(officer.role), officer.movement);
                us.each_leap(
                    all & free,
                    movement,
                    1,
                    #[inline(always)]
                    |squares| sink(squares & targets),
                );
                us.each_leap(
                    all & theirs,
                    movement,
                    -1,
                    #[inline(always)]
                    |squares| attacked = attacked | squares,
                );
            },
        );
        let castlings = us.checkers.choose(none, self.castlings(castling_rooks & ours, attacked));
        sink((king_steps(king) & !ours & !attacked) | castlings);
    }

    #[inline(always)]
    fn pawn_moves(&self, us: &Side<L>, free_on: [L; 4], targets: L, sink: &mut impl FnMut(L)) {
        let (pawns, empty) = (self.by_role(Role::PAWN), !self.occupied);
        let ranks = {
            #[inline(always)]
            |of: fn(Color) -> Bitboard| {
                us.is_black.choose(pawns.all(of(Color::Black).0), pawns.all(of(Color::White).0))
            }
        };
        let single_steps = us.ahead(pawns & free_on[FILE], 1) & empty;
        let double_steps = us.ahead(single_steps & ranks(Pawn::halfway::<V>), 1) & empty;
        let captures = {
            #[inline(always)]
            |line: usize| {
                let (takers, (files, _)) = (pawns & free_on[line], LINES[line]);
                us.is_black.choose(stepped(takers, -files, -1), stepped(takers, files, 1))
                    & self.occupied
            }
        };
        let last_ranks = pawns.all((Bitboard::rank(0) | Bitboard::rank(7)).0);
        for set in [single_steps | double_steps, captures(RISING), captures(FALLING)] {
            sink(set & targets & !last_ranks);
            for _ in V::PROMOTIONS {
                sink(set & targets & last_ranks);
            }
        }
    }

    /// Those of `rooks` that a king on the e-file may castle with, if it is not in check.
    #[inline(always)]
    fn castlings(&self, rooks: L, attacked: L) -> L {
        let closed = self.occupied | attacked;
        let kingside = rooks.all(Bitboard::file(7).0) & !(closed.shifted(1) | closed.shifted(2));
        let queenside = rooks.all(Bitboard::file(0).0)
            & !(self.occupied.shifted(-1) | closed.shifted(-2) | closed.shifted(-3));
        rooks & (kingside | queenside)
    }
}

/// The squares round each king, and its own.
#[inline(always)]
fn king_steps<L: Lanes>(kings: L) -> L {
    let row = kings | stepped(kings, -1, 0) | stepped(kings, 1, 0);
    row | row.shifted(8) | row.shifted(-8)
}
