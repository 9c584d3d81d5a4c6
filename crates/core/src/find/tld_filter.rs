//! A bit for the hash of each TLD's first eight bytes. It rules out a label of any length with one load, where the
//! exact table takes two, and a loop for a long label such as `addEventListener`.

use std::sync::LazyLock;

use crate::tld;

/// This lets about one other label in fifty through.
const BITS: usize = 1 << 16;

pub(super) struct TldFilter([u64; BITS / 64]);

/// Made on first use, which takes microseconds.
pub(super) static TLD_FILTER: LazyLock<TldFilter> = LazyLock::new(|| {
    let mut words = [0; BITS / 64];
    for name in tld::all() {
        let place = place(tld::pack(name.bytes()));
        words[place / 64] |= 1 << (place % 64);
    }
    TldFilter(words)
});

impl TldFilter {
    /// Lets every label through, for a policy that has TLDs of its own.
    pub(super) const ANY: Self = Self([u64::MAX; BITS / 64]);

    /// False if no TLD starts as this label does. `start` is as [`tld::pack`] gives it.
    pub(super) fn may_have(&self, start: u64) -> bool {
        let place = place(start);
        (self.0[place / 64] >> (place % 64)) & 1 != 0
    }
}

fn place(start: u64) -> usize {
    (start.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS.ilog2())) as usize
}
