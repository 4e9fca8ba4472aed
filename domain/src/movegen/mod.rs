//! The one move generator, behind the detector, the referee, the solver and perft alike.
//!
//! It never tries a move to see whether the king is left in check. A piece's legal targets are its
//! attacks, less its own side's squares, within the squares that answer a check and the segment
//! that it is pinned to. Moves leave as whole sets, so counting them touches no single move, and
//! the receiver may stop at the first.
//!
//! Everything here is inlined, so that the colour, the piece and the processor are constants.

mod king;
mod move_set;
mod pawns;
mod threats;

use std::ops::ControlFlow;

pub(crate) use move_set::MoveSet;
use threats::Threats;

use crate::cpu::Cpu;
use crate::pieces::Storage;
use crate::{Bitboard, Color, Position, Square, Variant};

/// Takes the generator's moves, and may stop it.
pub(crate) trait Sink<B>: FnMut(MoveSet) -> ControlFlow<B> {}

impl<B, F: FnMut(MoveSet) -> ControlFlow<B>> Sink<B> for F {}

/// Narrows generation to moves that start and end on given squares.
#[derive(Clone, Copy)]
pub(crate) struct Filter {
    pub from: Bitboard,
    pub to: Bitboard,
}

impl Filter {
    pub const NONE: Self = Self { from: Bitboard::ALL, to: Bitboard::ALL };
}

/// Gives `sink` the legal moves that pass `filter`. `us` is the side to move.
#[inline(always)]
pub(crate) fn generate<V: Variant, B>(
    position: &Position<V>,
    cpu: impl Cpu,
    us: Color,
    filter: Filter,
    sink: &mut impl Sink<B>,
) -> ControlFlow<B> {
    if V::winner(position).is_some() {
        return ControlFlow::Continue(());
    }
    let placement = position.placement();
    let king = placement.king(us);
    let threats = Threats::to(placement, us, king);
    Generator { position, cpu, us, king, occupied: placement.occupied(), threats, filter }.run(sink)
}

struct Generator<'a, V: Variant, C> {
    position: &'a Position<V>,
    cpu: C,
    us: Color,
    king: Square,
    occupied: Bitboard,
    threats: Threats,
    filter: Filter,
}

impl<V: Variant, C: Cpu> Generator<'_, V, C> {
    /// The likeliest legal moves come first, for those who need only one: the king's in check, the
    /// pawns' otherwise.
    #[inline(always)]
    fn run<B>(&self, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        let mut targets = self.filter.to & !self.ours();
        let in_check = self.threats.checkers.any();
        if in_check {
            self.king_moves(false, sink)?;
            if self.threats.checkers.many() {
                return ControlFlow::Continue(());
            }
            targets &= self.threats.answers_to_check(self.king);
        }
        self.pawn_moves(targets, sink)?;
        self.officer_moves(targets, sink)?;
        if !in_check {
            self.king_moves(true, sink)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn officer_moves<B>(&self, allowed: Bitboard, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        V::Pieces::try_each_officer(
            #[inline(always)]
            |officer| {
                let role = officer.role;
                for from in self.position.placement().by_role(role) & self.ours() & self.filter.from
                {
                    let mut targets =
                        officer.movement.attacks(self.cpu, self.us, from, self.occupied) & allowed;
                    if self.threats.pin_segments.contains(from) {
                        std::hint::cold_path();
                        targets &= self.threats.pin_segment(self.king, from);
                    }
                    sink(MoveSet::Piece { role, from, targets })?;
                }
                ControlFlow::Continue(())
            },
        )
    }

    #[inline(always)]
    fn ours(&self) -> Bitboard {
        self.position.placement().by_color(self.us)
    }

    #[inline(always)]
    fn theirs(&self) -> Bitboard {
        self.position.placement().by_color(!self.us)
    }
}
