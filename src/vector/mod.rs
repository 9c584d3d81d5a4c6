//! Classifies 64 bytes at once into a mask, in which bit `n` stands for byte `n`.
//!
//! Each instruction set implements the interface of [`portable`], its twin.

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

pub const WIDTH: usize = 64;

/// The mask of the first `count` bytes.
#[inline]
pub fn first(count: usize) -> u64 {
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
    #[inline]
    pub fn is_alphanumeric(self) -> Self {
        self.within(b'0', b'9').or(self.or(Self::splat(0x20)).within(b'a', b'z'))
    }

    #[inline]
    pub fn is_any_of<const N: usize>(self, bytes: &[u8; N]) -> Self {
        bytes.iter().fold(Self::splat(0), |found, &byte| found.or(self.equals(byte)))
    }
}

/// Runs a long loop, compiled with the shorter instructions of recent x86-64 processors where they exist. Only what is
/// inlined into `work` gains.
#[inline(always)]
pub fn tuned<T>(work: impl FnOnce() -> T) -> T {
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
