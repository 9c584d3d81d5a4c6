//! White space around a line or a cell.

use crate::decoding::as_text;
use crate::trouble::Trouble;
use is_url_http_core::lines::InputLine;
use is_url_http_core::url::input;
use is_url_http_core::vector::{self, Vector, WIDTH};

/// Drops the white space around a line, as JavaScript's `trim` does. Also gives what makes the rest no URL, if it sees
/// that on the way.
#[inline(always)]
pub(crate) fn trim(line: &mut InputLine) -> Option<Trouble> {
    // Most lines are short and all visible ASCII, and so have nothing to trim or decode.
    let unusual = vector::mask(&vector::padded(line.rest), |lanes| lanes.within(b'!', b'~').inverted());
    let starts_visible = unusual & vector::first(line.length) == 0;
    if starts_visible && line.length < WIDTH {
        return None;
    }
    if input::is_too_long(line.text()) {
        return Some(Trouble::TooLong);
    }
    if starts_visible && input::is_all_visible_ascii(line.text()) {
        return None;
    }
    let Some(text) = as_text(line.text()) else { return Some(Trouble::NotText) };
    let from_start = text.trim_start_matches(is_space);
    *line = InputLine {
        rest: &line.rest[line.length - from_start.len()..],
        length: from_start.trim_end_matches(is_space).len(),
    };
    memchr::memchr3(b'\t', b'\n', b'\r', line.text()).map(|_| Trouble::HasBreak)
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
