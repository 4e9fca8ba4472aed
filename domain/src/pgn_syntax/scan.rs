//! Sixteen bytes of text, tested at once. A loop over single bytes guesses wrong where a word ends.

use std::num::NonZero;

use wide::u8x16;

/// Which of sixteen bytes pass a test. Such sets combine with `|`, `&` and `!`.
pub(super) type Marks = u8x16;

#[derive(Clone, Copy)]
pub(super) struct Sixteen(u8x16);

impl Sixteen {
    #[inline(always)]
    pub fn of(bytes: &[u8; 16]) -> Self {
        Self(u8x16::from(*bytes))
    }

    #[inline(always)]
    pub fn are(self, byte: u8) -> Marks {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub fn within(self, least: u8, most: u8) -> Marks {
        let above = self.0 - u8x16::splat(least);
        above.min(u8x16::splat(most - least)).simd_eq(above)
    }

    #[inline(always)]
    pub fn blanks(self) -> Marks {
        self.within(0, b' ')
    }

    #[inline(always)]
    pub fn letters_and_digits(self) -> Marks {
        Self(self.0 | u8x16::splat(0x20)).within(b'a', b'z') | self.within(b'0', b'9')
    }
}

/// How many bytes come before the first that is marked.
#[inline(always)]
pub(super) fn before(marks: Marks) -> usize {
    (marks.to_bitmask() | 1 << 16).trailing_zeros() as usize
}

/// A move or its number is measured sooner in a whole number than in a vector.
const ONES: u64 = u64::MAX / 0xff;

/// How many bytes come before the first blank, or sign below `0`.
#[inline(always)]
pub(super) fn word_length(bytes: &[u8; 8]) -> usize {
    let all = u64::from_le_bytes(*bytes);
    before_top_bit(all.wrapping_sub(u64::from(b'0') * ONES) & !all)
}

/// How many of the first bytes are digits.
#[inline(always)]
pub(super) fn digits(bytes: &[u8; 8]) -> usize {
    let values = u64::from_le_bytes(*bytes) ^ (u64::from(b'0') * ONES);
    before_top_bit(values.wrapping_add((0x80 - 10) * ONES) | values)
}

/// A carry spoils only the bytes after the first that has its top bit.
#[inline(always)]
fn before_top_bit(bytes: u64) -> usize {
    (bytes & (0x80 * ONES)).trailing_zeros() as usize / 8
}

/// The first place from `at` on that `stops` marks, or else the end of `text`. It is given some bytes,
/// and the byte that follows each of them.
#[inline(always)]
pub(super) fn find(text: &[u8], at: usize, stops: impl Fn(Sixteen, Sixteen) -> Marks) -> usize {
    let first_in = |window: &[u8; 17]| {
        let ([bytes @ .., _], [_, next @ ..]) = (window, window);
        NonZero::new(stops(Sixteen::of(bytes), Sixteen::of(next)).to_bitmask())
    };
    let mut rest = text.get(at..).unwrap_or_default();
    while let Some(window) = rest.first_chunk() {
        if let Some(marks) = first_in(window) {
            return text.len() - rest.len() + marks.trailing_zeros() as usize;
        }
        rest = &rest[16..];
    }
    let passed = first_in(&pad(rest)).map_or(16, |marks| marks.trailing_zeros() as usize);
    text.len() - rest.len().saturating_sub(passed)
}

#[cold]
fn pad(end: &[u8]) -> [u8; 17] {
    std::array::from_fn(|place| end.get(place).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn every_byte_is_told_in_every_place() {
        for (byte, place) in (0..=255u8).flat_map(|byte| (1..40).map(move |place| (byte, place))) {
            let mut text = [b'a'; 40];
            text[place] = byte;
            let expected = if byte.is_ascii_alphanumeric() { 40 } else { place };
            assert_eq!(find(&text, 0, |bytes, _| !bytes.letters_and_digits()), expected, "{byte}");
            let expected = if byte == b'-' { place - 1 } else { 40 };
            assert_eq!(find(&text, 0, |_, next| next.are(b'-')), expected, "{byte}");
        }
    }
}
