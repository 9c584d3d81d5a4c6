//! From a file's bytes to UTF-8, with each invalid byte kept so that it can be printed as it was.
//!
//! Such a byte is written as a lone surrogate, as Python does (PEP 383): `E9` becomes U+DCE9, which is `ED B3 A9`. Left
//! as it was, it might pass for text, since `C9 A1` is invalid in EUC-KR but is a letter in UTF-8.

use encoding_rs::{Decoder, DecoderResult, Encoding};
use is_url_http_core::memory;
use is_url_http_core::policy::PublishedList;

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The decoder reports an invalid sequence at most this many bytes after its start.
const LOOK_BACK: usize = 6;
/// Room for one character, or for the surrogates of one invalid sequence.
const SPARE: usize = 16;

/// The text that has been decoded, and not yet consumed.
pub(crate) struct Decoded {
    decoder: Decoder,
    /// The text is the first `length` bytes.
    room: Vec<u8>,
    length: usize,
    /// The file's first three bytes.
    start: Vec<u8>,
    /// The last bytes of the earlier chunks.
    recent: Vec<u8>,
    pub(crate) has_invalid_bytes: bool,
}

impl Decoded {
    /// A byte order mark overrides `encoding`, and is dropped.
    pub(crate) fn new(encoding: &'static Encoding) -> Self {
        let decoder = encoding.new_decoder();
        Self {
            decoder,
            room: Vec::new(),
            length: 0,
            start: Vec::new(),
            recent: Vec::new(),
            has_invalid_bytes: false,
        }
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.room[..self.length]
    }

    /// Whether the file started with the byte order mark of UTF-8.
    pub(crate) fn has_mark(&self) -> bool {
        self.start == BYTE_ORDER_MARK
    }

    pub(crate) fn consume(&mut self, length: usize) {
        if length > 0 {
            self.room.copy_within(length..self.length, 0);
            self.length -= length;
        }
    }

    pub(crate) fn add(&mut self, chunk: &[u8], is_last: bool) {
        let mut read = 0;
        loop {
            let end = self.length + (chunk.len() - read) + SPARE;
            memory::grow(&mut self.room, end + SPARE);
            let room = &mut self.room[self.length..end];
            let (result, more, written) =
                self.decoder.decode_to_utf8_without_replacement(&chunk[read..], room, is_last);
            read += more;
            self.length += written;
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(length, after) => {
                    self.keep(&chunk[..read], length.into(), after.into())
                }
            }
        }
        self.start.extend(chunk.iter().take(BYTE_ORDER_MARK.len() - self.start.len()));
        self.recent.extend(&chunk[chunk.len().saturating_sub(LOOK_BACK)..]);
        self.recent.drain(..self.recent.len().saturating_sub(LOOK_BACK));
    }

    /// Writes the `length` invalid bytes that come before the last `after` of those that have been read.
    fn keep(&mut self, read: &[u8], length: usize, after: usize) {
        self.has_invalid_bytes = true;
        let start = (self.recent.len() + read.len()).saturating_sub(length + after);
        for &byte in self.recent.iter().chain(read).skip(start).take(length) {
            // Half a unit of UTF-16 may look like a quote or a line feed, and must not be printed as one.
            let byte = if byte.is_ascii() { 0xFF } else { byte };
            self.room[self.length..][..3].copy_from_slice(&[0xED, 0xB0 | byte >> 6, 0x80 | byte & 0x3F]);
            self.length += 3;
        }
    }
}

/// Where the first invalid byte is in decoded text.
pub(crate) fn first_invalid(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(0xED, text).find(|&at| starts_invalid(&text[at..]))
}

pub(crate) fn starts_invalid(text: &[u8]) -> bool {
    matches!(text, [0xED, 0xB0..=0xBF, ..])
}

/// Turns the lone surrogates in decoded text back into their bytes, and gives its new length.
pub(crate) fn restore(text: &mut [u8]) -> usize {
    let mut read = first_invalid(text).unwrap_or(text.len());
    let mut written = read;
    while read < text.len() {
        (text[written], read) = match text[read..] {
            [0xED, high @ 0xB0..=0xBF, low, ..] => (high << 6 | low & 0x3F, read + 3),
            _ => (text[read], read + 1),
        };
        written += 1;
    }
    written
}

/// `None` if it has invalid bytes, or NULs, as UTF-16 does when it is read as UTF-8.
pub(crate) fn as_text(decoded: &[u8]) -> Option<&str> {
    str::from_utf8(decoded).ok().filter(|_| memchr::memchr(0, decoded).is_none())
}

/// A host list's text, or the number of its first line that is not text. Comments may hold anything, as some published
/// lists have their authors' names in Latin-1.
pub fn decode_list(bytes: &[u8], encoding: &'static Encoding) -> Result<String, u32> {
    let mut decoded = Decoded::new(encoding);
    decoded.add(bytes, true);
    let Decoded { mut room, length, .. } = decoded;
    room.truncate(length);
    let mut checked = 0;
    while let Some(at) = first_invalid(&room[checked..]) {
        checked += at;
        room[checked..][..3].fill(0);
    }
    let text = String::from_utf8(room).expect("each lone surrogate has become NULs");
    PublishedList::first_line_with_nul(&text).map_or(Ok(text), Err)
}
