//! Reads the shape of an ASCII name from bit masks, with no loop over its bytes. Bit 0 is the name's first byte.
//!
//! ```text
//!                 a-b.example.com/x
//! alphanumeric    10101111111011101
//! dots            00010000000100000
//! joiners         01000000000000000
//! past_name       00000000000000010   The first bit that is in none of those, so the length is 15.
//! label_starts    10001000000010000   The first bit, and each after a dot.
//! label_ends      00100000001000100   Each before a dot or `past_name`.
//! flaws           00000000000000000   The starts and ends that are not alphanumeric.
//! ```
//!
//! The fast path and the finder's shortcuts read names with this. `lines/batches.rs` has a shorter form of its own.

use crate::vector::{self, HALF, Lanes, Vector, WIDTH};

/// Where a block has each kind of byte that a name may hold.
#[derive(Clone, Copy)]
pub(crate) struct NameBytes {
    alphanumeric: u64,
    dots: u64,
    /// `-` and `_`.
    joiners: u64,
}

impl NameBytes {
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(crate) fn in_block<V: Vector>(block: &[u8; WIDTH]) -> Self {
        Self {
            alphanumeric: V::mask(
                block,
                #[inline(always)]
                |lanes| lanes.is_alphanumeric(),
            ),
            dots: V::mask(
                block,
                #[inline(always)]
                |lanes| lanes.equals(b'.'),
            ),
            joiners: V::mask(
                block,
                #[inline(always)]
                |lanes| lanes.is_any_of(b"-_"),
            ),
        }
    }

    /// Drops the first `count` bytes, so that bit 0 stands for the byte after them.
    pub(crate) fn after(self, count: usize) -> Self {
        Self {
            alphanumeric: self.alphanumeric >> count,
            dots: self.dots >> count,
            joiners: self.joiners >> count,
        }
    }

    /// [`Self::in_block`] for the block's first half alone. The compiler then leaves out the work on the second half.
    #[inline(always)]
    pub(crate) fn in_first_half<V: Vector>(block: &[u8; WIDTH]) -> Self {
        Self::in_block::<V>(block).only(vector::first(HALF))
    }

    /// Drops each dot or joiner that is not followed by a letter or digit. In prose a name ends at such a byte, as at
    /// the last dot of `example.com.` and the first hyphen of `a--b`.
    pub(crate) fn without_loose_punctuation(self) -> Self {
        Self { alphanumeric: self.alphanumeric, ..self.only(self.alphanumeric >> 1) }
    }

    fn only(self, kept: u64) -> Self {
        Self { alphanumeric: self.alphanumeric & kept, dots: self.dots & kept, joiners: self.joiners & kept }
    }

    /// If a name fills the whole block, its last label may go on in the next one. This then drops the last dot and all
    /// that follows it, or everything if there is no dot. A shorter name is left as it is.
    pub(crate) fn up_to_a_label_end(self) -> Self {
        if self.alphanumeric | self.dots | self.joiners != u64::MAX {
            return self;
        }
        self.only((1 << (self.dots | 1).ilog2()) - 1)
    }
}

/// The run of name bytes at the start of a block. It is shorter than a block, so no label of it is too long.
#[derive(Clone, Copy)]
pub(crate) struct NameMasks {
    pub(crate) length: usize,
    pub(crate) dots: u64,
    /// Each end of a label that is no letter or digit, as in `-a`, `a_` or `a..b`.
    flaws: u64,
    /// Each label that has joiners as its third and fourth bytes, as `xn--` has.
    maybe_punycode: u64,
}

impl NameMasks {
    /// Reads the name that starts at bit 0. The top bit of each mask in `bytes` must be clear, so that the name ends.
    #[inline(always)]
    pub(crate) fn at_start_of(bytes: NameBytes) -> Self {
        let NameBytes { alphanumeric, dots, joiners } = bytes;
        let all = alphanumeric | dots | joiners;
        // Adding 1 carries through the name's bits, and sets the first after them.
        let past_name = !all & (all + 1);
        let in_name = past_name - 1;
        let dots = dots & in_name;
        let joiners = joiners & in_name;
        let label_starts = dots << 1 | 1;
        let label_ends = (dots | past_name) >> 1;
        Self {
            length: past_name.trailing_zeros() as usize,
            dots,
            flaws: (label_starts | label_ends) & !alphanumeric,
            maybe_punycode: (label_starts << 2) & joiners & (joiners >> 1),
        }
    }

    /// Whether each label has a letter or digit at both ends.
    #[inline(always)]
    pub(crate) fn is_well_formed(self) -> bool {
        self.flaws == 0
    }

    pub(crate) fn may_have_punycode(self) -> bool {
        self.maybe_punycode != 0
    }

    /// Whether it is well formed, has two labels or more, and has no punycode.
    pub(crate) fn may_be_known(self) -> bool {
        // `&` in place of `&&` avoids a branch.
        (self.dots != 0) & ((self.flaws | self.maybe_punycode) == 0)
    }

    pub(crate) fn last_label_start(self) -> usize {
        (self.dots << 1 | 1).ilog2() as usize
    }
}

/// True only for a name that the host parser would give back as it is, such as `a-b.example.com`. False if it has a
/// capital, and if its last label starts with a digit, as that of an IPv4 address does.
#[inline(never)]
pub(crate) fn is_canonical_name(text: &[u8]) -> bool {
    if text.len() >= WIDTH {
        return false;
    }
    let block = vector::padded(text);
    let name = NameMasks::at_start_of(NameBytes::in_block::<Lanes>(&block));
    let capitals = vector::mask(&block, |lanes| lanes.within(b'A', b'Z'));
    name.length == text.len()
        && name.is_well_formed()
        && capitals == 0
        && !text[name.last_label_start()].is_ascii_digit()
}
