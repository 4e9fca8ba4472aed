//! Listing, visiting and counting moves: each is a sink of the one generator.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::cpu::Cpu;
use crate::movegen::{Filter, MoveSet, Sink, generate, has_plain_king, king_can_step};
use crate::{Bitboard, Color, Move, Position, Role, Square, Variant, with_cpu};

impl<V: Variant> Position<V> {
    /// Every legal move, in no promised order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        with_cpu!(|cpu| self.for_each_move_with(cpu, |m| moves.push(m)));
        moves
    }

    /// The legal moves of the piece on `square`.
    pub fn legal_moves_from(&self, square: Square) -> Vec<Move> {
        self.filtered_moves(Filter { from: self.placement.occupied() & square, ..Filter::NONE })
    }

    /// Whether `candidate`, which may come from another position, is legal in this one.
    pub fn is_legal(&self, candidate: Move) -> bool {
        self.find_move(candidate.from, candidate.to, candidate.arriving()) == Some(candidate)
    }

    /// The legal move with these squares, as UCI gives them, that promotes to `arriving` or drops it.
    pub fn find_move(&self, from: Square, to: Square, arriving: Option<Role>) -> Option<Move> {
        let same = |m: Move| if m.arriving() == arriving { Break(m) } else { Continue(()) };
        with_cpu!(|cpu| self.try_for_each_move_between(cpu, from.into(), to.into(), same))
            .break_value()
    }

    /// How many legal moves there are.
    pub fn count_moves(&self) -> usize {
        with_cpu!(|cpu| self.count_moves_with(cpu))
    }

    /// Whether there is a legal move. It stops at the first.
    pub fn has_legal_move(&self) -> bool {
        with_cpu!(|cpu| self.has_legal_move_with(cpu))
    }

    /// As [`count_moves`](Self::count_moves), inside a loop that has chosen its [`Cpu`].
    #[inline(always)]
    pub fn count_moves_with(&self, cpu: impl Cpu) -> usize {
        let mut count = 0;
        let sink = {
            #[inline(always)]
            |set: MoveSet| {
                count += set.len::<V>();
                Continue(())
            }
        };
        // Counting is nearly all of a perft, so even a compact variant has a copy for it.
        let _: ControlFlow<()> = if cfg!(for_size) {
            self.generate(cpu, Filter::NONE, sink)
        } else {
            self.generate_in_line(cpu, Filter::NONE, sink)
        };
        count
    }

    /// As [`has_legal_move`](Self::has_legal_move), inside a loop that has chosen its [`Cpu`].
    #[inline(always)]
    pub fn has_legal_move_with(&self, cpu: impl Cpu) -> bool {
        let is_plain = has_plain_king(self, cpu);
        // A king with no step can castle only in Chess960.
        let spent =
            self.placement.by_role(Role::KING).when(is_plain && !self.has_chess960_castling());
        (is_plain && king_can_step(self, cpu))
            || self
                .generate(
                    cpu,
                    Filter { from: !spent, ..Filter::NONE },
                    #[inline(always)]
                    |set: MoveSet| if set.len::<V>() > 0 { Break(()) } else { Continue(()) },
                )
                .is_break()
    }

    /// Calls `visit` with each legal move, without allocating.
    #[inline(always)]
    pub fn for_each_move_with(&self, cpu: impl Cpu, mut visit: impl FnMut(Move)) {
        let _ = self.try_for_each_move_between::<()>(
            cpu,
            Bitboard::ALL,
            Bitboard::ALL,
            #[inline(always)]
            |m| {
                visit(m);
                Continue(())
            },
        );
    }

    /// Calls `visit` with each legal move from one of `from` to one of `to`, until it breaks.
    /// A drop starts where it lands.
    #[inline(always)]
    pub fn try_for_each_move_between<B>(
        &self,
        cpu: impl Cpu,
        from: Bitboard,
        to: Bitboard,
        mut visit: impl FnMut(Move) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.generate(
            cpu,
            Filter { from, to },
            #[inline(always)]
            |set: MoveSet| set.try_for_each(self, &mut visit),
        )
    }

    pub(crate) fn filtered_moves(&self, filter: Filter) -> Vec<Move> {
        let mut moves = Vec::new();
        let _ = with_cpu!(|cpu| self.try_for_each_move_between::<()>(
            cpu,
            filter.from,
            filter.to,
            |m| {
                moves.push(m);
                Continue(())
            }
        ));
        moves
    }

    #[inline(always)]
    fn generate<B>(&self, cpu: impl Cpu, filter: Filter, mut sink: impl Sink<B>) -> ControlFlow<B> {
        if const { V::COMPACT || cfg!(for_size) } {
            let mut flow = Continue(());
            self.generate_shared(cpu, filter, &mut |set| {
                flow = cpu.enter(
                    #[inline(always)]
                    || sink(set),
                );
                flow.is_continue()
            });
            flow
        } else {
            self.generate_in_line(cpu, filter, sink)
        }
    }

    /// The one copy of a [compact](Variant::COMPACT) variant. `goes_on` takes no empty set.
    #[inline(never)]
    fn generate_shared(
        &self,
        cpu: impl Cpu,
        filter: Filter,
        goes_on: &mut dyn FnMut(MoveSet) -> bool,
    ) {
        let _ = cpu.enter(
            #[inline(always)]
            || {
                self.generate_in_line(
                    cpu,
                    filter,
                    #[inline(always)]
                    |set: MoveSet| {
                        if set.len::<V>() == 0 || goes_on(set) { Continue(()) } else { Break(()) }
                    },
                )
            },
        );
    }

    /// A build for speed compiles the generator once for each colour.
    #[inline(always)]
    fn generate_in_line<B>(
        &self,
        cpu: impl Cpu,
        filter: Filter,
        mut sink: impl Sink<B>,
    ) -> ControlFlow<B> {
        if const { !cfg!(for_speed) || V::COMPACT } {
            generate(self, cpu, self.turn, filter, &mut sink)
        } else {
            match self.turn {
                Color::White => generate(self, cpu, Color::White, filter, &mut sink),
                Color::Black => generate(self, cpu, Color::Black, filter, &mut sink),
            }
        }
    }
}
