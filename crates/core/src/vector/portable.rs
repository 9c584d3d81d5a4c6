//! The fallback in plain Rust, with eight bytes to a `u64`. The embedded WebAssembly uses it, and so do processors
//! without SSE2 or NEON.

use super::{HALF, Vector, WIDTH};

/// Several bytes side by side. In the result of a test, each byte's top bit says whether it passed.
#[derive(Clone, Copy)]
pub struct Lanes(u64);

impl Vector for Lanes {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u64::from_le_bytes([byte; 8]))
    }

    #[inline(always)]
    fn inverted(self) -> Self {
        Self(!self.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn equals(self, byte: u8) -> Self {
        self.within(byte, byte)
    }

    #[inline(always)]
    fn within(self, first: u8, last: u8) -> Self {
        // With the top bits cleared, no sum carries into the next byte.
        let low = self.0 & Self::splat(0x7F).0;
        // Each sum sets a byte's top bit if the byte has reached that bound.
        let is_at_least_first = low + Self::splat(0x80 - first).0;
        let is_past_last = low + Self::splat(0x7F - last).0;
        let is_ascii = !self.0;
        Self(is_at_least_first & !is_past_last & is_ascii)
    }

    #[inline(always)]
    fn half_mask(bytes: &[u8; HALF], test: impl Fn(Self) -> Self) -> u32 {
        let words = bytes.as_chunks().0;
        let bits = |at: usize| {
            let answers = test(Self(u64::from_le_bytes(words[at]))).0 & Self::splat(0x80).0;
            // The product gathers the eight top bits into its top byte.
            ((answers.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * at)
        };
        bits(0) | bits(1) | bits(2) | bits(3)
    }
}

/// Narrows UTF-16 units to bytes. A unit over 0xFF becomes 0xFF (with SSE2, NUL from 0x8000 up), so it is never
/// mistaken for URL syntax, as U+012F would be for `/` if its high byte were dropped.
pub fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
    units.map(|unit| unit.min(0xFF) as u8)
}
