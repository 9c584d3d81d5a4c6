//! Little-endian aarch64.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{HALF, Vector, WIDTH};

/// Sixteen bytes side by side. In the result of a test, a byte is 0xFF if it passed and 0 if not.
#[derive(Clone, Copy)]
pub struct Lanes(uint8x16_t);

impl Vector for Lanes {
    fn splat(byte: u8) -> Self {
        // SAFETY: this file is compiled only where NEON is enabled.
        Self(unsafe { vdupq_n_u8(byte) })
    }

    fn inverted(self) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vmvnq_u8(self.0) })
    }

    fn or(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vorrq_u8(self.0, other.0) })
    }

    fn equals(self, byte: u8) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vceqq_u8(self.0, Self::splat(byte).0) })
    }

    fn within(self, first: u8, last: u8) -> Self {
        // SAFETY: NEON is enabled.
        Self(unsafe { vcleq_u8(vsubq_u8(self.0, Self::splat(first).0), Self::splat(last - first).0) })
    }

    #[inline(always)]
    fn half_mask(bytes: &[u8; HALF], test: impl Fn(Self) -> Self) -> u32 {
        // SAFETY: NEON is enabled, and both types of the cast are 32 bytes of plain integers.
        unsafe {
            let [low, high] = transmute::<[u8; HALF], [uint8x16_t; 2]>(*bytes);
            let pairs = vpaddq_u8(test(Self(low)).bits(), test(Self(high)).bits());
            let quads = vpaddq_u8(pairs, pairs);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(quads, quads)))
        }
    }

    #[inline(always)]
    fn mask(bytes: &[u8; WIDTH], test: impl Fn(Self) -> Self + Copy) -> u64 {
        // SAFETY: NEON is enabled, and both types of the cast are 64 bytes of plain integers.
        unsafe {
            let blocks = transmute::<[u8; WIDTH], [uint8x16_t; 4]>(*bytes);
            let bits = |at: usize| test(Self(blocks[at])).bits();
            let quads = vpaddq_u8(vpaddq_u8(bits(0), bits(1)), vpaddq_u8(bits(2), bits(3)));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(quads, quads)))
        }
    }
}

impl Lanes {
    /// NEON has no movemask. This gives each of eight lanes its own bit, so adding neighbours three times makes a mask.
    #[inline(always)]
    fn bits(self) -> uint8x16_t {
        // SAFETY: NEON is enabled.
        unsafe { vandq_u8(self.0, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201))) }
    }
}

/// See [`super::portable::narrow`].
pub fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
    // SAFETY: NEON is enabled, and each cast is between plain integers of one total size.
    unsafe {
        let blocks = transmute::<[u16; WIDTH], [uint16x8_t; 8]>(*units);
        let pack = |at: usize| vqmovn_high_u16(vqmovn_u16(blocks[at]), blocks[at + 1]);
        transmute([pack(0), pack(2), pack(4), pack(6)])
    }
}
