//! Judges the commonest URLs from their first 64 bytes, without the parser.
//!
//! It accepts `http(s)://`, an ASCII domain under a known TLD and an optional port, as in
//! `https://example.com:8080/a`. It refuses input that cannot start with `http`, such as `ftp://example.com`. All
//! else is [`Scan::Undecided`] and goes to the parser: credentials, IP addresses, Unicode, punycode, an unknown TLD,
//! or an authority that runs past the window.
//!
//! `tests/fast_path.rs` and the `fast_path` fuzz target check that every answer it gives is the parser's.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::byte_set::ByteSet;
use crate::url::{Scheme, authority};
use crate::vector::{self, Lanes, WIDTH};
use crate::{Buffer, push_decimal, tld};

/// Input whose start is cheaper to read than the whole, such as a JavaScript string, which has to be copied out.
pub trait Source {
    /// Reads the start of the input.
    fn window(&self) -> Window;

    /// Calls `then` with the whole input as UTF-8. `window` must come from this source.
    fn with_text<T>(&self, window: &Window, then: impl FnOnce(&[u8]) -> T) -> T;
}

impl Source for [u8] {
    #[inline]
    fn window(&self) -> Window {
        Window::of_utf8(self)
    }

    #[inline]
    fn with_text<T>(&self, _: &Window, then: impl FnOnce(&[u8]) -> T) -> T {
        then(self)
    }
}

/// The first 64 bytes or UTF-16 units of an input, one byte for each.
pub struct Window {
    bytes: [u8; WIDTH],
    /// The input's length, capped at [`WIDTH`]. At the cap, more input may follow. Below it, the byte after the
    /// input is a control or a space, which stops a scan.
    length: usize,
}

/// What a window shows about its input.
pub enum Scan {
    /// The input passes the default rule, whatever follows the window.
    Plain(Plain),
    /// The input is not an absolute http(s) URL, whatever follows the window.
    NotHttp,
    /// Only the parser can tell.
    Undecided,
}

/// Where the parts of a common URL lie in its input.
pub struct Plain {
    /// The scheme, which may have been written in any case.
    pub scheme: Scheme,
    /// The host's range in the input.
    pub host: Range<usize>,
    /// The port as given, or else the scheme's default.
    pub port: u16,
    /// Where the path, query or fragment starts, or else the input's length.
    pub tail_start: usize,
}

impl Window {
    /// The window of a whole UTF-8 input.
    #[inline]
    pub fn of_utf8(input: &[u8]) -> Self {
        Self::of_padded(vector::padded(input), input.len())
    }

    /// The window of a UTF-16 input of `length` units, padded as for [`Window::of_padded`].
    #[inline]
    pub fn of_utf16(units: &[u16; WIDTH], length: usize) -> Self {
        Self::of_padded(vector::narrow(units), length)
    }

    /// The window of an input of `length` bytes. If that is under 64, the next byte must be a control or a space.
    #[inline]
    pub fn of_padded(bytes: [u8; WIDTH], length: usize) -> Self {
        Self { bytes, length: length.min(WIDTH) }
    }

    /// The whole input, if it is ASCII and shorter than the window.
    #[inline]
    pub fn whole(&self) -> Option<&[u8]> {
        let ascii = vector::mask(&self.bytes, |lanes| lanes.within(1, 0x7F));
        (self.length < WIDTH && ascii.trailing_ones() as usize >= self.length)
            .then(|| &self.bytes[..self.length])
    }

    /// Judges the input as far as the window allows.
    #[inline(always)]
    pub fn scan(&self) -> Scan {
        let Some(scheme) = self.scheme() else {
            return if self.rules_out_http() { Scan::NotHttp } else { Scan::Undecided };
        };
        self.plain(scheme).map_or(Scan::Undecided, Scan::Plain)
    }

    /// Matches `http://` or `https://` in any case. Both are common, so a branch on which it is would mispredict.
    #[inline(always)]
    fn scheme(&self) -> Option<Scheme> {
        let start = self.word_before(8) | 0x2020_2020;
        let is_https = (start >> 32) as u8 | 0x20 == b's';
        let separator = (start >> (32 + 8 * u32::from(is_https))) as u32 & 0xFF_FFFF;
        (start as u32 == u32::from_le_bytes(*b"http") && separator == u32::from_le_bytes(*b"://\0"))
            .then_some(if is_https { Scheme::Https } else { Scheme::Http })
    }

    /// Whether the input differs from `http` at a byte that the parser would not strip. True for `ftp:`, and false
    /// for `ht\ttp:`.
    fn rules_out_http(&self) -> bool {
        let mut pairs = self.bytes[..self.length].iter().zip(b"http");
        pairs.find(|&(byte, expected)| byte | 0x20 != *expected).is_some_and(|(&byte, _)| byte > b' ')
    }

    #[inline(always)]
    fn plain(&self, scheme: Scheme) -> Option<Plain> {
        let start = "http://".len() + usize::from(scheme == Scheme::Https);
        let alphanumeric = vector::mask(&self.bytes, Lanes::is_alphanumeric) >> start;
        let dots = vector::mask(&self.bytes, |lanes| lanes.equals(b'.')) >> start;
        let joiners = vector::mask(&self.bytes, |lanes| lanes.is_any_of(b"-_")) >> start;

        let host_bytes = alphanumeric | dots | joiners;
        // Bit 0 is the host's first byte. Adding 1 carries through the host's bits, and sets the first after them.
        let past_host = !host_bytes & (host_bytes + 1);
        let (dots, joiners) = (dots & (past_host - 1), joiners & (past_host - 1));
        let label_starts = dots << 1 | 1;
        let label_ends = (dots | past_host) >> 1;
        // `--` as a label's third and fourth bytes, as in `xn--`.
        let maybe_punycode = label_starts << 2 & joiners & joiners >> 1;
        // The host needs a dot, and each label a letter or digit at both ends. No length check is needed, as a
        // window is too small to exceed DNS's limits.
        if dots == 0 || (label_starts | label_ends) & !alphanumeric | maybe_punycode != 0 {
            return None;
        }

        let end = start + past_host.trailing_zeros() as usize;
        let (port, tail_start) =
            if self.ends_authority(end) { (scheme.default_port(), end) } else { self.port(end, scheme)? };
        self.is_tld(start + dots.ilog2() as usize + 1..end).then_some(Plain {
            scheme,
            host: start..end,
            port,
            tail_start,
        })
    }

    #[inline(always)]
    fn ends_authority(&self, at: usize) -> bool {
        // A host is followed by `/` about as often as by the end of the input, so a branch would mispredict.
        at < WIDTH
            && authority::TERMINATORS.contains(select_unpredictable(at == self.length, b'/', self.bytes[at]))
    }

    /// Reads `:8080` after the host. Returns the port and where it ends.
    #[inline(never)]
    fn port(&self, host_end: usize, scheme: Scheme) -> Option<(u16, usize)> {
        let after_colon = self.bytes.get(host_end..self.length)?.strip_prefix(b":")?;
        let (digits, _) = ByteSet::DIGITS.split_after_run(after_colon);
        let end = host_end + 1 + digits.len();
        Some((authority::parse_port(digits, scheme)?, end)).filter(|_| self.ends_authority(end))
    }

    #[inline(always)]
    fn is_tld(&self, label: Range<usize>) -> bool {
        if label.len() > tld::SHORT {
            return self.is_long_tld(label);
        }
        // Setting bit 5 lower-cases a letter. Of the other host bytes it changes only `_`, which is in no TLD.
        let lowered = self.word_before(label.end) | 0x2020_2020_2020_2020;
        tld::contains_short(lowered >> (8 * (tld::SHORT - label.len())))
    }

    #[inline(never)]
    fn is_long_tld(&self, label: Range<usize>) -> bool {
        tld::contains(&self.lowercased()[label])
    }

    #[inline(always)]
    fn lowercased(&self) -> [u8; WIDTH] {
        let mut bytes = self.bytes;
        bytes.make_ascii_lowercase();
        bytes
    }

    /// The eight bytes before `end`, as a little-endian integer.
    #[inline(always)]
    fn word_before(&self, end: usize) -> u64 {
        self.bytes[..end].last_chunk().map_or(0, |&word| u64::from_le_bytes(word))
    }
}

/// Where an accepted URL's `href` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Href {
    /// The input is already its own `href`, so nothing was written.
    SameAsInput,
    /// It was appended to the output buffer.
    Written,
}

impl Plain {
    /// The host as it was written.
    #[inline(always)]
    pub fn host_in<'a>(&self, window: &'a Window) -> &'a [u8] {
        window.bytes.get(self.host.clone()).unwrap_or_default()
    }

    /// Gives the `href` of the scanned input. `None` if its tail may need the parser, as `/a/../b` and `/é` do.
    #[inline(always)]
    pub fn serialize(&self, window: &Window, input: &[u8], out: &mut Buffer) -> Option<Href> {
        if !is_verbatim(window, input) {
            return None;
        }
        let tail = &input[self.tail_start..];
        let capitals = vector::mask(&window.bytes, |lanes| lanes.within(b'A', b'Z'));
        if capitals.trailing_zeros() as usize >= self.host.end && window.bytes[self.host.end] == b'/' {
            return Some(Href::SameAsInput);
        }
        // Copying the whole window and truncating is faster than a copy of variable length.
        let host_end = out.len() + self.host.end;
        out.extend_from_slice(&window.lowercased());
        out.truncate(host_end);
        if self.port != self.scheme.default_port() {
            out.push(b':');
            push_decimal(self.port, out);
        }
        if !tail.starts_with(b"/") {
            out.push(b'/');
        }
        if !tail.is_empty() {
            out.extend_from_slice(tail);
        }
        Some(Href::Written)
    }
}

/// Whether nothing in the input would be dropped, escaped or read as a dot segment, in any part of a URL.
#[inline(always)]
fn is_verbatim(window: &Window, input: &[u8]) -> bool {
    let Some(last) = input.last_chunk() else {
        return maybe_rewritten(&window.bytes) & vector::first(input.len()) == 0;
    };
    // Blocks overlap by a byte, so that a slash and what follows it are together in one of them.
    let blocks = (0..input.len()).step_by(WIDTH - 1).map(|at| input[at..].first_chunk().unwrap_or(last));
    blocks.map(maybe_rewritten).all(|mask| mask == 0)
}

/// The mask of bytes that the serialiser might change: those it may escape, and a `.` or `%` after a slash.
#[inline(always)]
fn maybe_rewritten(block: &[u8; WIDTH]) -> u64 {
    let escaped =
        vector::mask(block, |lanes| lanes.within(b'!', b'~').inverted().or(lanes.is_any_of(b"\"'<>\\^`{}")));
    let slashes = vector::mask(block, |lanes| lanes.equals(b'/'));
    escaped | vector::mask(block, |lanes| lanes.is_any_of(b".%")) & slashes << 1
}
