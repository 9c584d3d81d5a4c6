//! Skips to where a link may be. Every link holds a trigger: a colon or a dot with no space after it, as in
//! `https://` or `example.com`, but not `Note: the end. `.

use super::text::Text;
use crate::vector::{self, Vector, WIDTH};

/// Blocks overlap by one unit, because whether a unit is a trigger depends on the next.
const STRIDE: usize = WIDTH - 1;

/// A cursor over the triggers of a text, which classifies a block at a time.
pub(super) struct Triggers<'a> {
    text: Text<'a>,
    /// The byte to look for besides `:`. It is `:` again when only links with a scheme are wanted.
    dot: u8,
    block_end: usize,
    /// The triggers of the current block, one bit for each unit.
    found: u64,
}

impl<'a> Triggers<'a> {
    pub(super) fn new(text: Text<'a>, with_dots: bool) -> Self {
        Self { text, dot: if with_dots { b'.' } else { b':' }, block_end: 0, found: 0 }
    }

    /// The first trigger at or after `from`, which must never decrease.
    #[inline]
    pub(super) fn next(&mut self, mut from: usize) -> Option<usize> {
        loop {
            if from >= self.block_end {
                self.found = (from < self.text.0.len()).then(|| self.classify(from))?;
                self.block_end = from + STRIDE;
            }
            let ahead = self.found >> (from + STRIDE - self.block_end);
            if ahead != 0 {
                return Some(from + ahead.trailing_zeros() as usize);
            }
            from = self.block_end;
        }
    }

    #[inline]
    fn classify(&self, at: usize) -> u64 {
        let bytes = self.text.block(at);
        let marks = vector::mask(&bytes, |lanes| lanes.is_any_of(&[b':', self.dot]));
        marks & !vector::mask(&bytes, |lanes| lanes.within(1, b' ')) >> 1
    }
}
