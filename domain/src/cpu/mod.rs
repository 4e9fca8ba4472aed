//! Chooses the fastest instructions that the running processor has.
//!
//! A default x86-64 build may not even use POPCNT. So the rules are generic over a [`Cpu`] and
//! compiled twice, and each public call picks a copy at run time. Most code never sees this. A hot
//! loop of your own can pick once with [`with_cpu!`](crate::with_cpu), and call the `_with` methods:
//!
//! ```
//! use checkmate_domain::{Position, with_cpu};
//!
//! let start: Position = Position::default();
//! let mut replies = 0;
//! with_cpu!(|cpu| start.for_each_move_with(cpu, |m| replies += start.play(m).count_moves_with(cpu)));
//! assert_eq!(replies, 400);
//! ```

mod backends;
pub(crate) mod lanes;

pub use backends::{Accelerated, Portable};
#[cfg(accelerated)]
pub(crate) use backends::{Avx2, Avx512};

use crate::{Bitboard, Square};

/// A way to look up sliding attacks, and proof that the processor can run it.
pub trait Cpu: Copy + Send + Sync + sealed::Sealed {
    /// Runs `work` with this processor's instructions enabled. Only code inlined into `work` gains
    /// from them, so a recursive function calls this at each level.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The squares that a rook on `square` attacks.
    fn orthogonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The squares that a bishop on `square` attacks.
    fn diagonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// Every square that any of these sliders attacks.
    #[inline(always)]
    fn sliding_attacks(
        self,
        orthogonal: Bitboard,
        diagonal: Bitboard,
        occupied: Bitboard,
    ) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for square in orthogonal {
            attacked |= self.orthogonal_attacks(square, occupied);
        }
        for square in diagonal {
            attacked |= self.diagonal_attacks(square, occupied);
        }
        attacked
    }
}

/// Evaluates an expression with the best [`Cpu`](crate::cpu::Cpu) of this machine. See [`cpu`](crate::cpu).
#[macro_export]
macro_rules! with_cpu {
    (|$cpu:ident| $work:expr) => {
        match $crate::cpu::Accelerated::detect() {
            Some($cpu) => $crate::cpu::Cpu::enter(
                $cpu,
                #[inline(always)]
                || $work,
            ),
            None => {
                let $cpu = $crate::cpu::Portable;
                $crate::cpu::Cpu::enter(
                    $cpu,
                    #[inline(always)]
                    || $work,
                )
            }
        }
    };
}

mod sealed {
    pub trait Sealed {
        /// Whether work that has chosen it may go on in vectors.
        const HAS_VECTORS: bool;
    }

    impl Sealed for super::Portable {
        const HAS_VECTORS: bool = false;
    }

    impl Sealed for super::Accelerated {
        const HAS_VECTORS: bool = true;
    }
}
