//! [`Shortcut::VerbatimLink`](super::Shortcut::VerbatimLink): a link so plain that no rule is needed to find its end,
//! and its `href` is the same as its text.
//!
//! ```text
//! link   http(s):// host / rest                  https://example.com/a_b?c=d#e
//! host   small letters and digits, with single dots or hyphens between them
//! rest   letters, digits and #$%&+-./:=?@_
//! ```
//!
//! None of those characters can end a link or needs percent-encoding. An entity such as `&gt;` does end a link, but its
//! `;` is not one of those characters, so such a link is left to the general rules.

use std::ops::Range;

use super::text::Text;
use super::{Finder, arrows};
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
        if !run.read(text, start) {
            return None;
        }
        let host_offset = colon + "://".len() - start;
        if !run.has_verbatim_host(host_offset) {
            return None;
        }
        let place = start..start + run.length;
        if !self.is_whole_link(place.clone()) {
            return None;
        }
        self.policy.test(&run).then_some(place)
    }

    /// Whether the link surely ends where the run does. The run holds no bracket or quote, so a closing bracket after
    /// it cannot be part of the link.
    #[inline(always)]
    fn is_whole_link(&mut self, run: Range<usize>) -> bool {
        static TRAILING: ByteSet = ByteSet::of(b".:?");
        static CLOSERS: ByteSet = ByteSet::range(0, b' ').with(b")]}>");
        let is_in = |set: &ByteSet, character| u8::try_from(character).is_ok_and(|byte| set.contains(byte));
        let text = self.text;
        let next = text.at(run.end);
        // Leave two cases to the general rules. Markdown's emphasis may end inside the run: `_https://example.com/a_`.
        // And the last dot of `/a.` is usually left off, but is kept in `<https://example.com/a.>`.
        if text.before(run.start) == '_' || is_in(&TRAILING, text.before(run.end)) {
            return false;
        }
        // The run may also end in the first half of an arrow: `/old->`.
        if next == '>' && arrows::is_shaft(text.before(run.end)) {
            return false;
        }
        self.delimiters.start_link(run.start);
        is_in(&CLOSERS, next) || (matches!(next, '"' | '\'' | '`') && self.delimiters.closes(run.end))
    }
}

impl VerbatimRun {
    /// Reads the run that starts at `start`. Returns false if it is too long, or if a path segment starts with `.` or
    /// `%`. That may be a dot segment, which the parser removes from the `href`: `/a/../b`, `/a/%2e`.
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
            let segment_starts = (slashes << 1) | u64::from(follows_slash);
            let count = allowed.trailing_ones() as usize;
            let dots_and_percents = vector::mask(block, |lanes| lanes.is_any_of(b".%"));
            let may_have_dot_segment = (dots_and_percents & segment_starts & vector::first(count)) != 0;
            if may_have_dot_segment {
                return false;
            }
            self.length += count;
            if count < WIDTH {
                return true;
            }
            follows_slash = (slashes >> (WIDTH - 1)) != 0;
        }
        false
    }

    /// Whether the run has a host from `start` up to a slash, and the `href` would spell that host the same way. False
    /// for `Example.com`, which becomes lower case, and for `0x7f.1`, which becomes the address 127.0.0.1.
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

/// The window is the first block as it is, since the host is known to end at a slash within the run. The compiler can
/// then share the masks of [`VerbatimRun::has_verbatim_host`] with the policy's first step.
impl Source for VerbatimRun {
    #[inline(always)]
    fn window(&self) -> Window {
        Window::of_padded(self.blocks[0], self.length)
    }

    #[inline(always)]
    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        then(&self.blocks.as_flattened()[..self.length])
    }
}
