//! Escapes the characters that a terminal would act on, in plain text and in JSON. ESC becomes `\u001b`.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// Writes text with an escape for each such character, line ends included.
pub fn escape_controls(text: &str, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
    let mut written = 0;
    for (at, control) in text.char_indices().filter(|&(_, character)| is_acted_on(character)) {
        write!(out, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
        written = at + control.len_utf8();
    }
    out.write_all(&text.as_bytes()[written..])
}

fn is_acted_on(character: char) -> bool {
    // Unicode's property `Bidi_Control`.
    let changes_direction =
        matches!(u32::from(character), 0x61C | 0x200E | 0x200F | 0x202A..=0x202E | 0x2066..=0x2069);
    character.is_control() || changes_direction
}

/// JSON itself escapes only the controls below the space.
pub(crate) struct TerminalFormatter;

impl Formatter for TerminalFormatter {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        let is_plain = text.bytes().fold(0, u8::max) <= b'~';
        if is_plain { out.write_all(text.as_bytes()) } else { escape_controls(text, out) }
    }
}
