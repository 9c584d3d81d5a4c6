//! Writes JSON for `lib/` to parse. A serialiser would weigh on every download of the WebAssembly.

use std::fmt::Display;
use std::io::Write;

use crate::memory;

/// Each method adds a member of that name, or for an empty name an item of an array.
#[derive(Default)]
pub(crate) struct Json(Vec<u8>);

impl Json {
    /// Starts an object or an array.
    pub(crate) fn open(&mut self, name: &str, bracket: u8) -> &mut Self {
        self.name(name).push(&[bracket])
    }

    pub(crate) fn close(&mut self, bracket: u8) -> &mut Self {
        self.push(&[bracket])
    }

    /// A number or a boolean.
    pub(crate) fn value(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.name(name).write(&value)
    }

    /// `text` is UTF-8.
    pub(crate) fn text(&mut self, name: &str, text: &[u8]) -> &mut Self {
        let needs_escape = |&byte: &u8| byte < b' ' || byte == b'"' || byte == b'\\';
        self.name(name).push(b"\"");
        for run in text.split_inclusive(needs_escape) {
            match run.split_last().filter(|(last, _)| needs_escape(last)) {
                Some((last, before)) => self.push(before).write(&format_args!("\\u{last:04x}")),
                None => self.push(run),
            };
        }
        self.push(b"\"")
    }

    pub(crate) fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0)
    }

    fn name(&mut self, name: &str) -> &mut Self {
        if !matches!(self.0.last(), None | Some(b'{' | b'[')) {
            self.push(b",");
        }
        if name.is_empty() { self } else { self.push(b"\"").push(name.as_bytes()).push(b"\":") }
    }

    fn write(&mut self, short: &dyn Display) -> &mut Self {
        memory::reserve(&mut self.0, "18446744073709551615".len());
        assert!(write!(self.0, "{short}").is_ok(), "a vector takes every write");
        self
    }

    fn push(&mut self, bytes: &[u8]) -> &mut Self {
        memory::append(&mut self.0, bytes);
        self
    }
}
