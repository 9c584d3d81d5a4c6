//! A JavaScript string, read by position. Outside its bounds it reads as NUL, which ends any link.

use std::ops::Range;

use super::unicode::{Class, InLabel, class_of};
use crate::byte_set::ByteSet;
use crate::vector::{self, Lanes, Vector, WIDTH};
use crate::{Buffer, tld};

/// UTF-16 units, which may hold lone surrogates.
#[derive(Clone, Copy)]
pub(super) struct Text<'a>(pub &'a [u16]);

/// One code point, read forwards or backwards.
pub(super) struct Step {
    pub(super) class: Class,
    /// The position on its far side, from which to take the next step.
    pub(super) next: usize,
}

/// Whether this is an ASCII letter or digit. A table lookup, as range comparisons would branch unpredictably.
pub(super) fn is_alphanumeric(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| ByteSet::ALPHANUMERIC.contains(byte))
}

impl Text<'_> {
    /// The unit at a position, as a character. Half of a surrogate pair reads as U+FFFD.
    pub(super) fn at(self, at: usize) -> char {
        self.0
            .get(at)
            .map_or('\0', |&unit| char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// The unit before a position, as [`Text::at`] reads it.
    pub(super) fn before(self, at: usize) -> char {
        self.at(at.wrapping_sub(1))
    }

    /// Whether the unit at a position is one of those bytes.
    pub(super) fn is_in(self, at: usize, set: &ByteSet) -> bool {
        u8::try_from(self.0.get(at).copied().unwrap_or(0)).is_ok_and(|byte| set.contains(byte))
    }

    /// Whether the text at `at` starts with those bytes, in the same case.
    pub(super) fn is_exactly<const N: usize>(self, at: usize, bytes: &[u8; N]) -> bool {
        self.0.get(at..).and_then(<[u16]>::first_chunk) == Some(&bytes.map(u16::from))
    }

    /// Reads the code point that starts at `at`.
    pub(super) fn step(self, at: usize) -> Step {
        let unit = self.0.get(at).copied().unwrap_or(0);
        let pair = if unit >= 0xD800 { self.pair(at) } else { None };
        match pair {
            Some(point) => Step { class: class_of(point), next: at + 2 },
            None => Step { class: class_of(unit.into()), next: at + 1 },
        }
    }

    /// Reads the code point that ends at `at`, which must not be 0.
    pub(super) fn step_back(self, at: usize) -> Step {
        let start = if self.pair(at.wrapping_sub(2)).is_some() { at - 2 } else { at - 1 };
        Step { class: self.step(start).class, next: start }
    }

    /// The code point that starts at `at`.
    pub(super) fn point(self, at: usize) -> u32 {
        self.pair(at).unwrap_or(self.at(at).into())
    }

    /// The code point of the surrogate pair that starts at `at`, if one does.
    fn pair(self, at: usize) -> Option<u32> {
        let &[high @ 0xD800..0xDC00, low @ 0xDC00..0xE000] = self.0.get(at..)?.first_chunk()? else {
            return None;
        };
        Some(0x1_0000 + ((u32::from(high & 0x3FF) << 10) | u32::from(low & 0x3FF)))
    }

    /// The role in a host label of the code point that starts at `at`.
    pub(super) fn in_label(self, at: usize) -> InLabel {
        self.step(at).class.in_label
    }

    /// Whether the text at `at` starts with `word`, ignoring case. `word` must be lower-case ASCII.
    #[inline(always)]
    pub(super) fn has(self, at: usize, word: &str) -> bool {
        // A capital differs from its small letter only in bit 5. Where `word` has a letter, set that bit in the text's
        // unit before comparing, which takes no branch.
        let is_same = |(&unit, byte): (&u16, u8)| {
            let case_bit = u16::from(byte.is_ascii_lowercase()) << 5;
            (unit | case_bit) == byte.into()
        };
        self.0
            .get(at..at.wrapping_add(word.len()))
            .is_some_and(|units| units.iter().zip(word.bytes()).all(is_same))
    }

    /// Whether the text before `end` ends with `word`, compared as in [`Text::has`].
    pub(super) fn has_before(self, end: usize, word: &str) -> bool {
        end.checked_sub(word.len()).is_some_and(|start| self.has(start, word))
    }

    /// Whether `http://` or `https://` is at `at`.
    pub(super) fn starts_url(self, at: usize) -> bool {
        self.has(at, "http://") || self.has(at, "https://")
    }

    /// The credentials, host and port of a link that has been found.
    pub(super) fn authority(self, link: Range<usize>) -> Range<usize> {
        let after_scheme = link.start + if self.starts_url(link.start) { "https:".len() } else { 0 };
        let start = self.run_end(after_scheme, |slash| slash == '/');
        start..(start..link.end).find(|&at| matches!(self.at(at), '/' | '?' | '#')).unwrap_or(link.end)
    }

    /// Whether `range` holds exactly `word`, compared as in [`Text::has`].
    pub(super) fn is(self, range: Range<usize>, word: &str) -> bool {
        range.len() == word.len() && self.has(range.start, word)
    }

    /// The end of the run of characters that pass `test`. NUL must fail it, or the loop would never end.
    pub(super) fn run_end(self, mut at: usize, test: impl Fn(char) -> bool) -> usize {
        while test(self.at(at)) {
            at += 1;
        }
        at
    }

    /// [`Text::run_end`], backwards.
    pub(super) fn run_start(self, mut at: usize, test: impl Fn(char) -> bool) -> usize {
        while test(self.before(at)) {
            at -= 1;
        }
        at
    }

    /// Up to eight ASCII letters and digits, in lower case, as [`tld::pack`] gives them. `None` for any other text.
    pub(super) fn short_word(self, range: Range<usize>) -> Option<u64> {
        let block = self.block::<Lanes>(range.start);
        let word = vector::mask(&block, |lanes| lanes.is_alphanumeric()) as u8;
        let is_word = range.len() <= word.trailing_ones() as usize;
        is_word.then_some(tld::pack_start(&block, range.len()))
    }

    /// The 64 units from `at`, narrowed to bytes by [`vector::narrow`], with NULs past the end of the text.
    #[inline(always)]
    pub(super) fn block<V: Vector>(self, at: usize) -> [u8; WIDTH] {
        vector::narrow_from::<V>(self.0, at)
    }

    /// Appends a range as UTF-8. A lone surrogate becomes U+FFFD.
    pub(super) fn push_utf8(self, mut range: Range<usize>, out: &mut Buffer) {
        while !range.is_empty() {
            let block = self.block::<Lanes>(range.start);
            let count = range.len().min(WIDTH);
            let ascii = vector::mask(&block, |lanes| lanes.within(1, 0x7F));
            let is_all_ascii = (!ascii & vector::first(count)) == 0;
            if !is_all_ascii {
                break;
            }
            // Copying the whole block and truncating is faster than a copy of variable length.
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
