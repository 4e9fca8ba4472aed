//! [`Lanes`] on x86-64. Every value descends from `detect`, and so proves that its instructions exist.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, Not};
use std::sync::LazyLock;

use crate::cpu::lanes::{Lanes, MOST_LANES};

macro_rules! lanes {
    (
        $name:ident($vector:ty; $width:literal) needs $($feature:tt),*;
        $and:ident $or:ident $add:ident $xor:ident $left:ident $right:ident
        choose |$test:ident, $any:ident, $empty:ident| $choose:expr;
        len |$sets:ident| $len:expr;
    ) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name($vector);

        impl $name {
            /// Empty lanes, if this processor has the instructions.
            #[inline(always)]
            pub fn detect() -> Option<Self> {
                static SUPPORTED: LazyLock<bool> =
                    LazyLock::new(|| $(is_x86_feature_detected!($feature))&&*);
                // SAFETY: the sizes agree, and any bits make a vector.
                SUPPORTED.then(|| Self(unsafe { transmute::<[u64; $width], $vector>([0; $width]) }))
            }
        }

        impl Lanes for $name {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` proves that the processor has these features.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn with(self, words: [u64; MOST_LANES]) -> Self {
                // SAFETY: a vector is no longer than the words, and any bits make one.
                Self(unsafe { words.as_ptr().cast::<$vector>().read_unaligned() })
            }

            #[inline(always)]
            fn words(self) -> [u64; MOST_LANES] {
                let mut words = [0; MOST_LANES];
                // SAFETY: a vector is no longer than the words.
                unsafe { words.as_mut_ptr().cast::<$vector>().write_unaligned(self.0) };
                words
            }

            #[inline(always)]
            fn shifted(self, step: i8) -> Self {
                let (sets, by) = (self.0, self.all(step.unsigned_abs().into()).0);
                // SAFETY: `self` proves that the processor has them.
                Self(unsafe { if step > 0 { $left(sets, by) } else { $right(sets, by) } })
            }

            #[inline(always)]
            fn choose(self, if_any: Self, if_empty: Self) -> Self {
                let ($test, $any, $empty) = (self.0, if_any.0, if_empty.0);
                // SAFETY: `self` proves that the processor has them.
                Self(unsafe { $choose })
            }

            #[inline(always)]
            fn len(self) -> Self {
                let $sets = self.0;
                // SAFETY: `self` proves that the processor has them.
                Self(unsafe { $len })
            }
        }

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                // SAFETY: `self` proves that the processor has it.
                Self(unsafe { $xor(self.0, self.all(!0).0) })
            }
        }

        lanes!(@operators $name: BitAnd bitand $and, BitOr bitor $or, Add add $add);
    };
    (@operators $name:ident: $($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves that the processor has it.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    )*};
}

lanes! {
    Avx512(__m512i; 8) needs "avx512f", "avx512dq", "avx512vl", "avx512vpopcntdq", "popcnt", "bmi1", "bmi2";
    _mm512_and_si512 _mm512_or_si512 _mm512_add_epi64 _mm512_xor_si512 _mm512_sllv_epi64 _mm512_srlv_epi64
    choose |test, any, empty| _mm512_mask_blend_epi64(_mm512_test_epi64_mask(test, test), empty, any);
    len |sets| _mm512_popcnt_epi64(sets);
}

lanes! {
    Avx2(__m256i; 4) needs "avx2", "popcnt", "bmi1", "bmi2";
    _mm256_and_si256 _mm256_or_si256 _mm256_add_epi64 _mm256_xor_si256 _mm256_sllv_epi64 _mm256_srlv_epi64
    choose |test, any, empty| _mm256_blendv_epi8(any, empty, _mm256_cmpeq_epi64(test, _mm256_setzero_si256()));
    len |sets| {
        // AVX2 counts no bits, so each half byte is looked up in a register.
        let (first, last) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
        let (counts, half) = (_mm256_setr_epi64x(first, last, first, last), _mm256_set1_epi8(15));
        let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(sets, half));
        let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi64::<4>(sets), half));
        _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
    };
}
