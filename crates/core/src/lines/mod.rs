//! Verdicts on a buffer of lines, read in place.

pub mod batches;
mod test;

use crate::fast::{Source, Window};
use crate::memory;
use crate::vector::{self, Vector, WIDTH};

pub use test::{TestLines, test_lines};

/// The first `length` bytes of `rest`. A line end, white space or nothing follows them.
#[derive(Clone, Copy)]
pub struct InputLine<'a> {
    pub rest: &'a [u8],
    pub length: usize,
}

impl<'a> InputLine<'a> {
    pub fn whole(text: &'a [u8]) -> Self {
        Self { rest: text, length: text.len() }
    }

    pub fn text(&self) -> &'a [u8] {
        &self.rest[..self.length]
    }
}

impl Source for InputLine<'_> {
    /// The window also holds the bytes after the line, since a copy of fixed size is the cheapest.
    fn window(&self) -> Window {
        Window::of_padded(vector::padded(self.rest), self.length)
    }

    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        memory::ensure_room_to_parse(self.length);
        // `from_utf8_lossy` reads a byte at a time, even where there is nothing to replace.
        let text = self.text();
        let repaired = (!text.is_ascii()).then(|| String::from_utf8_lossy(text));
        then(repaired.as_ref().map_or(text, |repaired| repaired.as_bytes()))
    }
}

/// The length of the first line, which ends at LF or at `other_end`.
pub fn line_length(rest: &[u8], other_end: u8) -> usize {
    let ends_in_first_block =
        vector::mask(&vector::padded(rest), |lanes| lanes.is_any_of(&[b'\n', other_end]));
    match ends_in_first_block {
        0 if rest.len() <= WIDTH => rest.len(),
        0 => memchr::memchr2(b'\n', other_end, rest).unwrap_or(rest.len()),
        ends => ends.trailing_zeros() as usize,
    }
}

/// How far [`test_lines`] got.
pub struct Progress {
    /// Bytes of input dealt with. The caller goes on from there.
    pub read: usize,
    /// Bytes of output.
    pub written: usize,
}
