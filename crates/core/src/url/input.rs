//! What happens to input before it is parsed.

use std::borrow::Cow;

use crate::memory;

/// The longest input that is read, in UTF-16 units: Chromium's limit on a URL.
pub const MAX_UNITS: usize = 2 * 1024 * 1024;

/// Whether UTF-8 text would be over [`MAX_UNITS`] as a JavaScript string.
pub fn is_too_long(input: &[u8]) -> bool {
    let units = |&byte: &u8| match byte {
        // A continuation byte.
        0x80..0xC0 => 0,
        // The first of four bytes, which become a surrogate pair.
        0xF0.. => 2,
        _ => 1,
    };
    if input.len() <= MAX_UNITS {
        return false;
    }
    // A unit takes at most three bytes, so the longest input needs no counting.
    input.len() > 3 * MAX_UNITS || input.iter().map(units).sum::<usize>() > MAX_UNITS
}

/// Whether the text has only the ASCII characters from `!` to `~`.
pub fn is_all_visible_ascii(text: &[u8]) -> bool {
    const BLOCK: usize = 16;
    // With no early exit, the compiler tests a block at once.
    let is_visible = |block: &[u8; BLOCK]| block.iter().fold(true, |all, byte| all & byte.is_ascii_graphic());
    match text.last_chunk() {
        Some(last) => is_visible(last) && text.as_chunks().0.iter().all(is_visible),
        None => text.iter().all(u8::is_ascii_graphic),
    }
}

/// Trims C0 controls and spaces from both ends.
pub(crate) fn trim(input: &[u8]) -> &[u8] {
    let start = input.iter().position(|&byte| byte > b' ').unwrap_or(input.len());
    let end = input.iter().rposition(|&byte| byte > b' ').map_or(start, |last| last + 1);
    &input[start..end]
}

/// Trims the input, and removes every tab and newline, as the Standard does first.
pub fn clean(input: &[u8]) -> Cow<'_, [u8]> {
    let trimmed = trim(input);
    match memchr::memchr3(b'\t', b'\n', b'\r', trimmed) {
        None => Cow::Borrowed(trimmed),
        Some(_) => {
            let kept = trimmed.iter().copied().filter(|byte| !matches!(byte, b'\t' | b'\n' | b'\r'));
            Cow::Owned(memory::collect(trimmed.len(), kept))
        }
    }
}
