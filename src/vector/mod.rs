//! Classifies 64 bytes at once into a mask, in which bit `n` stands for byte `n`.
//!
//! Each instruction set implements the interface that [`portable`] documents, and `tests/vector.rs` checks both
//! against plain loops.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[path = "neon.rs"]
mod native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[path = "sse2.rs"]
mod native;
pub mod portable;

pub use native::{Lanes, mask, narrow};
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "x86_64", target_feature = "sse2")
)))]
use portable as native;

/// The bytes in a block, and the bits in its mask.
pub const WIDTH: usize = 64;

/// The mask of the first `count` bytes.
#[inline]
pub(crate) fn first(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(WIDTH) as u32)
}

/// The first [`WIDTH`] items, with zeros after a shorter slice.
#[inline]
pub fn padded<T: Copy + Default>(items: &[T]) -> [T; WIDTH] {
    items.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [T::default(); WIDTH];
        block[..items.len()].copy_from_slice(items);
        block
    })
}

impl Lanes {
    /// Tests for ASCII letters and digits.
    #[inline]
    pub fn is_alphanumeric(self) -> Self {
        self.within(b'0', b'9').or(self.or(Self::splat(0x20)).within(b'a', b'z'))
    }

    /// Tests for any of `bytes`, which must be ASCII.
    #[inline]
    pub fn is_any_of<const N: usize>(self, bytes: &[u8; N]) -> Self {
        bytes.iter().fold(Self::splat(0), |found, &byte| found.or(self.equals(byte)))
    }
}

/// Runs `work` compiled for AVX2 and BMI if this x86-64 processor has them, and as it is otherwise. Only code that
/// is inlined into `work` gains, and the check pays off only around a long loop.
#[inline(always)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            // SAFETY: the processor has those features.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
