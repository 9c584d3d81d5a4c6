//! Decoded text in UTF-16, as the finder takes it.

use std::borrow::Cow;

use encoding_rs::mem::convert_utf8_to_utf16;
use is_url_http_core::memory;
use is_url_http_core::vector::WIDTH;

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
            length += convert(&decoded[..flaw], &mut units[length..]);
            memory::append(&mut flaws, &[length]);
            units[length] = STAND_IN;
            length += 1;
            // An invalid byte has been decoded to three.
            let flaw_bytes = if decoded[flaw] == 0 { 1 } else { 3 };
            decoded = decoded.get(flaw + flaw_bytes..).unwrap_or_default();
        }
        length += convert(decoded, &mut units[length..]);
        units.truncate(length);
        Self { units, flaws }
    }
}

/// `convert_utf8_to_utf16`, which by itself takes a fifth of the time of `--find`. Runs of ASCII need only be widened.
fn convert(mut utf8: &[u8], units: &mut [u16]) -> usize {
    // A run of either kind ends between characters, since it has ASCII on one side.
    let run_length = |utf8: &[u8], is_ascii| -> usize {
        utf8.chunks(WIDTH).take_while(|block| block.is_ascii() == is_ascii).map(<[u8]>::len).sum()
    };
    let mut length = 0;
    while !utf8.is_empty() {
        let (ascii, rest) = utf8.split_at(run_length(utf8, true));
        for (unit, &byte) in units[length..].iter_mut().zip(ascii) {
            *unit = byte.into();
        }
        length += ascii.len();
        let (others, rest) = rest.split_at(run_length(rest, false));
        length += convert_utf8_to_utf16(others, &mut units[length..]);
        utf8 = rest;
    }
    length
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

#[cfg(test)]
mod tests {
    use super::{FreeText, WIDTH};

    #[test]
    fn a_character_is_whole_wherever_a_block_ends() {
        for character in ["é", "한", "😀"] {
            for before in 0..2 * WIDTH {
                for count in [1, WIDTH] {
                    let ascii = "a".repeat(before);
                    let text = [&ascii[..], &character.repeat(count)].concat().repeat(2);
                    assert!(
                        FreeText::of(text.as_bytes()).units.into_iter().eq(text.encode_utf16()),
                        "{text}"
                    );
                }
            }
        }
    }
}
