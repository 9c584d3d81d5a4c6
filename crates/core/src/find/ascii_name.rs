//! [`Shortcut::AsciiName`](super::Shortcut::AsciiName): the rest of an ASCII name, from its first dot. Most dots are in
//! code and file names, such as `console.log(` and `package.json `, whose last label rules out a link.

use super::Finder;
use super::name::DottedName;
use super::tld_filter::TLD_FILTER;
use crate::byte_set::ByteSet;
use crate::fast::name::{NameBytes, NameMasks};
use crate::tld;
use crate::vector::HALF;

/// The characters that surely end a name. `.`, `-`, `_` and `%` are left out because a name may go on after them, as
/// in `a.b-.com` and `a.b%41.com`.
static ENDS_NAME: ByteSet = ByteSet::range(0, 0x7F)
    .without(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
    .without(b".-_%");

/// Letters and digits, with single dots, hyphens or underscores between them.
pub(super) struct AsciiName {
    /// The position of its first dot in the text.
    dot: usize,
    /// A bit for each of its dots, counted from the first.
    dots: u32,
    /// Counted from the first dot, so it is 4 for `example.com`.
    length: usize,
    /// False if it is surely neither under a TLD nor an IPv4 address.
    may_be_host: bool,
}

impl Finder<'_> {
    /// Reads on from `dot`. `None` unless the name surely ends within half a block, as nearly all do.
    #[inline(always)]
    pub(super) fn ascii_name(&self, dot: usize) -> Option<AsciiName> {
        let block = self.text.block(dot);
        let name = NameMasks::at_start_of(NameBytes::in_first_half(&block).without_loose_punctuation());
        // The dot counts even if no label follows it, as in `./a`.
        let length = name.length.max(1);
        let next = self.text.0.get(dot + length).copied().unwrap_or(0);
        if !u8::try_from(next).is_ok_and(|next| ENDS_NAME.contains(next)) {
            return None;
        }
        let dots = name.dots as u32;
        let last_label = name.last_label_start();

        // Padding lets eight bytes be read from the start of the last label, even if it is near the end of the half.
        let mut padded = [0; HALF + tld::SHORT];
        padded[..HALF].copy_from_slice(&block[..HALF]);
        let eight_bytes = u64::from_le_bytes(*padded[last_label..].first_chunk()?);
        let label_start = tld::pack_start(eight_bytes, length - last_label);
        let may_be_tld = TLD_FILTER.may_have(label_start);
        // An IPv4 address has three dots, so a bit is left after clearing the lowest two.
        let without_first = |dots: u32| dots & dots.wrapping_sub(1);
        let may_be_ipv4 = without_first(without_first(dots)) != 0;
        // `|` in place of `||` avoids branches.
        let may_be_host = may_be_tld | may_be_ipv4 | !self.policy.may_filter_by_iana_tlds();
        Some(AsciiName { dot, dots, length, may_be_host })
    }
}

impl AsciiName {
    /// What [`DottedName::read`] gives, if the name may be a host.
    #[inline(always)]
    pub(super) fn as_host(&self) -> Option<DottedName> {
        (self.may_be_host && self.length > 1).then(|| DottedName {
            last_label: self.dot + self.dots.ilog2() as usize + 1,
            end: self.dot + self.length,
            dots: self.dots.count_ones() as usize,
        })
    }
}
