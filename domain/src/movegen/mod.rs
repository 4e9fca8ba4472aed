//! The one move generator, behind the detector, the referee, the solver and perft alike.
//!
//! It never tries a move to see whether the king is left in check. A piece's legal targets are its
//! attacks, less its own side's squares, within the squares that answer a check and the segment
//! that it is pinned to. Moves leave as whole sets, so counting them touches no single move, and
//! the receiver may stop at the first. Only the moves that a variant calls doubtful are tested singly.
//!
//! Everything here is inlined, so that the colour, the piece and the processor are constants.
//! The largest parts are inlined only in a build for speed, as their copies triple the time to compile.

mod doubts;
mod forced_capture;
mod king;
mod move_set;
mod pawns;
mod threats;

use std::ops::ControlFlow;

use doubts::Doubts;
pub(crate) use forced_capture::must_capture;
pub(crate) use king::{has_plain_king, king_can_step};
pub(crate) use move_set::MoveSet;
use threats::Threats;

use crate::cpu::Cpu;
use crate::pieces::{PieceSet, Storage};
use crate::variants::KingRule;
use crate::{Bitboard, Color, Position, Role, Square, Variant};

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
    if position.is_ended_by_variant() {
        return ControlFlow::Continue(());
    }
    generate_in_play(position, cpu, us, filter, must_capture(position, cpu, us), sink)
}

#[inline(always)]
fn generate_in_play<V: Variant, B>(
    position: &Position<V>,
    cpu: impl Cpu,
    us: Color,
    filter: Filter,
    captures_only: bool,
    sink: &mut impl Sink<B>,
) -> ControlFlow<B> {
    let placement = position.placement();
    let (king, occupied) = (placement.king(us), placement.occupied());
    let threats = match V::king_rule(us) {
        KingRule::Royal => Threats::to(placement, us, king),
        KingRule::Tested | KingRule::Common => Threats::NONE,
    };
    let doubts = Doubts::of(position, cpu, us);
    Generator { position, cpu, us, king, occupied, threats, doubts, filter, captures_only }
        .run(sink)
}

struct Generator<'a, V: Variant, C> {
    position: &'a Position<V>,
    cpu: C,
    us: Color,
    king: Square,
    occupied: Bitboard,
    threats: Threats,
    doubts: Doubts,
    filter: Filter,
    captures_only: bool,
}

impl<V: Variant, C: Cpu> Generator<'_, V, C> {
    #[inline(always)]
    fn run<B>(&self, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        let (mut officers, mut targets) = (self.filter.from & self.ours(), self.open_squares());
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
        self.drops(targets, sink)?;
        match V::king_rule(self.us) {
            KingRule::Royal => self.royal_king_moves(!in_check && !self.captures_only, sink),
            KingRule::Tested | KingRule::Common => self.unguarded_king_moves(sink),
        }
    }

    #[inline(always)]
    fn emit<B>(&self, set: MoveSet, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        self.doubts.sift(self.position, self.cpu, set, sink)
    }

    #[inline(always)]
    fn drops<B>(&self, allowed: Bitboard, sink: &mut impl Sink<B>) -> ControlFlow<B> {
        let Some(pockets) = self.position.pockets() else { return ControlFlow::Continue(()) };
        let empty = allowed & self.filter.from & !self.occupied;
        for role in V::Pieces::KINDS.iter().map(|kind| kind.role) {
            if pockets.count(role.of(self.us)) > 0 {
                let closed = (Bitboard::rank(0) | Bitboard::rank(7)).when(role == Role::PAWN);
                self.emit(MoveSet::Drops { role, targets: empty & !closed }, sink)?;
            }
        }
        ControlFlow::Continue(())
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
                    self.emit(MoveSet::Piece { role, from, targets }, sink)?;
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// Where a move may end, en passant and castling apart.
    #[inline(always)]
    fn open_squares(&self) -> Bitboard {
        self.filter.to & if self.captures_only { self.theirs() } else { !self.ours() }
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
