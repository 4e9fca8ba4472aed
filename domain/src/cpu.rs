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
//!
//! This is the only module with `unsafe` code.
#![allow(unsafe_code)]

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
    pub trait Sealed {}
    impl Sealed for super::Portable {}
    impl Sealed for super::Accelerated {}
}

/// Where one square's attacks lie in a table.
struct Slider {
    mask: u64,
    magic: u64,
    offset: u32,
    shift: u32,
}

include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

#[repr(align(64))]
struct Table([u8; 8 * TABLE_LENGTH]);

impl Table {
    /// `hash` has at most as many bits as `slider.mask`.
    #[inline(always)]
    fn attacks(&self, slider: &Slider, hash: u64) -> Bitboard {
        let index = slider.offset as usize + hash as usize;
        debug_assert!(index < TABLE_LENGTH);
        // SAFETY: the build script gives each slider one entry for every value of that many bits.
        Bitboard(u64::from_le_bytes(*unsafe { self.0.as_chunks().0.get_unchecked(index) }))
    }
}

/// Runs on every processor, with magic multiplication.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    #[inline(always)]
    fn attacks(slider: &Slider, occupied: Bitboard) -> Bitboard {
        static BY_MAGIC: Table = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/by_magic.bin")));
        BY_MAGIC
            .attacks(slider, (occupied.0 & slider.mask).wrapping_mul(slider.magic) >> slider.shift)
    }
}

impl Cpu for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn orthogonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        Self::attacks(&ORTHOGONAL[square.index()], occupied)
    }

    #[inline(always)]
    fn diagonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        Self::attacks(&DIAGONAL[square.index()], occupied)
    }
}

/// Uses POPCNT, BMI1, BMI2 and AVX2. Only [`detect`](Self::detect) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Accelerated(());

impl Accelerated {
    /// `Some` if this processor has the instructions.
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        {
            static SUPPORTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
                is_x86_feature_detected!("popcnt")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("avx2")
            });
            SUPPORTED.then_some(Self(()))
        }
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    #[inline(always)]
    fn attacks(self, slider: &Slider, occupied: Bitboard) -> Bitboard {
        static BY_PEXT: Table = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/by_pext.bin")));
        // SAFETY: `self` proves that the processor has BMI2.
        BY_PEXT.attacks(slider, unsafe { std::arch::x86_64::_pext_u64(occupied.0, slider.mask) })
    }
}

impl Cpu for Accelerated {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "popcnt,bmi1,bmi2,avx2"))]
        unsafe fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn orthogonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.attacks(&ORTHOGONAL[square.index()], occupied)
    }

    #[inline(always)]
    fn diagonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.attacks(&DIAGONAL[square.index()], occupied)
    }
}
