//! The start of an input, which is all that most verdicts need.

use std::hint::select_unpredictable;

use crate::url::{Scheme, authority};
use crate::vector::{self, Vector, WIDTH};

/// Input whose start is cheaper to read than the whole, such as a JavaScript string, which has to be copied out.
pub trait Source {
    /// Reads the start of the input.
    fn window(&self) -> Window;

    /// Calls `then` with the whole input as UTF-8. `window` must come from this source.
    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T;
}

impl<Text: AsRef<[u8]> + ?Sized> Source for Text {
    fn window(&self) -> Window {
        Window::of_utf8(self.as_ref())
    }

    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        then(self.as_ref())
    }
}

/// Enough for `https://` and a host of 39 characters, which few real hosts exceed.
pub const SHORT_WIDTH: usize = 48;

/// The first 64 bytes or UTF-16 units of an input, one byte for each.
pub struct Window {
    pub(super) bytes: [u8; WIDTH],
    /// The input's length, capped at [`WIDTH`]. At the cap, more input may follow. Below it, the byte after the
    /// input is a control or a space, which stops a scan.
    pub(super) length: usize,
}

impl Window {
    /// The window of a whole UTF-8 input.
    pub fn of_utf8(input: &[u8]) -> Self {
        Self::of_padded(vector::padded(input), input.len())
    }

    /// The window of a UTF-16 input of `length` units, padded as for [`Window::of_padded`].
    pub fn of_utf16(units: &[u16; WIDTH], length: usize) -> Self {
        Self::of_padded(vector::narrow(units), length)
    }

    /// A window that is quicker to fill and to scan, but shows only the first [`SHORT_WIDTH`] units. If the input may
    /// go on, the rest is NULs. No step reads past one, so they can only make it answer "undecided".
    pub fn of_short_utf16(units: &[u16; SHORT_WIDTH], length: usize) -> Self {
        let length = select_unpredictable(length < SHORT_WIDTH, length, WIDTH);
        Self { bytes: vector::narrow(&vector::padded(units)), length }
    }

    /// The window of an input of `length` bytes. If that is under 64, and the authority runs to the input's end,
    /// the next byte must be a control or a space.
    pub fn of_padded(bytes: [u8; WIDTH], length: usize) -> Self {
        Self { bytes, length: length.min(WIDTH) }
    }

    /// The window of the same input with `http://` or `https://` before it.
    pub(crate) fn after(&self, scheme: Scheme) -> Self {
        let mut bytes = [0; WIDTH + 8];
        bytes[..8].copy_from_slice(if scheme == Scheme::Https { b"https://" } else { b"http://\0" });
        bytes[scheme.host_start()..][..WIDTH].copy_from_slice(&self.bytes);
        Self::of_padded(vector::padded(&bytes), scheme.host_start() + self.length)
    }

    /// The whole input, if it is ASCII and shorter than the window.
    pub fn whole(&self) -> Option<&[u8]> {
        let ascii = vector::mask(&self.bytes, |lanes| lanes.within(1, 0x7F));
        let is_whole = self.length < WIDTH && ascii.trailing_ones() as usize >= self.length;
        is_whole.then(|| &self.bytes[..self.length])
    }

    /// Whether the input is shorter than the window, and has only the ASCII characters from `!` to `~`.
    pub(crate) fn is_all_visible_ascii(&self) -> bool {
        let visible = vector::mask(&self.bytes, |lanes| lanes.within(b'!', b'~'));
        self.length < WIDTH && visible.trailing_ones() as usize >= self.length
    }

    /// The scheme, if the input starts with `http://` or `https://` in any case.
    pub(super) fn scheme(&self) -> Option<Scheme> {
        // Both are common, so a branch on which it is would mispredict. The fifth byte tells which to compare with.
        let word = self.word_before(8);
        let is_https = (word >> 32) as u8 != b':';
        // Setting bit 5 lower-cases the scheme's letters. `http://` has only seven bytes, so the eighth is ignored.
        let (ignored_bits, expected) = select_unpredictable(
            is_https,
            (0x0000_0020_2020_2020, u64::from_le_bytes(*b"https://")),
            (0xFF00_0000_2020_2020, u64::from_le_bytes(*b"http://\xFF")),
        );
        let scheme = select_unpredictable(is_https, Scheme::Https, Scheme::Http);
        (word | ignored_bits == expected).then_some(scheme)
    }

    /// Reads the optional port after a host that ends at `end`. `None` if the port is invalid, or if the authority does
    /// not end right after it and within the window.
    #[inline(always)]
    pub(super) fn after_host(&self, end: usize, scheme: Scheme) -> Option<AfterHost> {
        // A host is followed by `/` about as often as by the end of the input, so a branch would mispredict.
        let next = select_unpredictable(end == self.length, b'/', *self.bytes.get(end)?);
        if authority::TERMINATORS.contains(next) {
            return Some(AfterHost { port: scheme.default_port(), tail_start: end });
        }
        read_port(&self.bytes[..self.length], end, scheme).filter(|after| after.tail_start < WIDTH)
    }

    pub(super) fn lowercased(&self) -> [u8; WIDTH] {
        let mut bytes = self.bytes;
        bytes.make_ascii_lowercase();
        bytes
    }

    /// The eight bytes before `end`, as a little-endian integer.
    pub(super) fn word_before(&self, end: usize) -> u64 {
        self.bytes[..end].last_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }
}

/// The end of an authority.
#[derive(Clone, Copy)]
pub(super) struct AfterHost {
    /// As given, or else the scheme's default.
    pub(super) port: u16,
    /// Where the path, query or fragment starts, or else the input's length.
    pub(super) tail_start: usize,
}

/// Reads the optional port, such as `:8080`, that starts at `host_end`. `None` if it is over 65535, or if the authority
/// does not end after it.
pub(super) fn read_port(text: &[u8], host_end: usize, scheme: Scheme) -> Option<AfterHost> {
    let mut port = 0;
    let mut end = host_end;
    if text.get(host_end) == Some(&b':') {
        end += 1;
        while let Some(digit @ b'0'..=b'9') = text.get(end) {
            port = u16::try_from(10 * u32::from(port) + u32::from(digit - b'0')).ok()?;
            end += 1;
        }
    }
    let has_digits = end > host_end + 1;
    let port = if has_digits { port } else { scheme.default_port() };
    let ends_authority =
        text.get(end).map_or(end == text.len(), |&next| authority::TERMINATORS.contains(next));
    ends_authority.then_some(AfterHost { port, tail_start: end })
}
