//! Writes JSON for `lib/` to parse. A serialisation crate would make every download of the WebAssembly larger.

use std::fmt::Display;
use std::io::Write;

use crate::memory;

/// JSON text as it is being written. A method that takes a `name` adds a member of that name to the open object. With
/// an empty name it adds a bare value, such as an item of an array.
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
            match run.split_last() {
                Some((last, before)) if needs_escape(last) => {
                    self.push(before).write(&format_args!("\\u{last:04x}"))
                }
                _ => self.push(run),
            };
        }
        self.push(b"\"")
    }

    pub(crate) fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0)
    }

    /// Starts a member or an item, with a comma unless it is the first.
    fn name(&mut self, name: &str) -> &mut Self {
        let is_first = matches!(self.0.last(), None | Some(b'{' | b'['));
        if !is_first {
            self.push(b",");
        }
        if name.is_empty() { self } else { self.push(b"\"").push(name.as_bytes()).push(b"\":") }
    }

    /// `short` must be no longer than the largest `u64`, so that writing it needs no more room than is reserved here.
    fn write(&mut self, short: &dyn Display) -> &mut Self {
        memory::reserve(&mut self.0, "18446744073709551615".len());
        let written = write!(self.0, "{short}");
        assert!(written.is_ok(), "a vector takes every write");
        self
    }

    fn push(&mut self, bytes: &[u8]) -> &mut Self {
        memory::append(&mut self.0, bytes);
        self
    }
}
