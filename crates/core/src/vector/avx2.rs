//! x86-64 with AVX2, which is chosen at run time.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::{HALF, Vector, WIDTH, Work};

/// Thirty-two bytes side by side. The type is private and only [`run`] hands it out, so its methods never run on a
/// processor without AVX2.
#[derive(Clone, Copy)]
struct Wide(__m256i);

#[inline(always)]
pub(super) fn is_available() -> bool {
    static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });
    *IS_AVAILABLE
}

/// Call this only if [`is_available`] is true.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Wide>()
}

impl Vector for Wide {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: this type is used only under `run`.
        Self(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn inverted(self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_xor_si256(self.0, Self::splat(0xFF).0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, byte: u8) -> Self {
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_cmpeq_epi8(self.0, Self::splat(byte).0) })
    }

    #[inline(always)]
    fn within(self, first: u8, last: u8) -> Self {
        // AVX2 compares only signed bytes. Adding `slide` moves the range so that it ends at 127, the greatest of them.
        // A byte is then in the range if it is greater than `below`.
        let slide = Self::splat(0x7F - last);
        let below = Self::splat((0x7F - last + first).wrapping_sub(1));
        // SAFETY: as in `splat`.
        Self(unsafe { _mm256_cmpgt_epi8(_mm256_add_epi8(self.0, slide.0), below.0) })
    }

    #[inline(always)]
    fn half_mask(bytes: &[u8; HALF], test: impl Fn(Self) -> Self) -> u32 {
        // SAFETY: as in `splat`, and both types of the cast are 32 bytes of plain integers.
        unsafe { _mm256_movemask_epi8(test(Self(transmute::<[u8; HALF], __m256i>(*bytes))).0) as u32 }
    }

    #[inline(always)]
    fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
        // Packing interleaves its two inputs eight bytes at a time, and this order undoes that.
        const IN_ORDER: i32 = 0b11_01_10_00;
        // SAFETY: as in `splat`, and each cast is between plain integers of one total size.
        unsafe {
            let [a, b, c, d] = transmute::<[u16; WIDTH], [__m256i; 4]>(*units);
            transmute([
                _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packus_epi16(a, b)),
                _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packus_epi16(c, d)),
            ])
        }
    }
}
