//! Skips to where a link may be. Every link holds a trigger: a colon or a dot with no space after it, as in
//! `https://` or `example.com`, but not `Note: the end. `.
//!
//! The cursor marks a whole stretch of text in bit masks before it returns the first mark. Neither making the marks nor
//! reading them back then has to branch on how far apart they are, which a processor cannot predict.

use std::hint::select_unpredictable;

use super::shortcuts::{Permissions, Shortcut};
use super::text::Text;
use crate::vector::{self, Vector, WIDTH, Work};

/// The blocks in a stretch: one for each bit of [`Triggers::blocks_with_any`].
const BLOCKS: usize = u64::BITS as usize;

/// A cursor over the triggers of a text.
pub(super) struct Triggers<'a> {
    text: Text<'a>,
    /// Without dots, only each `:/` is marked.
    with_dots: bool,
    permissions: Permissions<'a>,
    /// The position after the colon of the last `:/` that the cursor has leapt to.
    leapt_to: usize,
    stretch_start: usize,
    stretch_end: usize,
    /// The marks of each block of the stretch, one bit for each unit.
    blocks: [u64; BLOCKS],
    /// One bit for each block that has a mark.
    blocks_with_any: u64,
}

impl<'a> Triggers<'a> {
    pub(super) fn new(text: Text<'a>, with_dots: bool, permissions: Permissions<'a>) -> Self {
        let blocks = [0; BLOCKS];
        Self {
            text,
            with_dots,
            permissions,
            leapt_to: 0,
            stretch_start: 0,
            stretch_end: 0,
            blocks,
            blocks_with_any: 0,
        }
    }

    /// The first trigger at or after `from`, which must never decrease.
    #[inline(always)]
    pub(super) fn next(&mut self, from: usize) -> Option<usize> {
        if self.with_dots { self.next_mark(from) } else { self.next_colon(from) }
    }

    /// Leaps to the next word that has a `:/`. An earlier colon of that word counts too, as the URL that it starts
    /// would hide the link: `blob:https://example.com/a`.
    fn next_colon(&mut self, from: usize) -> Option<usize> {
        let text = self.text;
        let is_colon = |at: &usize| text.at(*at) == ':';
        if from < self.leapt_to {
            return (from..self.leapt_to).find(is_colon);
        }
        let mark = self.next_mark(from)?;
        self.leapt_to = mark + 1;
        if !self.permissions.may_use(Shortcut::Leap) {
            return (from..=mark).find(is_colon);
        }
        let word = (from..mark).rev().take_while(|&at| text.at(at) > ' ');
        word.filter(is_colon).last().or(Some(mark))
    }

    #[inline(always)]
    fn next_mark(&mut self, mut from: usize) -> Option<usize> {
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

    #[inline(never)]
    fn mark_stretch(&mut self, start: usize) {
        self.stretch_start = start;
        self.stretch_end = self.text.0.len().min(start + BLOCKS * WIDTH);
        vector::on_widest(MarkStretch(self));
    }

    /// The first mark at or after `offset`. Both are counted from the start of the stretch.
    ///
    /// It works out two candidates, one in the block of `offset` and one in the next block that has a mark, and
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
        let has_mark = (in_block | later_blocks) != 0;
        has_mark.then(|| start + bits.trailing_zeros() as usize)
    }
}

struct MarkStretch<'a, 'b>(&'b mut Triggers<'a>);

impl Work for MarkStretch<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Triggers { text, with_dots, stretch_start, stretch_end, ref mut blocks, .. } = *self.0;
        let (whole_blocks, rest) = text.0[stretch_start..stretch_end].as_chunks();
        let mut marker = Marker::new(with_dots, text.at(stretch_end));
        if !rest.is_empty() {
            blocks[whole_blocks.len()] = marker.mark_previous::<V>(&vector::padded(rest));
        }
        for (units, marks) in whole_blocks.iter().zip(blocks).rev() {
            *marks = marker.mark_previous::<V>(units);
        }
        self.0.blocks_with_any = marker.blocks_with_any;
    }
}

/// Marks blocks from the last to the first, because whether a block's last unit is marked depends on the next block.
struct Marker {
    /// The byte to mark besides `:`, or else `:` again.
    dot: u8,
    /// A mark is followed by a byte in this range, or if `flip` has every bit set, by one outside it.
    next: [u8; 2],
    flip: u64,
    /// The mask of that range in the block that was marked last.
    later_in_range: u64,
    blocks_with_any: u64,
}

impl Marker {
    fn new(with_dots: bool, after_stretch: char) -> Self {
        let (dot, next, flip) = if with_dots { (b'.', [1, b' '], u64::MAX) } else { (b':', [b'/'; 2], 0) };
        let later_in_range = (char::from(next[0])..=char::from(next[1])).contains(&after_stretch).into();
        Self { dot, next, flip, later_in_range, blocks_with_any: 0 }
    }

    #[inline(always)]
    fn mark_previous<V: Vector>(&mut self, units: &[u16; WIDTH]) -> u64 {
        let Self { dot, next: [first, last], .. } = *self;
        let bytes = V::narrow(units);
        let in_range = V::mask(
            &bytes,
            #[inline(always)]
            |lanes| lanes.within(first, last),
        );
        let punctuation = V::mask(
            &bytes,
            #[inline(always)]
            |lanes| lanes.is_any_of(&[b':', dot]),
        );
        let before_range = (in_range >> 1) | (self.later_in_range << (WIDTH - 1));
        let marks = punctuation & (before_range ^ self.flip);
        self.later_in_range = in_range;
        self.blocks_with_any = (self.blocks_with_any << 1) | u64::from(marks != 0);
        marks
    }
}
