//! Escapes the characters that a terminal would act on, in plain text and in JSON. ESC becomes `\u001b`.

use std::io::{self, Write};

use is_url_http_core::memory;
use is_url_http_core::vector::{self, Vector, WIDTH};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// The text with an escape for each such character, line ends included.
pub fn escape_controls(text: &str) -> Vec<u8> {
    let mut escaped = Vec::new();
    write_escaped(text, &mut Fallible(&mut escaped)).expect("a vector takes every write");
    escaped
}

fn write_escaped(text: &str, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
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

/// Bytes of UTF-8, which [`TerminalFormatter`] writes as a string.
pub(crate) struct Text<'a>(pub(crate) &'a [u8]);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Most URLs need no escape. Leaving serde_json to find that out makes `--json` a third slower.
        let is_plain = self.0.chunks(WIDTH).all(|block| {
            let others = vector::mask(&vector::padded(block), |lanes| {
                lanes.within(b' ', b'~').inverted().or(lanes.is_any_of(b"\"\\"))
            });
            others & vector::first(block.len()) == 0
        });
        if is_plain {
            serializer.serialize_bytes(self.0)
        } else {
            serializer.serialize_str(&String::from_utf8_lossy(self.0))
        }
    }
}

/// JSON itself escapes only the controls below the space.
pub(crate) struct TerminalFormatter;

impl Formatter for TerminalFormatter {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        let is_plain = text.bytes().all(|byte| byte <= b'~');
        if is_plain { out.write_all(text.as_bytes()) } else { write_escaped(text, out) }
    }

    /// Only a [`Text`] that needs no escape comes here.
    fn write_byte_array<W: Write + ?Sized>(&mut self, out: &mut W, plain: &[u8]) -> io::Result<()> {
        [b"\"", plain, b"\""].into_iter().try_for_each(|part| out.write_all(part))
    }
}

/// Unlike a vector's own, these writes unwind if there is no memory, and do not abort.
pub(crate) struct Fallible<'a>(pub(crate) &'a mut Vec<u8>);

impl Write for Fallible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::append(self.0, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
