//! The one move generator, behind the detector, the referee, the solver and perft alike.
//!
//! It never tries a move to see whether the king is left in check. A piece's legal targets are its
//! attacks, less its own side's squares, within the squares that answer a check and the segment
//! that it is pinned to. Moves leave as whole sets, so counting them touches no single move, and
//! the receiver may stop at the first.
//!
//! Everything here is inlined, so that the colour, the piece and the processor are constants.
//! The largest parts are inlined in release builds only, as their copies triple the time to compile.

mod king;
mod move_set;
mod pawns;
mod threats;

use std::ops::ControlFlow;

pub(crate) use king::king_can_step;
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
    #[inline(always)]
    fn run<B>(&self, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        let (mut officers, mut targets) =
            (self.filter.from & self.ours(), self.filter.to & !self.ours());
        let in_check = self.threats.checkers.any();
        if in_check {
            // Against a double check only the king can move.
            targets &= self.threats.answers_to_check(self.king).when(!self.threats.checkers.many());
            // In a mate no officer is likely to come near, and one test spares a loop for each.
            let reach = self.position.placement().officer_attacks(self.cpu, self.us, self.occupied);
            officers = officers.when((reach & targets).any());
        }
        self.pawn_moves(targets, sink)?;
        self.officer_moves(officers, targets, sink)?;
        self.king_moves(!in_check, sink)
    }

    #[inline(always)]
    fn officer_moves<B>(
        &self,
        officers: Bitboard,
        allowed: Bitboard,
        sink: &mut impl Sink<B>,
    ) -> ControlFlow<B> {
        V::Pieces::try_each_officer(
            #[inline(always)]
            |officer| {
                let role = officer.role;
                for from in self.position.placement().by_role(role) & officers {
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
