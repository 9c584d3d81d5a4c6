//! Packs a short label into one integer, so that comparing it with a TLD takes one step. Shared with the build script.
//!
//! The first byte is the lowest, and zeros follow the last: `com` is `0x6D_6F_63`. The fast paths cut it out of eight
//! bytes that they load at once.
//!
//! ```text
//! pack         c o m                       c o m 0 0 0 0 0
//! pack_start   C O M / a / b /   and 3     c o m 0 0 0 0 0
//! pack_end     m p l e . C O M   and 3     c o m 0 0 0 0 0
//! ```

/// A label of up to this many bytes can be packed whole.
pub(crate) const SHORT: usize = size_of::<u64>();

/// Setting bit 5 lower-cases a letter. Of a name's other bytes it changes only `_`, which is in no TLD.
const LOWER_CASE: u64 = u64::from_le_bytes([0x20; SHORT]);

/// Packs the first [`SHORT`] bytes of a lower-case label.
pub(crate) fn pack(label: impl DoubleEndedIterator<Item = u8>) -> u64 {
    label.rev().fold(0, |packed, byte| packed << 8 | u64::from(byte))
}

/// [`pack`] for a label in any case that is the first `length` of `bytes`. There must be at least [`SHORT`] of those.
pub(crate) fn pack_start(bytes: &[u8], length: usize) -> u64 {
    /// The bits of each number of bytes. Looking them up takes fewer steps than a shift that may be by 64.
    const KEPT: [u64; SHORT + 1] = {
        let mut kept = [0; SHORT + 1];
        let mut length = 1;
        while length <= SHORT {
            kept[length] = kept[length - 1] << 8 | 0xFF;
            length += 1;
        }
        kept
    };
    let word = u64::from_le_bytes(*bytes.first_chunk().expect("a word follows the label's start"));
    (word | LOWER_CASE) & KEPT[length.min(SHORT)]
}

/// [`pack`] for a label in any case that ends where `word` does. Meaningless unless `length` is from 1 to [`SHORT`].
pub(crate) fn pack_end(word: u64, length: usize) -> u64 {
    (word | LOWER_CASE).wrapping_shr(SHORT.wrapping_sub(length).wrapping_mul(8) as u32)
}

/// Calls `then` with the bytes of a packed label.
pub(crate) fn with_unpacked<T>(packed: u64, then: impl FnOnce(&[u8]) -> T) -> T {
    then(&packed.to_le_bytes()[..SHORT - packed.leading_zeros() as usize / 8])
}
