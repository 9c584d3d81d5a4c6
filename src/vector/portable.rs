//! Plain Rust, eight bytes to an integer: for every other processor, and for WebAssembly.

use super::WIDTH;

/// Several bytes, or an answer for each in its top bit.
#[derive(Clone, Copy)]
pub struct Lanes(u64);

impl Lanes {
    #[inline]
    pub fn splat(byte: u8) -> Self {
        Self(u64::from_le_bytes([byte; 8]))
    }

    #[inline]
    pub fn inverted(self) -> Self {
        Self(!self.0)
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// `byte` must be ASCII.
    #[inline]
    pub fn equals(self, byte: u8) -> Self {
        self.within(byte, byte)
    }

    /// The bounds are inclusive, and must be ASCII.
    #[inline]
    pub fn within(self, first: u8, last: u8) -> Self {
        // With the top bits cleared, no sum carries into the next byte.
        let low = self.0 & Self::splat(0x7F).0;
        Self((low + Self::splat(0x80 - first).0) & !(low + Self::splat(0x7F - last).0) & !self.0)
    }
}

/// The bytes for which `test` answers yes.
#[inline]
pub fn mask(bytes: &[u8; WIDTH], test: impl Fn(Lanes) -> Lanes) -> u64 {
    bytes.as_chunks().0.iter().rev().fold(0, |mask, &word| {
        let answers = test(Lanes(u64::from_le_bytes(word))).0 & Lanes::splat(0x80).0;
        // The product gathers the eight top bits into its top byte.
        mask << 8 | answers.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}

/// UTF-16 units as bytes. One over 0xFF becomes 0xFF, or with SSE2 perhaps NUL: neither passes for part of a URL.
#[inline]
pub fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
    units.map(|unit| unit.min(0xFF) as u8)
}
