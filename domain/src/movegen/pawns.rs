use std::ops::ControlFlow;

use super::{Generator, MoveSet, Sink};
use crate::board::geometry::lines;
use crate::board::moves::Special;
use crate::cpu::Cpu;
use crate::pieces::{Pawn, PieceType};
use crate::variants::KingRule;
use crate::{Bitboard, Move, Role, Square, Variant};

impl<V: Variant, C: Cpu> Generator<'_, V, C> {
    #[inline(always)]
    pub(super) fn pawn_moves<B>(
        &self,
        allowed: Bitboard,
        sink: &mut impl Sink<B>,
    ) -> ControlFlow<B> {
        let us = self.us;
        let pawns = self.position.placement().by_role(Role::PAWN) & self.ours() & self.filter.from;

        // A pawn moves one way along one line, so if pinned it may go just where that line meets the king.
        let (mut advancing, mut to_queenside, mut to_kingside) = (pawns, pawns, pawns);
        if (pawns & self.threats.pin_segments).any() {
            let (free, lines) = (!self.threats.pin_segments, lines(self.king));
            advancing &= free | lines.file;
            to_queenside &= free | us.choose(lines.falling, lines.rising);
            to_kingside &= free | us.choose(lines.rising, lines.falling);
        }

        let step = Pawn::step(us);
        let single_steps = Pawn::single_steps(us, advancing, !self.occupied);
        let double_steps = Pawn::double_steps::<V>(us, single_steps, !self.occupied) & allowed;
        let mut ahead = single_steps & allowed;
        let mut queenside = Pawn::queenside_attacks(us, to_queenside) & self.theirs() & allowed;
        let mut kingside = Pawn::kingside_attacks(us, to_kingside) & self.theirs() & allowed;

        let last_rank = Bitboard::rank(us.rank(7));
        if ((ahead | queenside | kingside) & last_rank).any() {
            for (step, targets) in [(step, ahead), (step - 1, queenside), (step + 1, kingside)] {
                self.emit(MoveSet::Promotions { step, targets: targets & last_rank }, sink)?;
            }
            ahead &= !last_rank;
            queenside &= !last_rank;
            kingside &= !last_rank;
        }
        self.emit(MoveSet::Pawns { step, targets: ahead }, sink)?;
        self.emit(MoveSet::Pawns { step: 2 * step, targets: double_steps }, sink)?;
        self.emit(MoveSet::Pawns { step: step - 1, targets: queenside }, sink)?;
        self.emit(MoveSet::Pawns { step: step + 1, targets: kingside }, sink)?;

        match (self.position.passed_square(us) & self.filter.to).first() {
            Some(passed) => self.en_passant(pawns, passed, sink),
            None => ControlFlow::Continue(()),
        }
    }

    /// Two pawns leave their squares at once, which no pin describes: in `8/8/8/KPp4r/8/8/8/7k w - c6`
    /// neither is pinned, yet the capture bares the king. So the board after it is tested.
    #[inline(always)]
    fn en_passant<B>(
        &self,
        pawns: Bitboard,
        to: Square,
        sink: &mut impl Sink<B>,
    ) -> ControlFlow<B> {
        for from in Pawn::MOVEMENT.leaps_onto(self.us, to) & pawns {
            std::hint::cold_path();
            let taken = Bitboard::of(to.before_step(Pawn::step(self.us)));
            let occupied = self.occupied ^ from ^ to ^ taken;
            let checkers =
                self.position.placement().attackers_with(self.cpu, self.king, !self.us, occupied);
            if V::king_rule(self.us) != KingRule::Royal || (checkers & !taken).is_empty() {
                let (role, special) = (Role::PAWN, Special::EnPassant);
                let m = Move { role, from, to, captured: Some(role), promotion: None, special };
                self.emit(MoveSet::One(m), sink)?;
            }
        }
        ControlFlow::Continue(())
    }
}
