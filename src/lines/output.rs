//! Where the command's fast paths write.

use crate::vector::WIDTH;

/// The caller's buffer, filled from its start.
pub(crate) struct Output<'a> {
    bytes: &'a mut [u8],
    written: usize,
}

impl<'a> Output<'a> {
    pub(crate) fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, written: 0 }
    }

    /// Writes all of the parts, or none of them and answers false.
    #[inline(always)]
    pub(crate) fn push<const COUNT: usize>(&mut self, parts: [&[u8]; COUNT]) -> bool {
        let fits = parts.iter().map(|part| part.len()).sum::<usize>() <= self.bytes.len() - self.written;
        if fits {
            for part in parts {
                self.bytes[self.written..][..part.len()].copy_from_slice(part);
                self.written += part.len();
            }
        }
        fits
    }

    /// [`Self::push`] for the first `length` bytes of `rest` and a line feed.
    #[inline(always)]
    pub(super) fn push_line(&mut self, rest: &[u8], length: usize) -> bool {
        match (rest.first_chunk::<WIDTH>(), self.bytes[self.written..].first_chunk_mut()) {
            // Copying a whole block, of which the next line overwrites the rest, is faster than a copy of any length.
            (Some(block), Some(room)) if length < WIDTH => {
                *room = *block;
                room[length] = b'\n';
                self.written += length + 1;
                true
            }
            _ => self.push([&rest[..length], b"\n"]),
        }
    }

    pub(crate) fn written(&self) -> usize {
        self.written
    }
}
