//! The only two guesses at an encoding: UTF-16 without a byte order mark, and Windows-1252 in free text.

use is_url_http_core::find::WINDOWS_1252;
use is_url_http_core::memory;

/// Guesses a file's encoding from its first bytes, and returns the label for `TextDecoder`.
///
/// In UTF-16, each ASCII character has a NUL beside it: `h` is `68 00` in little-endian and `00 68` in big-endian.
pub fn guess_encoding(sample: &[u8]) -> &'static str {
    // Counts the two-byte units that have ASCII at that index, and a NUL at the other.
    let count_ascii = |index: usize| {
        let is_ascii = |unit: &&[u8; 2]| matches!(unit[index], b'\t'..=b'~') && unit[1 - index] == 0;
        sample.as_chunks().0.iter().filter(is_ascii).count()
    };
    let little_endian = count_ascii(0);
    let big_endian = count_ascii(1);
    let is_mostly_ascii = 4 * little_endian.max(big_endian) > sample.len();
    if is_mostly_ascii {
        return if little_endian >= big_endian { "utf-16le" } else { "utf-16be" };
    }

    // Chinese text, say, has little ASCII. But a link in it gives five ASCII characters in a row, each before a NUL.
    let is_word = |bytes: &[u8]| bytes.chunks(2).all(|unit| unit[0].is_ascii_graphic() && unit[1] == 0);
    let Some(word_start) = sample.windows(10).position(is_word) else { return "utf-8" };
    // An error with no length only means that the sample ends inside a character.
    let is_invalid_utf8 = str::from_utf8(sample).is_err_and(|error| error.error_len().is_some());
    if !is_invalid_utf8 {
        return "utf-8";
    }
    if word_start % 2 == 0 { "utf-16le" } else { "utf-16be" }
}

/// Free text in UTF-16, as the finder takes it.
pub(crate) struct FreeText {
    pub(crate) units: Vec<u16>,
    /// The indexes in `units` of the characters that were read as Windows-1252, in order.
    pub(crate) guessed: Vec<usize>,
}

/// Decodes UTF-8, and reads any run of non-ASCII bytes that is not UTF-8 as Windows-1252. That is what such bytes most
/// often are, and the curly quotes of Windows-1252 must still end a link.
pub(crate) fn read_free_text(bytes: &[u8]) -> FreeText {
    let mut units = Vec::new();
    let mut guessed = Vec::new();
    memory::reserve(&mut units, bytes.len());
    if bytes.is_ascii() {
        units.extend(bytes.iter().map(|&byte| u16::from(byte)));
        return FreeText { units, guessed };
    }
    for run in bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        if let Ok(text) = str::from_utf8(run) {
            units.extend(text.encode_utf16());
            continue;
        }
        memory::reserve(&mut guessed, run.len());
        guessed.extend(units.len()..units.len() + run.len());
        // The table ends at 0x9F. Any higher byte is its own code point.
        let decode =
            |&byte: &u8| WINDOWS_1252.encode_utf16().nth(usize::from(byte - 0x80)).unwrap_or(byte.into());
        units.extend(run.iter().map(decode));
    }
    FreeText { units, guessed }
}
