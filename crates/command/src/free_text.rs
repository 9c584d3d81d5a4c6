//! Decoded text in UTF-16, as the finder takes it.

use std::borrow::Cow;

use encoding_rs::mem::convert_utf8_to_utf16;
use is_url_http_core::memory;

use crate::decoding::starts_invalid;

/// An invalid byte may have been a letter, so the finder must not end a link at it, as it might at `example.com.` in
/// `example.com.\xE9vil.example`.
const STAND_IN: u16 = 'é' as u16;

pub(crate) struct FreeText {
    pub(crate) units: Vec<u16>,
    /// The indexes in `units` of the flaws, in order.
    pub(crate) flaws: Vec<usize>,
}

impl FreeText {
    pub(crate) fn of(mut decoded: &[u8]) -> Self {
        let mut units = Vec::new();
        let mut flaws = Vec::new();
        // The conversion asks for one unit more than it can write.
        memory::grow(&mut units, decoded.len() + 1);
        let mut length = 0;
        while let Some(flaw) = first_flaw(decoded) {
            length += convert_utf8_to_utf16(&decoded[..flaw], &mut units[length..]);
            memory::append(&mut flaws, &[length]);
            units[length] = STAND_IN;
            length += 1;
            // An invalid byte has been decoded to three.
            let flaw_bytes = if decoded[flaw] == 0 { 1 } else { 3 };
            decoded = decoded.get(flaw + flaw_bytes..).unwrap_or_default();
        }
        length += convert_utf8_to_utf16(decoded, &mut units[length..]);
        units.truncate(length);
        Self { units, flaws }
    }
}

/// Where the first NUL or invalid byte is.
pub(crate) fn first_flaw(decoded: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(0, 0xED, decoded).find(|&at| decoded[at] == 0 || starts_invalid(&decoded[at..]))
}

/// The same lines, with LF in place of each CRLF or CR.
pub(crate) fn with_line_feeds(lines: &[u8]) -> Cow<'_, [u8]> {
    let mut fed = Vec::new();
    let mut copied_to = 0;
    for at in memchr::memchr_iter(b'\r', lines) {
        memory::append(&mut fed, &lines[copied_to..at]);
        if lines.get(at + 1) != Some(&b'\n') {
            memory::append(&mut fed, b"\n");
        }
        copied_to = at + 1;
    }
    if copied_to == 0 {
        return lines.into();
    }
    memory::append(&mut fed, &lines[copied_to..]);
    fed.into()
}
