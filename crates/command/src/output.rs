//! The bytes for standard output and the messages for standard error, until JavaScript takes them.

use std::ops::Range;

use crate::json::{self, Json};
use crate::repeats::Repeats;
use is_url_http_core::memory;
use is_url_http_core::vector::WIDTH;

pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub(crate) struct Output {
    printed: Vec<u8>,
    /// Whether the bytes that were taken last stopped inside a line.
    was_mid_line: bool,
    /// A JSON object for each message, with commas between them.
    notices: Vec<u8>,
    /// Its batch must be taken out of `printed` before anything else reads a place in that.
    repeats: Repeats,
}

/// What a message is about, and whether the run goes on after it.
#[derive(Clone, Copy)]
pub(crate) struct Notice {
    /// With no line, it is about the whole file, or about an argument.
    pub(crate) line: Option<u64>,
    pub(crate) ends_run: bool,
}

/// Where a cell is in its row.
#[derive(Clone)]
pub(crate) struct CellInRow<'a> {
    pub(crate) row: &'a [u8],
    /// Its place, with any quotes.
    pub(crate) written: Range<usize>,
    /// A value that holds one of these must be quoted.
    pub(crate) delimiters: &'a [u8],
}

impl Output {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.printed.len()
    }

    #[inline(always)]
    pub(crate) fn print(&mut self, bytes: &[u8]) {
        memory::append(&mut self.printed, bytes);
    }

    /// Prints the first `length` bytes of `rest` as a line.
    #[inline(always)]
    pub(crate) fn print_line(&mut self, rest: &[u8], length: usize) {
        let end = self.printed.len() + length;
        match rest.first_chunk::<WIDTH>() {
            // Copying a whole block and truncating is faster than a copy of variable length.
            Some(block) if length < WIDTH => self.print(block),
            _ => self.print(&rest[..length]),
        }
        self.printed.truncate(end);
        self.print(b"\n");
    }

    /// Prints a row with another value in one of its cells.
    pub(crate) fn print_row_with(
        &mut self,
        CellInRow { row, written, delimiters }: &CellInRow,
        value: &[u8],
    ) {
        let had_quotes = row[written.start] == b'"';
        let needs_quotes = value.iter().any(|byte| *byte == b'"' || delimiters.contains(byte));
        self.print(&row[..written.start]);
        if had_quotes || needs_quotes {
            self.print(b"\"");
            // CSV doubles each quote inside a quoted cell.
            for run in value.split_inclusive(|&byte| byte == b'"') {
                self.print(run);
                if run.ends_with(b"\"") {
                    self.print(b"\"");
                }
            }
            self.print(b"\"");
        } else {
            self.print(value);
        }
        self.print(&row[written.end..]);
    }

    /// Prints an object as a line of JSON.
    #[inline(always)]
    pub(crate) fn print_json(&mut self, add_members: impl FnOnce(&mut Json)) {
        let mut json = Json(&mut self.printed);
        add_members(json.open("", b'{'));
        json.close(b'}');
        self.print(b"\n");
    }

    /// Makes the line or row that was printed from `start` on fit for a terminal. It becomes one line, whose only
    /// control characters are its tabs, which may separate cells.
    #[cold]
    pub(crate) fn escape_from(&mut self, start: usize) {
        let row = memory::copy(&self.printed[start..]);
        self.printed.truncate(start);
        let line = row.strip_suffix(b"\n").unwrap_or(&row);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        for (index, cell) in line.split(|&byte| byte == b'\t').enumerate() {
            if index > 0 {
                self.print(b"\t");
            }
            escape_controls(cell, &mut self.printed);
        }
        self.print(b"\n");
    }

    /// Takes back what was printed from `start` on, if a URL with the same identity has come before.
    #[inline]
    pub(crate) fn keep_if_first(&mut self, start: usize, identity: &[u8], is_accepted: bool) {
        self.repeats.add(&mut self.printed, start, identity, is_accepted);
    }

    /// How many distinct identities [`Self::keep_if_first`] has been given.
    pub(crate) fn count_distinct(&mut self) -> u64 {
        self.repeats.take_out(&mut self.printed);
        self.repeats.count_distinct()
    }

    /// Ends a last row that had no line end, so that the next file's first row does not join it.
    pub(crate) fn end_line(&mut self) {
        if self.is_mid_line() {
            self.print(b"\n");
        }
    }

    fn is_mid_line(&self) -> bool {
        match &self.printed[..] {
            [] | BYTE_ORDER_MARK => self.was_mid_line,
            [.., last] => !b"\r\n".contains(last),
        }
    }

    /// Adds a warning about the whole file, or about an argument.
    pub(crate) fn warn(&mut self, message: &str) {
        self.notify(Notice { line: None, ends_run: false }, message);
    }

    /// Adds a message, which JavaScript writes once it has written what has been printed so far.
    pub(crate) fn notify(&mut self, Notice { line, ends_run }: Notice, message: &str) {
        self.repeats.take_out(&mut self.printed);
        let mut json = Json(&mut self.notices);
        json.open("", b'{').number("at", self.printed.len() as u64).text("message", message.as_bytes());
        if let Some(line) = line {
            json.number("line", line);
        }
        if ends_run {
            json.literal("endsRun", "true");
        }
        json.close(b'}');
    }

    /// Moves the messages into an object that is being written, with the length of the bytes that they point into.
    pub(crate) fn take_notices(&mut self, json: &mut Json) {
        self.repeats.take_out(&mut self.printed);
        json.number("printedLength", self.printed.len() as u64).open("notices", b'[');
        memory::append(json.0, &self.notices);
        json.close(b']');
        self.notices.clear();
    }

    pub(crate) fn take_printed<T>(&mut self, then: impl FnOnce(&[u8]) -> T) -> T {
        let result = then(&self.printed);
        self.was_mid_line = self.is_mid_line();
        self.printed.clear();
        result
    }
}

/// Adds text with an escape for each character that a terminal would act on, line ends included.
pub fn escape_controls(text: &[u8], out: &mut Vec<u8>) {
    for character in String::from_utf8_lossy(text).chars() {
        json::push_for_terminal(character, out);
    }
}
