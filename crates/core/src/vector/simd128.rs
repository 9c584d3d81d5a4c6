//! WebAssembly with SIMD. `__test__/full/once/engines.test.js` checks that it agrees with the other engines.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{HALF, Vector, WIDTH};

/// Sixteen bytes side by side. In the result of a test, a byte is 0xFF if it passed and 0 if not.
#[derive(Clone, Copy)]
pub struct Lanes(v128);

impl Vector for Lanes {
    fn splat(byte: u8) -> Self {
        Self(u8x16_splat(byte))
    }

    fn inverted(self) -> Self {
        Self(v128_not(self.0))
    }

    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    fn equals(self, byte: u8) -> Self {
        Self(u8x16_eq(self.0, u8x16_splat(byte)))
    }

    fn within(self, first: u8, last: u8) -> Self {
        Self(u8x16_le(u8x16_sub(self.0, u8x16_splat(first)), u8x16_splat(last - first)))
    }

    #[inline(always)]
    fn half_mask(bytes: &[u8; HALF], test: impl Fn(Self) -> Self) -> u32 {
        // SAFETY: both types are 32 bytes of plain integers.
        let [low, high] = unsafe { transmute::<[u8; HALF], [v128; 2]>(*bytes) };
        u32::from(u8x16_bitmask(test(Self(low)).0)) | u32::from(u8x16_bitmask(test(Self(high)).0)) << 16
    }
}

/// See [`super::portable::narrow`].
pub fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
    // SAFETY: each cast is between plain integers of one total size.
    unsafe {
        let blocks = transmute::<[u16; WIDTH], [v128; 8]>(*units);
        let capped = |at: usize| u16x8_min(blocks[at], u16x8_splat(0xFF));
        let pack = |at: usize| u8x16_narrow_i16x8(capped(at), capped(at + 1));
        transmute([pack(0), pack(2), pack(4), pack(6)])
    }
}
