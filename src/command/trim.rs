//! White space around a line or a cell.

use super::trouble::Trouble;
use crate::lines::InputLine;
use crate::url::input;
use crate::vector::{self, Vector, WIDTH};

pub(super) struct Trimmed<'a> {
    pub(super) line: InputLine<'a>,
    /// Whether a tab or a line end is left inside.
    pub(super) has_break: bool,
}

/// Drops the white space around a line, as JavaScript's `trim` does.
#[inline(always)]
pub(super) fn trim(line: InputLine) -> Result<Trimmed, Trouble> {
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
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// White space as JavaScript has it. Unlike Rust, it counts U+FEFF, and does not count U+0085.
#[inline]
pub(super) fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}
