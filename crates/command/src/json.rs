//! Writes JSON, as `JSON.stringify` would, except that no character is left in it that a terminal would act on. A
//! serialisation crate would make every download of the WebAssembly larger.

use is_url_http_core::memory;
use is_url_http_core::vector::{self, Vector, WIDTH};

/// Adds JSON to the end of some bytes. A method that takes a `name` adds a member of that name to the open object. With
/// an empty name it adds a bare value, such as an item of an array.
pub struct Json<'a>(pub &'a mut Vec<u8>);

// No method is inlined, as each use would add much code.
impl Json<'_> {
    /// Starts an object or an array.
    #[inline(never)]
    pub fn open(&mut self, name: &str, bracket: u8) -> &mut Self {
        self.name(name).push(&[bracket])
    }

    #[inline(never)]
    pub fn close(&mut self, bracket: u8) -> &mut Self {
        self.push(&[bracket])
    }

    /// Text that is JSON already, such as `true`.
    #[inline(never)]
    pub fn literal(&mut self, name: &str, literal: &str) -> &mut Self {
        self.name(name).push(literal.as_bytes())
    }

    #[inline(never)]
    pub fn number(&mut self, name: &str, number: u64) -> &mut Self {
        self.literal(name, itoa::Buffer::new().format(number))
    }

    #[inline(never)]
    pub fn text(&mut self, name: &str, text: &[u8]) -> &mut Self {
        self.name(name).push(b"\"");
        if is_plain(text) {
            self.push(text);
        } else {
            self.push_escaped(text);
        }
        self.push(b"\"")
    }

    /// Starts a member or an item, with a comma unless it is the first on its line or in its brackets.
    #[inline(never)]
    fn name(&mut self, name: &str) -> &mut Self {
        let is_first = matches!(self.0.last(), None | Some(b'{' | b'[' | b'\n'));
        if !is_first {
            self.push(b",");
        }
        if name.is_empty() { self } else { self.push(b"\"").push(name.as_bytes()).push(b"\":") }
    }

    #[inline(never)]
    fn push_escaped(&mut self, text: &[u8]) {
        for character in String::from_utf8_lossy(text).chars() {
            let letter = match character {
                '"' => b'"',
                '\\' => b'\\',
                '\u{8}' => b'b',
                '\t' => b't',
                '\n' => b'n',
                '\u{c}' => b'f',
                '\r' => b'r',
                _ => {
                    push_for_terminal(character, self.0);
                    continue;
                }
            };
            self.push(&[b'\\', letter]);
        }
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) -> &mut Self {
        memory::append(self.0, bytes);
        self
    }
}

/// Whether the text is ASCII that needs no escape.
#[inline(always)]
fn is_plain(text: &[u8]) -> bool {
    text.chunks(WIDTH).all(|block| {
        let others = vector::mask(&vector::padded(block), |lanes| {
            lanes.within(b' ', b'~').inverted().or(lanes.is_any_of(b"\"\\"))
        });
        others & vector::first(block.len()) == 0
    })
}

/// Adds a character, as an escape if a terminal would act on it. ESC becomes `\u001b`.
#[inline(never)]
pub fn push_for_terminal(character: char, out: &mut Vec<u8>) {
    // Unicode's property `Bidi_Control`.
    let changes_direction =
        matches!(u32::from(character), 0x61C | 0x200E | 0x200F | 0x202A..=0x202E | 0x2066..=0x2069);
    if character.is_control() || changes_direction {
        memory::append(out, format!("\\u{:04x}", u32::from(character)).as_bytes());
    } else {
        memory::append(out, character.encode_utf8(&mut [0; 4]).as_bytes());
    }
}
