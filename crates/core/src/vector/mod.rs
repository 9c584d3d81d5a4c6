//! Classifies 64 bytes at once into a mask, in which bit `n` stands for byte `n`.
//!
//! Each instruction set implements [`Vector`], and `tests/vector.rs` checks them all against plain loops.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[path = "neon.rs"]
mod native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[path = "sse2.rs"]
mod native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[path = "simd128.rs"]
mod native;
pub mod portable;

pub use native::{Lanes, narrow};
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
use portable as native;

/// The bytes in a block, and the bits in its mask.
pub const WIDTH: usize = 64;
/// The bytes in half a block, which is enough for most host names.
pub const HALF: usize = WIDTH / 2;

/// Several bytes side by side, or the answers of a test on each.
///
/// Only the top bit of each byte holds the answer, because the portable code leaves the other bits in any state. So you
/// can combine answers with `or` and `inverted`, but must not call `equals` or `within` on them.
pub trait Vector: Copy {
    /// `byte` in every lane.
    fn splat(byte: u8) -> Self;

    /// Flips every bit, which negates a test.
    fn inverted(self) -> Self;

    /// Bitwise or, which passes what either test passes.
    fn or(self, other: Self) -> Self;

    /// Tests for `byte`, which must be ASCII.
    fn equals(self, byte: u8) -> Self;

    /// Tests for the range `first..=last`, which must be ASCII.
    fn within(self, first: u8, last: u8) -> Self;

    /// The mask of the bytes that pass `test`.
    fn half_mask(bytes: &[u8; HALF], test: impl Fn(Self) -> Self) -> u32;

    /// The mask of the bytes that pass `test`.
    #[inline(always)]
    fn mask(bytes: &[u8; WIDTH], test: impl Fn(Self) -> Self + Copy) -> u64 {
        let halves = bytes.as_chunks().0;
        u64::from(Self::half_mask(&halves[0], test)) | u64::from(Self::half_mask(&halves[1], test)) << HALF
    }

    /// See [`portable::narrow`].
    #[inline(always)]
    fn narrow(units: &[u16; WIDTH]) -> [u8; WIDTH] {
        narrow(units)
    }

    /// Tests for ASCII letters and digits.
    #[inline(always)]
    fn is_alphanumeric(self) -> Self {
        self.within(b'0', b'9').or(self.or(Self::splat(0x20)).within(b'a', b'z'))
    }

    /// Tests for any of `bytes`, which must be ASCII.
    #[inline(always)]
    fn is_any_of<const N: usize>(self, bytes: &[u8; N]) -> Self {
        // The macro unrolls the loop over `bytes`. A build for size would keep a real loop, and work out each byte's
        // constants at run time. `% N` only keeps the index in bounds in the branches that are never taken.
        macro_rules! at_each {
            ($($index:literal)*) => {
                Self::splat(0)
                    $(.or(if $index < N { self.equals(bytes[$index % N]) } else { Self::splat(0) }))*
            };
        }
        const { assert!(N <= 16) };
        at_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    }
}

/// [`Vector::mask`] with the instructions that every processor of this kind has.
#[inline(always)]
pub fn mask(bytes: &[u8; WIDTH], test: impl Fn(Lanes) -> Lanes + Copy) -> u64 {
    Lanes::mask(bytes, test)
}

/// The mask of the first `count` bytes.
pub fn first(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(WIDTH) as u32)
}

/// The first [`WIDTH`] items, with zeros after a shorter slice.
pub fn padded<T: Copy + Default>(items: &[T]) -> [T; WIDTH] {
    items.first_chunk().copied().unwrap_or_else(|| {
        let mut block = [T::default(); WIDTH];
        block[..items.len()].copy_from_slice(items);
        block
    })
}

/// [`narrow`] for the [`WIDTH`] units from `start`, with zeros past the end. A whole block is read in place.
#[inline(always)]
pub(crate) fn narrow_from<V: Vector>(units: &[u16], start: usize) -> [u8; WIDTH] {
    let short;
    let block = match units.get(start..start.wrapping_add(WIDTH)).and_then(<[u16]>::first_chunk) {
        Some(block) => block,
        None => {
            short = padded(units.get(start..).unwrap_or_default());
            &short
        }
    };
    V::narrow(block)
}

/// A long loop that can run on any instruction set. For one URL, AVX2 measures slower than SSE2.
pub trait Work {
    /// What it gives.
    type Output;

    /// Runs the loop. Mark your implementation and its closures `#[inline(always)]`: in code that is not inlined into
    /// [`on_widest`], each AVX2 instruction becomes a function call.
    fn run<V: Vector>(self) -> Self::Output;
}

/// Runs `work` with AVX2 and BMI if this x86-64 processor has them, and else with [`Lanes`].
#[inline(always)]
pub fn on_widest<W: Work>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::run(work) };
    }
    work.run::<Lanes>()
}

/// [`on_widest`] for a loop that is not generic over [`Vector`]. It still uses [`Lanes`], but runs faster where the
/// compiler may use the newer instructions.
#[inline(always)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    struct Closure<F>(F);
    impl<T, F: FnOnce() -> T> Work for Closure<F> {
        type Output = T;

        #[inline(always)]
        fn run<V: Vector>(self) -> T {
            self.0()
        }
    }
    on_widest(Closure(work))
}
