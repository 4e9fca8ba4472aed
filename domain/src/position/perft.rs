use crate::batch::visit_mobility;
use crate::cpu::Cpu;
use crate::{Position, Variant, with_cpu};

/// Enough to fill the vectors, and few enough for the nearest cache.
const BATCH: usize = 128;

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

    /// As [`perft`](Self::perft), on a chosen [`Cpu`]. The last ply's moves are counted in
    /// [batches](crate::batch), and not played.
    pub fn perft_with(&self, cpu: impl Cpu, depth: u32) -> u64 {
        let mut waiting = Vec::with_capacity(2 * BATCH);
        match depth {
            0 => 1,
            1 => self.count_moves() as u64,
            _ => self.descend(cpu, depth - 1, &mut waiting) + count_all(cpu, &mut waiting),
        }
    }

    /// Adds the positions `plies` on to `waiting`, and returns the moves of any that it took out.
    fn descend<C: Cpu>(&self, cpu: C, plies: u32, waiting: &mut Vec<Self>) -> u64 {
        let first = waiting.len();
        cpu.enter(
            #[inline(always)]
            || {
                self.for_each_move_with(
                    cpu,
                    #[inline(always)]
                    |m| waiting.push(self.play(m)),
                )
            },
        );
        if plies == 1 {
            return if waiting.len() < BATCH { 0 } else { count_all(cpu, waiting) };
        }
        let next = waiting.split_off(first);
        next.iter().map(|position| position.descend(cpu, plies - 1, waiting)).sum()
    }
}

fn count_all<V: Variant>(cpu: impl Cpu, waiting: &mut Vec<Position<V>>) -> u64 {
    let mut moves = 0;
    cpu.enter(
        #[inline(always)]
        || visit_mobility(cpu, waiting, |_, it| moves += it.moves as u64),
    );
    waiting.clear();
    moves
}
