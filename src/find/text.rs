//! A JavaScript string, read by position. Outside its bounds it reads as NUL, which ends any link.

use std::ops::Range;

use super::unicode::{Class, InLabel, class_of};
use crate::Buffer;
use crate::byte_set::ByteSet;
use crate::vector::{self, WIDTH};

#[derive(Clone, Copy)]
pub struct Text<'a>(pub &'a [u16]);

/// For ASCII. One lookup, where comparisons would branch on digits and capitals.
#[inline]
pub fn is_alphanumeric(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| ByteSet::ALPHANUMERIC.contains(byte))
}

impl Text<'_> {
    /// The unit at a position, as a character. Half of a surrogate pair reads as U+FFFD.
    #[inline]
    pub fn at(self, at: usize) -> char {
        self.0
            .get(at)
            .map_or('\0', |&unit| char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    #[inline]
    pub fn before(self, at: usize) -> char {
        self.at(at.wrapping_sub(1))
    }

    /// The class of the code point that starts here, and the position after it.
    #[inline]
    pub fn step(self, at: usize) -> (Class, usize) {
        let unit = self.0.get(at).copied().unwrap_or(0);
        match (unit >= 0xD800).then(|| self.pair(at)).flatten() {
            Some(point) => (class_of(point), at + 2),
            None => (class_of(unit.into()), at + 1),
        }
    }

    /// The class of the code point that ends here, and its position. `at` must not be 0.
    #[inline]
    pub fn step_back(self, at: usize) -> (Class, usize) {
        let start = if self.pair(at.wrapping_sub(2)).is_some() { at - 2 } else { at - 1 };
        (self.step(start).0, start)
    }

    #[inline]
    fn pair(self, at: usize) -> Option<u32> {
        let &[high @ 0xD800..0xDC00, low @ 0xDC00..0xE000] = self.0.get(at..)?.first_chunk()? else {
            return None;
        };
        Some(0x1_0000 + (u32::from(high & 0x3FF) << 10 | u32::from(low & 0x3FF)))
    }

    #[inline]
    pub fn in_label(self, at: usize) -> InLabel {
        self.step(at).0.in_label
    }

    /// Whether lower-case ASCII `word` stands here, in any case.
    #[inline]
    pub fn has(self, at: usize, word: &str) -> bool {
        word.bytes().zip(at..).all(|(byte, at)| self.at(at).to_ascii_lowercase() == char::from(byte))
    }

    #[inline]
    pub fn is(self, range: Range<usize>, word: &str) -> bool {
        range.len() == word.len() && self.has(range.start, word)
    }

    /// The end of the run of characters that pass `test`, which NUL must not.
    #[inline]
    pub fn run_end(self, mut at: usize, test: impl Fn(char) -> bool) -> usize {
        while test(self.at(at)) {
            at += 1;
        }
        at
    }

    #[inline]
    pub fn run_start(self, mut at: usize, test: impl Fn(char) -> bool) -> usize {
        while test(self.before(at)) {
            at -= 1;
        }
        at
    }

    /// A short run of ASCII letters and digits, in lower case, as a little-endian integer.
    #[inline]
    pub fn short_word(self, range: Range<usize>) -> Option<u64> {
        let units = self.0.get(range).filter(|units| units.len() <= size_of::<u64>())?;
        units.iter().rev().try_fold(0, |word, &unit| {
            let byte = u8::try_from(unit).ok().filter(|&byte| ByteSet::ALPHANUMERIC.contains(byte))?;
            Some(word << 8 | u64::from(byte | 0x20))
        })
    }

    /// The block of units that starts here, as [`vector::narrow`] gives it.
    #[inline]
    pub fn block(self, at: usize) -> [u8; WIDTH] {
        let rest = self.0.get(at..).unwrap_or_default();
        rest.first_chunk().map_or_else(|| vector::narrow(&vector::padded(rest)), vector::narrow)
    }

    pub fn push_utf8(self, mut range: Range<usize>, out: &mut Buffer) {
        while !range.is_empty() {
            let (block, count) = (self.block(range.start), range.len().min(WIDTH));
            if !vector::mask(&block, |lanes| lanes.within(1, 0x7F)) & vector::first(count) != 0 {
                break;
            }
            // A copy of fixed size is cheaper than one of the right size.
            out.extend_from_slice(&block);
            out.truncate(out.len() - (WIDTH - count));
            range.start += count;
        }
        for character in char::decode_utf16(self.0[range].iter().copied()) {
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
