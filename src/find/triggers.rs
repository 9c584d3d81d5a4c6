//! Skips to where a link may be: every link has a colon or a dot with no space after it.

use super::text::Text;
use crate::vector::{self, WIDTH};

/// A block's last unit is only there to show what follows the one before.
const STRIDE: usize = WIDTH - 1;

pub struct Triggers<'a> {
    text: Text<'a>,
    /// A dot, or a second colon if dots are not wanted.
    dot: u8,
    block_end: usize,
    found: u64,
}

impl<'a> Triggers<'a> {
    pub fn new(text: Text<'a>, with_dots: bool) -> Self {
        Self { text, dot: if with_dots { b'.' } else { b':' }, block_end: 0, found: 0 }
    }

    /// The first trigger at or after `from`, which must never decrease.
    #[inline]
    pub fn next(&mut self, mut from: usize) -> Option<usize> {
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
