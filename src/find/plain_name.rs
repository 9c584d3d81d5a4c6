//! [`Shortcut::PlainName`](super::Shortcut::PlainName): the rest of an ASCII name, from its first dot. Most dots are in
//! code and file names, such as `console.log(` and `package.json `, whose last label rules out a link.

use super::Finder;
use super::name::Name;
use super::tld_filter::TLD_FILTER;
use crate::byte_set::ByteSet;
use crate::vector::{self, Lanes, Vector};

/// A name is read into a `u32` mask. That covers nearly all, for half the work of a block.
const NAME_UNITS: usize = u32::BITS as usize;

/// What surely ends a name. It may go on after these four: `a.b-.com`, `a.b%41.com`.
static ENDS_NAME: ByteSet = ByteSet::range(0, 0x7F)
    .without(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
    .without(b".-_%");

/// Letters and digits, with single dots, hyphens or underscores between them.
pub(super) struct PlainName {
    dot: usize,
    /// A bit for each of its dots, counted from the first.
    dots: u32,
    length: usize,
    /// False if it is surely neither under a TLD nor an IPv4 address.
    may_be_host: bool,
}

impl Finder<'_> {
    /// Reads on from `dot`. `None` unless the name surely ends within [`NAME_UNITS`].
    #[inline(always)]
    pub(super) fn plain_name(&self, dot: usize) -> Option<PlainName> {
        let block = self.text.block(dot);
        let words = vector::mask(&block, Lanes::is_alphanumeric) as u32;
        let dots = vector::mask(&block, |lanes| lanes.equals(b'.')) as u32;
        let joiners = vector::mask(&block, |lanes| lanes.is_any_of(b"-_")) as u32;
        // The dot counts even if no label follows it, as in `./a`.
        let length = (words | (dots | joiners) & words >> 1).trailing_ones().max(1) as usize;
        let next = self.text.0.get(dot + length).copied().unwrap_or(0);
        if !u8::try_from(next).is_ok_and(|next| ENDS_NAME.contains(next)) {
            return None;
        }
        let dots = dots & vector::first(length) as u32;
        let last_label = dots.checked_ilog2()? as usize + 1;

        // The room to spare lets eight bytes be read from any label. Setting bit 5 lower-cases a letter, and of the
        // other bytes changes only `_`, which is in no TLD.
        let mut lowered = [0; NAME_UNITS + size_of::<u64>()];
        for (lower, byte) in lowered.iter_mut().zip(&block[..NAME_UNITS]) {
            *lower = byte | 0x20;
        }
        let label_start = u64::from_le_bytes(*lowered[last_label..].first_chunk()?)
            & vector::first(8 * (length - last_label));
        // An IPv4 address has three dots.
        let without_first = |dots: u32| dots & dots.wrapping_sub(1);
        let may_be_host = TLD_FILTER.may_have(label_start)
            | (without_first(without_first(dots)) != 0)
            | self.policy.options().extra_tlds.is_some();
        Some(PlainName { dot, dots, length, may_be_host })
    }
}

impl PlainName {
    /// What [`Name::read`] gives, if the name may be a host.
    #[inline(always)]
    pub(super) fn as_host(&self) -> Option<Name> {
        (self.may_be_host && self.length > 1).then(|| Name {
            last_label: self.dot + self.dots.ilog2() as usize + 1,
            end: self.dot + self.length,
            dots: self.dots.count_ones() as usize,
        })
    }
}
