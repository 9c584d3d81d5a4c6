//! Verdicts on a buffer of lines, read in place.

mod filter;
mod output;
mod test;

use crate::fast::{Source, Window};
use crate::memory;
use crate::vector::{self, Vector, WIDTH};

pub(crate) use filter::trimmed;
pub use filter::{Keep, filter_lines};
pub(crate) use output::Output;
pub use test::{TestLines, test_lines};

/// The first `length` bytes of `rest`. A line end, white space or nothing follows them.
pub(crate) struct Line<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Line<'a> {
    pub(crate) fn text(&self) -> &'a [u8] {
        &self.rest[..self.length]
    }
}

impl Source for Line<'_> {
    /// Takes in what follows the line, since a copy of fixed size is the cheapest.
    #[inline(always)]
    fn window(&self) -> Window {
        Window::of_padded(vector::padded(self.rest), self.length)
    }

    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        memory::ensure_room_to_parse(self.length);
        then(String::from_utf8_lossy(&self.rest[..self.length]).as_bytes())
    }
}

/// The length of the first line, which ends at LF or at `other_end`.
#[inline(always)]
fn line_length(rest: &[u8], other_end: u8) -> usize {
    match vector::mask(&vector::padded(rest), |lanes| lanes.is_any_of(&[b'\n', other_end])) {
        0 if rest.len() <= WIDTH => rest.len(),
        0 => memchr::memchr2(b'\n', other_end, rest).unwrap_or(rest.len()),
        ends => ends.trailing_zeros() as usize,
    }
}

/// How far a function over lines got.
#[derive(Default)]
pub struct Tally {
    /// Bytes of input dealt with. The caller goes on from there.
    pub read: usize,
    /// Bytes of output.
    pub written: usize,
    /// Lines dealt with, blank ones too.
    pub lines: usize,
    /// Lines that passed.
    pub accepted: usize,
    /// Lines that did not.
    pub refused: usize,
}

impl Tally {
    #[inline(always)]
    pub(crate) fn count(&mut self, is_accepted: bool) {
        self.accepted += usize::from(is_accepted);
        self.refused += usize::from(!is_accepted);
    }
}
