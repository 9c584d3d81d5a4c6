//! White space around a line or a cell.

use crate::trouble::Trouble;
use is_url_http_core::lines::InputLine;
use is_url_http_core::url::input;
use is_url_http_core::vector::{self, Vector, WIDTH};

pub(crate) struct Trimmed<'a> {
    pub(crate) line: InputLine<'a>,
    /// Whether a tab or a line end is left inside.
    pub(crate) has_break: bool,
}

/// Drops the white space around a line, as JavaScript's `trim` does.
#[inline(always)]
pub(crate) fn trim(line: InputLine) -> Result<Trimmed, Trouble> {
    // Most lines are short and all visible ASCII, and so have nothing to trim or decode.
    let unusual = vector::mask(&vector::padded(line.rest), |lanes| lanes.within(b'!', b'~').inverted());
    if line.length < WIDTH && unusual & vector::first(line.length) == 0 {
        return Ok(Trimmed { line, has_break: false });
    }
    if input::is_too_long(line.text()) {
        return Err(Trouble::TooLong);
    }
    let Ok(text) = str::from_utf8(line.text()) else { return Err(Trouble::NotDecoded) };
    let from_start = text.trim_start_matches(is_space);
    let line = InputLine {
        rest: &line.rest[line.length - from_start.len()..],
        length: from_start.trim_end_matches(is_space).len(),
    };
    Ok(Trimmed { line, has_break: memchr::memchr3(b'\t', b'\n', b'\r', line.text()).is_some() })
}

/// JavaScript's `trim`. It is not inlined, as each use would add a kilobyte.
#[inline(never)]
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// White space as JavaScript has it. Unlike Rust, it counts U+FEFF, and does not count U+0085.
pub(crate) fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}
