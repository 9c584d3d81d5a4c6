//! Little-endian aarch64.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::WIDTH;

/// Sixteen bytes side by side. In the result of a test, a byte is 0xFF if it passed and 0 if not.
#[derive(Clone, Copy)]
pub struct Lanes(uint8x16_t);

impl Lanes {
    /// `byte` in every lane.
    #[inline]
    pub fn splat(byte: u8) -> Self {
        // SAFETY: this file is compiled only where NEON is enabled.
        Self(unsafe { vdupq_n_u8(byte) })
    }

    /// Flips every bit, which negates a test.
    #[inline]
    pub fn inverted(self) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vmvnq_u8(self.0) })
    }

    /// Bitwise or, which passes what either test passes.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vorrq_u8(self.0, other.0) })
    }

    /// Tests for `byte`.
    #[inline]
    pub fn equals(self, byte: u8) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vceqq_u8(self.0, Self::splat(byte).0) })
    }

    /// Tests for the range `first..=last`, which must be ASCII.
    #[inline]
    pub fn within(self, first: u8, last: u8) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vcleq_u8(vsubq_u8(self.0, Self::splat(first).0), Self::splat(last - first).0) })
    }
}

/// The mask of the bytes that pass `test`.
#[inline]
pub fn mask(bytes: &[u8; WIDTH], test: impl Fn(Lanes) -> Lanes) -> u64 {
    // SAFETY: NEON is enabled, and both types of the cast are 64 bytes of plain integers.
    unsafe {
        let blocks = transmute::<[u8; WIDTH], [uint8x16_t; 4]>(*bytes);
        // NEON has no movemask: give each of eight lanes its own bit, then add neighbours three times.
        let bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let answers = |at: usize| vandq_u8(test(Lanes(blocks[at])).0, bits);
        let quads = vpaddq_u8(vpaddq_u8(answers(0), answers(1)), vpaddq_u8(answers(2), answers(3)));
        vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(quads, quads)))
    }
}

/// See [`super::portable::narrow`].
#[inline]
pub fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
    // SAFETY: NEON is enabled, and each cast is between plain integers of one total size.
    unsafe {
        let blocks = transmute::<[u16; WIDTH], [uint16x8_t; 8]>(*units);
        let pack = |at: usize| vqmovn_high_u16(vqmovn_u16(blocks[at]), blocks[at + 1]);
        transmute([pack(0), pack(2), pack(4), pack(6)])
    }
}
