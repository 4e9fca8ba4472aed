//! Eight bytes of text, tested at once. A loop over bytes guesses wrong where each word ends.

const ONES: u64 = u64::MAX / 0xff;
const MARKS: u64 = 0x80 * ONES;

#[derive(Clone, Copy)]
pub(super) struct EightBytes(u64);

impl EightBytes {
    #[inline(always)]
    pub fn at(text: &[u8], at: usize) -> Option<Self> {
        Some(Self(u64::from_le_bytes(*text.get(at..)?.first_chunk()?)))
    }

    /// How many of the first are letters, digits, `+`, `#` or `-`.
    #[inline(always)]
    pub fn plain_length(self) -> usize {
        let (lower, signs) = (Self(self.0 | (0x20 * ONES)), Self(self.0 | (0x08 * ONES)));
        let plain = lower.within(b'a', b'z') | self.within(b'0', b'9') | signs.within(b'+', b'+');
        first(!(plain | self.within(b'-', b'-')))
    }

    /// How many stand before a quote, a backslash or a control character.
    #[inline(always)]
    pub fn unquoted_length(self) -> usize {
        first(self.within(b'"', b'"') | self.within(b'\\', b'\\') | self.within(0, 0x1f))
    }

    /// The top bit of each byte says whether it is in the range, which is ASCII.
    #[inline(always)]
    fn within(self, least: u8, most: u8) -> u64 {
        let reaches = |bound: u8| (self.0 & !MARKS) + u64::from(0x80 - bound) * ONES;
        reaches(least) & !reaches(most + 1) & !self.0
    }
}

#[inline(always)]
fn first(marked: u64) -> usize {
    (marked & MARKS).trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::EightBytes;

    #[test]
    fn every_byte_is_told_in_every_place() {
        for (byte, place) in (0..=255u8).flat_map(|byte| (0..8).map(move |place| (byte, place))) {
            let mut text = *b"Nbxd7+#a";
            text[place] = byte;
            let eight = EightBytes::at(&text, 0).unwrap();
            let is_plain = byte.is_ascii_alphanumeric() || b"+#-".contains(&byte);
            assert_eq!(eight.plain_length(), if is_plain { 8 } else { place }, "{byte}");
            let is_special = byte < b' ' || b"\"\\".contains(&byte);
            assert_eq!(eight.unquoted_length(), if is_special { place } else { 8 }, "{byte}");
        }
    }
}
