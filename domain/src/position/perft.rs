use crate::cpu::Cpu;
use crate::{Position, Variant, with_cpu};

impl<V: Variant> Position<V> {
    /// Counts the sequences of `depth` legal moves: the usual test of a move generator.
    ///
    /// ```
    /// let start: checkmate_domain::Position = Default::default();
    /// assert_eq!(start.perft(3), 8_902);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        with_cpu!(|cpu| self.perft_with(cpu, depth))
    }

    /// As [`perft`](Self::perft), on a chosen [`Cpu`]. It uses only public methods, and counts the
    /// last ply's moves without playing them.
    pub fn perft_with(&self, cpu: impl Cpu, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => cpu.enter(
                #[inline(always)]
                || self.count_moves_with(cpu) as u64,
            ),
            _ => cpu.enter(
                #[inline(always)]
                || {
                    let mut leaves = 0;
                    self.for_each_move_with(
                        cpu,
                        #[inline(always)]
                        |m| leaves += self.play(m).perft_with(cpu, depth - 1),
                    );
                    leaves
                },
            ),
        }
    }
}
