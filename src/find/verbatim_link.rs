//! [`Shortcut::VerbatimLink`](super::Shortcut::VerbatimLink): a link whose end needs no rule, and which is its own `href`.
//!
//! ```text
//! link   http(s):// host / rest                  https://example.com/a_b?c=d#e
//! host   small letters and digits, with single dots or hyphens between them
//! rest   letters, digits and #$%&+-./:=?@_
//! ```
//!
//! None of those characters can end a link or needs an escape. An entity such as `&gt;` ends one, but it has a `;`.

use std::ops::Range;

use super::Finder;
use super::text::Text;
use crate::byte_set::ByteSet;
use crate::fast::name::{NameBytes, NameMasks};
use crate::fast::{Source, Window};
use crate::vector::{self, Vector, WIDTH};

/// A longer link is left to the general rules.
const MAX_BLOCKS: usize = 4;

/// The run of a verbatim link's characters that starts at its scheme.
struct VerbatimRun {
    /// The run, and whatever follows it in its last block.
    blocks: [[u8; WIDTH]; MAX_BLOCKS],
    length: usize,
}

impl Finder<'_> {
    /// The range of the verbatim link whose scheme ends at `colon`, if there is one and the policy accepts it.
    #[inline(always)]
    pub(super) fn verbatim_link(&mut self, colon: usize) -> Option<Range<usize>> {
        let text = self.text;
        if !text.has(colon, "://") {
            return None;
        }
        let start = self.http_start(colon)?;
        let mut run = VerbatimRun { blocks: [[0; WIDTH]; MAX_BLOCKS], length: 0 };
        let is_verbatim = run.read(text, start)
            && run.has_verbatim_host(colon + "://".len() - start)
            && self.is_whole_link(start..start + run.length);
        (is_verbatim && self.policy.test(&run)).then_some(start..start + run.length)
    }

    /// Whether a link that opens no bracket or quote is exactly this run.
    #[inline(always)]
    fn is_whole_link(&mut self, run: Range<usize>) -> bool {
        static TRAILING: ByteSet = ByteSet::of(b".:?");
        static CLOSERS: ByteSet = ByteSet::range(0, b' ').with(b")]}>");
        let is_in = |set: &ByteSet, character| u8::try_from(character).is_ok_and(|byte| set.contains(byte));
        let (text, next) = (self.text, self.text.at(run.end));
        // Markdown's emphasis may end inside the run: `_https://example.com/a_`. The dot of `/a.` is left off, unless
        // a wrapper holds the link.
        if text.before(run.start) == '_' || is_in(&TRAILING, text.before(run.end)) {
            return false;
        }
        self.delimiters.start_link(run.start);
        is_in(&CLOSERS, next) || matches!(next, '"' | '\'' | '`') && self.delimiters.closes(run.end)
    }
}

impl VerbatimRun {
    /// False if it is too long, or may have a dot segment that the `href` would lack: `/a/../b`, `/a/%2e`.
    #[inline(always)]
    fn read(&mut self, text: Text, start: usize) -> bool {
        let mut follows_slash = false;
        for block in &mut self.blocks {
            *block = text.block(start + self.length);
            let allowed = vector::mask(block, |lanes| {
                let letters = lanes.within(b'?', b'Z').or(lanes.within(b'a', b'z'));
                letters.or(lanes.within(b'#', b'&')).or(lanes.within(b'-', b':')).or(lanes.is_any_of(b"+=_"))
            });
            let slashes = vector::mask(block, |lanes| lanes.equals(b'/'));
            let segment_starts = slashes << 1 | u64::from(follows_slash);
            let count = allowed.trailing_ones() as usize;
            if vector::mask(block, |lanes| lanes.is_any_of(b".%")) & segment_starts & vector::first(count)
                != 0
            {
                return false;
            }
            self.length += count;
            if count < WIDTH {
                return true;
            }
            follows_slash = slashes >> (WIDTH - 1) != 0;
        }
        false
    }

    /// Whether a host that the `href` would spell the same way runs from `start` to a slash. Not so `Example.com`, nor
    /// `0x7f.1`, which is an address.
    #[inline(always)]
    fn has_verbatim_host(&self, start: usize) -> bool {
        let block = &self.blocks[0];
        let host =
            NameMasks::at_start_of(NameBytes::in_block(block).after(start).without_loose_punctuation());
        let end = start + host.length;
        let capitals_and_underscores = vector::mask(block, |lanes| lanes.within(b'A', b'_'));
        block.get(end) == Some(&b'/')
            && capitals_and_underscores.trailing_zeros() as usize > end
            && block[start + host.last_label_start()].is_ascii_lowercase()
    }
}

/// Clearing the first block past the run's end is cheaper than the copy of variable length that a slice would need.
impl Source for VerbatimRun {
    #[inline(always)]
    fn window(&self) -> Window {
        let (mut bytes, length) = (self.blocks[0], self.length.min(WIDTH));
        for (byte, at) in bytes.iter_mut().zip(0..) {
            *byte = if at < length as i8 { *byte } else { 0 };
        }
        Window::of_padded(bytes, length)
    }

    #[inline(always)]
    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        then(&self.blocks.as_flattened()[..self.length])
    }
}
