//! Skips to where a link may be. Every link holds a trigger: a colon or a dot with no space after it, as in
//! `https://` or `example.com`, but not `Note: the end. `.
//!
//! The cursor marks all the triggers of a stretch of text in bit masks before it returns the first. Neither marking
//! them nor reading them back then has to branch on how far apart they are, which a processor cannot predict.

use std::hint::select_unpredictable;

use super::text::Text;
use crate::vector::{self, Vector, WIDTH};

/// The blocks in a stretch: one for each bit of [`Triggers::blocks_with_any`].
const BLOCKS: usize = u64::BITS as usize;

/// A cursor over the triggers of a text.
pub(super) struct Triggers<'a> {
    text: Text<'a>,
    /// The byte to look for besides `:`. It is `:` again when only links with a scheme are wanted.
    dot: u8,
    stretch_start: usize,
    stretch_end: usize,
    /// The triggers of each block of the stretch, one bit for each unit.
    blocks: [u64; BLOCKS],
    /// One bit for each block that has a trigger.
    blocks_with_any: u64,
}

impl<'a> Triggers<'a> {
    #[inline(always)]
    pub(super) fn new(text: Text<'a>, with_dots: bool) -> Self {
        let dot = if with_dots { b'.' } else { b':' };
        Self { text, dot, stretch_start: 0, stretch_end: 0, blocks: [0; BLOCKS], blocks_with_any: 0 }
    }

    /// The first trigger at or after `from`, which must never decrease.
    #[inline(always)]
    pub(super) fn next(&mut self, mut from: usize) -> Option<usize> {
        loop {
            if from >= self.stretch_end {
                if from >= self.text.0.len() {
                    return None;
                }
                self.mark_stretch(from);
            }
            if let Some(offset) = self.next_in_stretch(from - self.stretch_start) {
                return Some(self.stretch_start + offset);
            }
            from = self.stretch_end;
        }
    }

    /// The first trigger at or after `offset`. Both are counted from the start of the stretch.
    ///
    /// It works out two candidates, one in the block of `offset` and one in the next block that has a trigger, and
    /// picks between them with no branch. Each `% BLOCKS` keeps an index in range, so that it needs no bounds check.
    #[inline(always)]
    fn next_in_stretch(&self, offset: usize) -> Option<usize> {
        let block = offset / WIDTH % BLOCKS;
        let in_block = self.blocks[block] >> (offset % WIDTH);
        let later_blocks = self.blocks_with_any & (!1 << block);
        let next_block = later_blocks.trailing_zeros() as usize % BLOCKS;
        let (start, bits) = select_unpredictable(
            in_block != 0,
            (offset, in_block),
            (next_block * WIDTH, self.blocks[next_block]),
        );
        let has_trigger = (in_block | later_blocks) != 0;
        has_trigger.then(|| start + bits.trailing_zeros() as usize)
    }

    #[inline(never)]
    fn mark_stretch(&mut self, start: usize) {
        let text = self.text;
        let dot = self.dot;
        let end = text.0.len().min(start + BLOCKS * WIDTH);
        self.stretch_start = start;
        self.stretch_end = end;
        let (whole_blocks, rest) = text.0[start..end].as_chunks();
        self.blocks_with_any = vector::tuned(
            #[inline(always)]
            || {
                let mut blocks_with_any = 0;
                // The spaces of the block after the one being marked. Only bit 0, its first unit, is used.
                let mut next_spaces = u64::from(matches!(text.at(end), '\u{1}'..=' '));
                let mut mark = |units: &[u16; WIDTH], triggers: &mut u64| {
                    let bytes = vector::narrow(units);
                    let spaces = vector::mask(&bytes, |lanes| lanes.within(1, b' '));
                    let marks = vector::mask(&bytes, |lanes| lanes.is_any_of(&[b':', dot]));
                    let before_spaces = (spaces >> 1) | (next_spaces << (WIDTH - 1));
                    *triggers = marks & !before_spaces;
                    next_spaces = spaces;
                    blocks_with_any = (blocks_with_any << 1) | u64::from(*triggers != 0);
                };
                // Backwards, because whether a block's last unit is a trigger depends on the next block.
                if !rest.is_empty() {
                    mark(&vector::padded(rest), &mut self.blocks[whole_blocks.len()]);
                }
                for (units, triggers) in whole_blocks.iter().zip(&mut self.blocks).rev() {
                    mark(units, triggers);
                }
                blocks_with_any
            },
        );
    }
}
