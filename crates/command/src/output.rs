//! The bytes for standard output, until the caller takes them.

use std::ops::Range;

use crate::decoding::{BYTE_ORDER_MARK, restore};
use crate::repeats::Repeats;
use crate::terminal::{Fallible, TerminalFormatter, escape_controls};
use is_url_http_core::memory;
use is_url_http_core::vector::WIDTH;
use serde::Serialize;
use serde_json::Serializer;

#[derive(Default)]
pub(crate) struct Output {
    printed: Vec<u8>,
    /// Whether the bytes that were taken last stopped inside a line.
    was_mid_line: bool,
    /// Its batch must be taken out of `printed` before anything else reads a place in that.
    repeats: Repeats,
}

/// Where a cell is in its row.
pub(crate) struct CellInRow<'a> {
    pub(crate) row: &'a [u8],
    /// Its place, with any quotes.
    pub(crate) written: Range<usize>,
    /// A value that holds one of these must be quoted.
    pub(crate) delimiters: &'a [u8],
    /// Whether the row has text beyond the header's last column.
    pub(crate) has_extra_cells: bool,
}

impl Output {
    pub(crate) fn len(&self) -> usize {
        self.printed.len()
    }

    pub(crate) fn print(&mut self, bytes: &[u8]) {
        memory::append(&mut self.printed, bytes);
    }

    /// Prints the first `length` bytes of `rest` as a line.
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
        CellInRow { row, written, delimiters, .. }: &CellInRow,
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
    pub(crate) fn print_json(&mut self, object: &impl Serialize) {
        let written =
            object.serialize(&mut Serializer::with_formatter(Fallible(&mut self.printed), TerminalFormatter));
        written.expect("every key is a string, and the output takes every write");
        self.print(b"\n");
    }

    /// Gives their invalid bytes back to the line or row that was printed from `start` on.
    pub(crate) fn restore_from(&mut self, start: usize) {
        let length = restore(&mut self.printed[start..]);
        self.printed.truncate(start + length);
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
            self.print(&escape_controls(&String::from_utf8_lossy(cell)));
        }
        self.print(b"\n");
    }

    /// Takes back what was printed from `start` on, if a URL with the same identity has come before.
    pub(crate) fn keep_if_first(&mut self, start: usize, identity: &[u8], is_accepted: bool) {
        self.repeats.add(&mut self.printed, start, identity, is_accepted);
    }

    /// How many distinct identities [`Self::keep_if_first`] has been given.
    pub(crate) fn count_distinct(&mut self) -> u64 {
        self.settle();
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

    /// The length of what there is to write, once the repeats are out.
    pub(crate) fn settle(&mut self) -> usize {
        self.repeats.take_out(&mut self.printed);
        self.printed.len()
    }

    pub(crate) fn take_printed<T>(&mut self, then: impl FnOnce(&[u8]) -> T) -> T {
        let result = then(&self.printed);
        self.was_mid_line = self.is_mid_line();
        self.printed.clear();
        result
    }
}
