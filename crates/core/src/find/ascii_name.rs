//! [`Shortcut::RuledOutDot`] and [`Shortcut::AsciiName`]: the rest of an ASCII name, from its first dot. Most dots are
//! in code and file names, such as `console.log(` and `package.json `, whose last label rules out a link.

use super::name::DottedName;
use super::shortcuts::Shortcut;
use super::text::Text;
use super::tld_filter::TldFilter;
use super::{Finder, Found};
use crate::byte_set::ByteSet;
use crate::fast::name::{NameBytes, NameMasks};
use crate::tld;
use crate::vector::{self, Lanes, Vector};

/// A name may go on after these, as in `a.b-.com` and `a.b%41.com`.
const MARKS: &[u8] = b".-_%";
static MAY_CONTINUE_NAME: ByteSet = ByteSet::of(MARKS);
static ENDS_NAME: ByteSet = ByteSet::range(0, 0x7F)
    .without(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
    .without(MARKS);

/// The first stage, which settles three dots in four: one word follows, ends the name and is no TLD. It has few steps
/// that wait for one another, so a processor works on several dots at once.
pub(super) fn rules_out_dot(text: Text, dot: usize, filter: &TldFilter) -> bool {
    let block = text.block::<Lanes>(dot + 1);
    // Keeping sixteen bits spares the compiler the rest of the block.
    let length = (vector::mask(&block, |lanes| lanes.is_alphanumeric()) as u16).trailing_ones() as usize;
    text.is_in(dot + 1 + length, &ENDS_NAME) && !filter.may_have(tld::pack_start(&block, length))
}

impl Finder<'_> {
    /// Reads on from `dot`, and gives the position at which to resume. `None` unless the name surely ends within half a
    /// block, as nearly all do.
    #[inline(always)]
    pub(super) fn take_ascii_name<V: Vector>(
        &mut self,
        dot: usize,
        filter: &TldFilter,
        found: Found,
    ) -> Option<usize> {
        let text = self.text;
        let block = text.block::<V>(dot);
        let name = NameMasks::at_start_of(NameBytes::in_first_half::<V>(&block).without_loose_punctuation());
        // The dot counts even if no label follows it, as in `../a`.
        let end = dot + name.length.max(1);
        // One mark may stand before what ends the name: `a.md. `, `2.5%)`.
        let after_mark = end + usize::from(text.is_in(end, &MAY_CONTINUE_NAME));
        if !text.is_in(after_mark, &ENDS_NAME) || !self.permissions.may_use(Shortcut::AsciiName) {
            return None;
        }
        let last_label = name.last_label_start();
        let dots = name.dots.count_ones() as usize;
        // `&` and `|` avoid branches.
        let may_be_address = (dots >= 3) & block[last_label].is_ascii_digit();
        if filter.may_have(tld::pack_start(&block[last_label..], name.length - last_label)) | may_be_address {
            return Some(self.at_ascii_host(
                dot,
                DottedName { last_label: dot + last_label, end, dots },
                found,
            ));
        }
        Some(end)
    }

    /// [`Self::at_trigger`] for a dot whose name has been read.
    #[inline(never)]
    fn at_ascii_host(&mut self, dot: usize, name: DottedName, found: Found) -> usize {
        let outcome = self.at_host(dot, name);
        self.report(outcome, found).max(dot + 1)
    }
}
