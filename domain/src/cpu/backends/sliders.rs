//! The ways to find sliding attacks.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

use crate::cpu::Cpu;
use crate::{Bitboard, Square};

/// Where one square's attacks lie in a table.
struct Slider {
    mask: u64,
    magic: u64,
    offset: u32,
    shift: u32,
}

include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

#[repr(align(64))]
struct AttackTable([u8; 8 * TABLE_LENGTH]);

impl AttackTable {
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
        static BY_MAGIC: AttackTable =
            AttackTable(*include_bytes!(concat!(env!("OUT_DIR"), "/by_magic.bin")));
        BY_MAGIC
            .attacks(slider, (occupied.0 & slider.mask).wrapping_mul(slider.magic) >> slider.shift)
    }
}

#[cfg(not(target_family = "wasm"))]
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

/// The table would be an eighth of what a browser downloads, so there the attacks are worked out.
#[cfg(target_family = "wasm")]
impl Cpu for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn orthogonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        let (rank, file) = (Bitboard::rank(square.rank()), Bitboard::file(square.file()));
        along(rank.0, square, occupied) | along(file.0, square, occupied)
    }

    #[inline]
    fn diagonal_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        let raised = |line: u64, ranks: i32| line << (8 * ranks.max(0)) >> (8 * (-ranks).max(0));
        let (rank, file) = (i32::from(square.rank()), i32::from(square.file()));
        along(raised(0x8040_2010_0804_0201, rank - file), square, occupied)
            | along(raised(0x0102_0408_1020_4080, rank + file - 7), square, occupied)
    }
}

/// The squares of `line` from the nearest piece below `square` to the nearest above it.
#[cfg(target_family = "wasm")]
#[inline(always)]
fn along(line: u64, square: Square, occupied: Bitboard) -> Bitboard {
    let own = 1 << square.index();
    let (line, others) = (line ^ own, (line ^ own) & occupied.0);
    let (below, above) = (others & (own - 1), others & !(own - 1));
    let nearest_below = 1 << (below | 1).ilog2();
    Bitboard(line & (above ^ above.wrapping_sub(nearest_below)))
}

/// Uses x86-64's POPCNT, BMI1, BMI2 and AVX2. Only [`detect`](Self::detect) makes one.
#[cfg(accelerated)]
#[derive(Clone, Copy, Debug)]
pub struct Accelerated(());

/// Never made on this architecture, or in a build for size.
#[cfg(not(accelerated))]
#[derive(Clone, Copy, Debug)]
pub enum Accelerated {}

#[cfg(not(accelerated))]
mod absent {
    use super::{Accelerated, Bitboard, Cpu, Square};

    impl Accelerated {
        /// Always `None` in this build.
        #[inline(always)]
        pub fn detect() -> Option<Self> {
            None
        }
    }

    impl Cpu for Accelerated {
        fn enter<R>(self, _: impl FnOnce() -> R) -> R {
            match self {}
        }

        fn orthogonal_attacks(self, _: Square, _: Bitboard) -> Bitboard {
            match self {}
        }

        fn diagonal_attacks(self, _: Square, _: Bitboard) -> Bitboard {
            match self {}
        }
    }
}

#[cfg(accelerated)]
mod x86 {
    use std::arch::x86_64::*;
    use std::sync::LazyLock;

    use super::{Accelerated, AttackTable, Bitboard, Cpu, DIAGONAL, ORTHOGONAL, Slider, Square};

    impl Accelerated {
        /// `Some` if this processor has the instructions, and runs them quickly.
        #[inline(always)]
        pub fn detect() -> Option<Self> {
            static SUPPORTED: LazyLock<bool> = LazyLock::new(|| {
                is_x86_feature_detected!("popcnt")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("avx2")
                    && !has_slow_pext()
            });
            SUPPORTED.then_some(Self(()))
        }

        #[inline(always)]
        fn attacks(self, slider: &Slider, occupied: Bitboard) -> Bitboard {
            static BY_PEXT: AttackTable =
                AttackTable(*include_bytes!(concat!(env!("OUT_DIR"), "/by_pext.bin")));
            // SAFETY: `self` proves that the processor has BMI2.
            BY_PEXT.attacks(slider, unsafe { _pext_u64(occupied.0, slider.mask) })
        }
    }

    /// AMD's families 15h to 18h, up to Zen 2, run PEXT in microcode. No Intel family lies there.
    fn has_slow_pext() -> bool {
        let signature = __cpuid(1).eax;
        let (family, extension) = (signature >> 8 & 0xf, signature >> 20 & 0xff);
        family == 0xf && (0x15..=0x18).contains(&(family + extension))
    }

    impl Cpu for Accelerated {
        #[inline(always)]
        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
            fn with_features<R>(work: impl FnOnce() -> R) -> R {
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

        #[inline(always)]
        fn sliding_attacks(
            self,
            orthogonal: Bitboard,
            diagonal: Bitboard,
            occupied: Bitboard,
        ) -> Bitboard {
            // SAFETY: `self` proves that the processor has AVX2.
            unsafe { flood(orthogonal, diagonal, occupied) }
        }
    }

    /// A Kogge-Stone fill: all sliders spread 1, 2 and 4 squares at once, one direction to a lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn flood(orthogonal: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> Bitboard {
        let lanes = |[a, b, c, d]: [Bitboard; 4]| {
            _mm256_setr_epi64x(a.0 as i64, b.0 as i64, c.0 as i64, d.0 as i64)
        };
        let (sliders, empty) =
            (lanes([orthogonal, orthogonal, diagonal, diagonal]), lanes([!occupied; 4]));
        let steps = |times: i64| _mm256_setr_epi64x(times, 8 * times, 7 * times, 9 * times);
        let (not_a, not_h) = (!Bitboard::file(0), !Bitboard::file(7));
        macro_rules! fill {
            ($shift:ident, $without_wrapping:expr) => {{
                let landing = lanes($without_wrapping);
                let (mut reached, mut open) = (sliders, _mm256_and_si256(empty, landing));
                for times in [1, 2, 4] {
                    reached = _mm256_or_si256(
                        reached,
                        _mm256_and_si256(open, $shift(reached, steps(times))),
                    );
                    open = _mm256_and_si256(open, $shift(open, steps(times)));
                }
                _mm256_and_si256(landing, $shift(reached, steps(1)))
            }};
        }
        let upwards = fill!(_mm256_sllv_epi64, [not_a, Bitboard::ALL, not_h, not_a]);
        let downwards = fill!(_mm256_srlv_epi64, [not_h, Bitboard::ALL, not_a, not_h]);
        let four = _mm256_or_si256(upwards, downwards);
        let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
        Bitboard((_mm_cvtsi128_si64(two) | _mm_extract_epi64(two, 1)) as u64)
    }
}
