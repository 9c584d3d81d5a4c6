//! A Bloom filter of the TLDs' first eight bytes. It rules out a label of any length with one load, where the exact
//! table takes two, and a loop for a long label such as `addEventListener`.

use std::sync::LazyLock;

use crate::tld;

/// With three bits for each TLD, this lets about one other label in three hundred through.
const WORDS: usize = 512;

pub(super) struct TldFilter([u64; WORDS]);

/// Made on first use, which takes microseconds.
pub(super) static TLD_FILTER: LazyLock<TldFilter> = LazyLock::new(|| {
    let mut words = [0; WORDS];
    for name in tld::all() {
        let (index, bits) = place(tld::pack(name.bytes()));
        words[index] |= bits;
    }
    TldFilter(words)
});

impl TldFilter {
    /// False if no TLD starts as this label does. `start` is as [`tld::pack`] gives it.
    #[inline(always)]
    pub(super) fn may_have(&self, start: u64) -> bool {
        let (index, bits) = place(start);
        (self.0[index] & bits) == bits
    }
}

/// The index of a label's word in the filter, and the mask of its three bits there. The top nine bits of the hash
/// pick the word, and the next three groups of six each pick a bit.
#[inline(always)]
fn place(start: u64) -> (usize, u64) {
    let hash = start.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let index = (hash >> (u64::BITS - WORDS.ilog2())) as usize;
    let bit = |shift: u32| 1 << ((hash >> shift) & 63);
    (index, bit(49) | bit(43) | bit(37))
}
