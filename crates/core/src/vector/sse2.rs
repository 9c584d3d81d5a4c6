//! x86-64. Every such processor has SSE2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{HALF, Vector, WIDTH};

/// Sixteen bytes side by side. In the result of a test, a byte is 0xFF if it passed and 0 if not.
#[derive(Clone, Copy)]
pub struct Lanes(__m128i);

impl Vector for Lanes {
    fn splat(byte: u8) -> Self {
        // SAFETY: this file is compiled only where SSE2 is enabled.
        Self(unsafe { _mm_set1_epi8(byte as i8) })
    }

    fn inverted(self) -> Self {
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_xor_si128(self.0, Self::splat(0xFF).0) })
    }

    fn or(self, other: Self) -> Self {
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_or_si128(self.0, other.0) })
    }

    fn equals(self, byte: u8) -> Self {
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_cmpeq_epi8(self.0, Self::splat(byte).0) })
    }

    fn within(self, first: u8, last: u8) -> Self {
        // SSE2 compares only signed bytes. Adding `slide` moves the range so that it starts at -128, the least of them.
        // A byte is then in the range if it is less than `limit`.
        let slide = Self::splat(0x80 - first);
        let limit = Self::splat(0x80u8.wrapping_add(last - first + 1));
        // SAFETY: SSE2 is enabled.
        Self(unsafe { _mm_cmplt_epi8(_mm_add_epi8(self.0, slide.0), limit.0) })
    }

    #[inline(always)]
    fn half_mask(bytes: &[u8; HALF], test: impl Fn(Self) -> Self) -> u32 {
        // SAFETY: SSE2 is enabled, and both types of the cast are 32 bytes of plain integers.
        unsafe {
            let [low, high] = transmute::<[u8; HALF], [__m128i; 2]>(*bytes);
            _mm_movemask_epi8(test(Self(low)).0) as u32 | (_mm_movemask_epi8(test(Self(high)).0) as u32) << 16
        }
    }
}

/// See [`super::portable::narrow`].
pub fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
    // SAFETY: SSE2 is enabled, and each cast is between plain integers of one total size.
    unsafe {
        let blocks = transmute::<[u16; WIDTH], [__m128i; 8]>(*units);
        let pack = |at: usize| _mm_packus_epi16(blocks[at], blocks[at + 1]);
        transmute([pack(0), pack(2), pack(4), pack(6)])
    }
}
