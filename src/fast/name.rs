//! Reads the shape of an ASCII name from bit masks, with no loop over its bytes. Bit 0 is the name's first byte.

use crate::vector::{self, Vector, WIDTH};

/// Where a block has each kind of byte that a name may hold.
#[derive(Clone, Copy)]
pub(super) struct NameBytes {
    alphanumeric: u64,
    dots: u64,
    /// `-` and `_`.
    joiners: u64,
}

impl NameBytes {
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn in_block(block: &[u8; WIDTH]) -> Self {
        Self {
            alphanumeric: vector::mask(block, |lanes| lanes.is_alphanumeric()),
            dots: vector::mask(block, |lanes| lanes.equals(b'.')),
            joiners: vector::mask(block, |lanes| lanes.is_any_of(b"-_")),
        }
    }

    /// Without the first `count` bytes.
    #[inline(always)]
    pub(super) fn after(self, count: usize) -> Self {
        Self {
            alphanumeric: self.alphanumeric >> count,
            dots: self.dots >> count,
            joiners: self.joiners >> count,
        }
    }

    /// If a name fills the block, only its whole labels, and none if it has no dot.
    #[inline]
    pub(super) fn up_to_a_label_end(self) -> Self {
        if self.alphanumeric | self.dots | self.joiners != u64::MAX {
            return self;
        }
        let kept = (1 << (self.dots | 1).ilog2()) - 1;
        Self { alphanumeric: self.alphanumeric & kept, dots: self.dots & kept, joiners: self.joiners & kept }
    }
}

/// The run of name bytes at the start of a block. It is shorter than a block, so no label of it is too long.
#[derive(Clone, Copy)]
pub(super) struct Name {
    pub(super) length: usize,
    pub(super) dots: u64,
    /// Each end of a label that is no letter or digit, as in `-a`, `a_` or `a..b`.
    flaws: u64,
    /// Each label that has joiners as its third and fourth bytes, as `xn--` has.
    maybe_punycode: u64,
}

impl Name {
    /// The last bit of `bytes` must be none of a name's.
    #[inline(always)]
    pub(super) fn at_start_of(bytes: NameBytes) -> Self {
        let NameBytes { alphanumeric, dots, joiners } = bytes;
        let all = alphanumeric | dots | joiners;
        // Adding 1 carries through the name's bits, and sets the first after them.
        let past_name = !all & (all + 1);
        let (dots, joiners) = (dots & (past_name - 1), joiners & (past_name - 1));
        let label_starts = dots << 1 | 1;
        let label_ends = (dots | past_name) >> 1;
        Self {
            length: past_name.trailing_zeros() as usize,
            dots,
            flaws: (label_starts | label_ends) & !alphanumeric,
            maybe_punycode: label_starts << 2 & joiners & joiners >> 1,
        }
    }

    /// Whether each label has a letter or digit at both ends.
    #[inline(always)]
    pub(super) fn is_well_formed(self) -> bool {
        self.flaws == 0
    }

    #[inline(always)]
    pub(super) fn may_have_punycode(self) -> bool {
        self.maybe_punycode != 0
    }

    /// Whether it is well formed, has two labels or more, and has no punycode.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        (self.dots != 0) & (self.flaws | self.maybe_punycode == 0)
    }

    #[inline(always)]
    pub(super) fn last_label_start(self) -> usize {
        (self.dots << 1 | 1).ilog2() as usize
    }
}
