//! One bitboard of each of several boards, in one vector register.

use std::ops::{Add, BitAnd, BitOr, Not};

/// The most boards that a vector holds.
pub(crate) const MOST_LANES: usize = 8;

/// Each operation acts on every lane, and none crosses from one to another.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + Add<Output = Self>
{
    /// How many lanes there are.
    const WIDTH: usize;

    /// As [`Cpu::enter`](super::Cpu::enter).
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Other lanes of this kind, which hold the first of `words`.
    fn with(self, words: [u64; MOST_LANES]) -> Self;

    fn words(self) -> [u64; MOST_LANES];

    /// As `Bitboard::shifted`.
    fn shifted(self, step: i8) -> Self;

    /// `if_any` in the lanes that hold a square, and `if_empty` in the others.
    fn choose(self, if_any: Self, if_empty: Self) -> Self;

    /// How many squares each lane holds.
    fn len(self) -> Self;

    /// Other lanes of this kind, which each hold `word`.
    #[inline(always)]
    fn all(self, word: u64) -> Self {
        self.with([word; MOST_LANES])
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & (self + self.all(!0))
    }
}

/// Evaluates an expression on the widest [`Lanes`] of this machine, or gives `None` if it has none.
macro_rules! with_lanes {
    (|$lanes:ident| $work:expr) => {{
        #[cfg(accelerated)]
        let done = match $crate::cpu::Avx512::detect() {
            Some($lanes) => Some($work),
            None => $crate::cpu::Avx2::detect().map(|$lanes| $work),
        };
        #[cfg(not(accelerated))]
        let done = None.map(|$lanes: $crate::cpu::lanes::Words| $work);
        done
    }};
}

pub(crate) use with_lanes;

#[cfg(any(test, not(accelerated)))]
pub(crate) use words::Words;

#[cfg(any(test, not(accelerated)))]
mod words {
    use std::array;

    use super::{Add, BitAnd, BitOr, Lanes, MOST_LANES, Not};
    use crate::Bitboard;

    /// Eight lanes in plain words. They are slower than one board at a time, but let any machine
    /// test the logic of the widest vectors.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Words([u64; MOST_LANES]);

    impl Lanes for Words {
        const WIDTH: usize = MOST_LANES;

        fn enter<R>(self, work: impl FnOnce() -> R) -> R {
            work()
        }

        fn with(self, words: [u64; MOST_LANES]) -> Self {
            Self(words)
        }

        fn words(self) -> [u64; MOST_LANES] {
            self.0
        }

        fn shifted(self, step: i8) -> Self {
            Self(self.0.map(|word| Bitboard(word).shifted(step).0))
        }

        fn choose(self, if_any: Self, if_empty: Self) -> Self {
            Self(array::from_fn(|lane| if self.0[lane] == 0 { if_empty } else { if_any }.0[lane]))
        }

        fn len(self) -> Self {
            Self(self.0.map(|word| word.count_ones().into()))
        }
    }

    impl Not for Words {
        type Output = Self;

        fn not(self) -> Self {
            Self(self.0.map(u64::not))
        }
    }

    macro_rules! operators {
        ($($operator:ident $method:ident $on_words:ident),*) => {$(
            impl $operator for Words {
                type Output = Self;

                fn $method(self, other: Self) -> Self {
                    Self(array::from_fn(|lane| self.0[lane].$on_words(other.0[lane])))
                }
            }
        )*};
    }

    operators!(BitAnd bitand bitand, BitOr bitor bitor, Add add wrapping_add);
}
