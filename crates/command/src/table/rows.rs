//! Splits CSV and TSV into rows. `csv-core` parses them; this keeps each cell's place, so that a row can be
//! printed as it came.
//!
//! Nothing is kept between calls: the input starts at a row, and a row that it does not finish is left unread.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::lines::line_end_length;
use is_url_http_core::lines::InputLine;
use is_url_http_core::memory;
use is_url_http_core::vector::WIDTH;

/// The most cells that a row may have. Excel's limit is a quarter of this.
pub(super) const MAX_CELLS: usize = 65_536;

pub(super) struct Cell {
    /// Its place in the row, with any quotes.
    pub(super) written: Range<usize>,
    /// Its place in [`Row::values`].
    value: Range<usize>,
}

#[derive(Default)]
pub(super) struct Row<'a> {
    /// The row as it is in the file, with its line end.
    pub(super) bytes: &'a [u8],
    /// At most one more than [`MAX_CELLS`].
    pub(super) cells: Vec<Cell>,
    /// The cells' values, unquoted and each with a line feed after it, and then spare room.
    values: Vec<u8>,
    /// How many lines the row takes. A quoted cell may hold line ends.
    pub(super) lines: usize,
    pub(super) has_unclosed_quote: bool,
}

impl Row<'_> {
    pub(super) fn value(&self, cell: &Cell) -> &[u8] {
        &self.values[cell.value.clone()]
    }

    /// The value with the bytes after it, so that its start can be read as a block of fixed size.
    pub(super) fn value_as_line(&self, cell: &Cell) -> InputLine<'_> {
        InputLine { rest: &self.values[cell.value.start..], length: cell.value.len() }
    }

    /// Spreadsheets save an empty row as `,,,`.
    pub(super) fn is_blank(&self) -> bool {
        !self.cells.iter().any(|cell| self.is_filled(cell))
    }

    pub(super) fn is_filled(&self, cell: &Cell) -> bool {
        !self.value(cell).trim_ascii().is_empty()
    }

    /// A quote that is left open runs on to the first quote of a later row, and so would pass that row off as part of
    /// this one. The sign is text after the quote that seems to close it: `"Acme,…⏎"Beta",…`.
    fn swallowed_a_row(&self, cell: &Cell) -> bool {
        let value = self.value(cell);
        // What the cell would take if it were well formed: each quote inside it doubled, and two around it.
        let quoted_length = value.len() + memchr::memchr_iter(b'"', value).count() + 2;
        let ends_in_quote = self.bytes[cell.written.clone()].trim_ascii_end().ends_with(b"\"");
        count_line_ends(value) > 0 && (cell.written.len() != quoted_length || !ends_in_quote)
    }
}

/// CRLF counts once.
fn count_line_ends(bytes: &[u8]) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

pub(super) struct RowReader<'a> {
    reader: Reader,
    delimiter: u8,
    rest: &'a [u8],
    is_last: bool,
    row: Row<'a>,
}

impl<'a> RowReader<'a> {
    /// `bytes` start at a row. If `is_last`, the file ends with them, so that its last row needs no line end.
    pub(super) fn new(bytes: &'a [u8], delimiter: u8, is_last: bool) -> Self {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        // The parser drops a byte order mark from its first input, but `bytes` may be the middle of a file. So give it
        // an empty line first.
        reader.read_field(b"\n", &mut [0]);
        let mut row = Row::default();
        memory::reserve(&mut row.values, bytes.len() + WIDTH);
        row.values.resize(bytes.len() + WIDTH, 0);
        Self { reader, delimiter, rest: bytes, is_last, row }
    }

    /// `None` if no complete row is left.
    pub(super) fn next(&mut self) -> Option<&Row<'a>> {
        self.row.cells.clear();
        // The parser would pass over an empty line, which has to be counted.
        let is_empty_line = matches!(self.rest.first()?, b'\r' | b'\n');
        let content_length = if is_empty_line { 0 } else { self.read_cells()? };
        let line_end = match &self.rest[content_length..] {
            // The next chunk may start with the LF of a CRLF.
            [b'\r'] if !self.is_last => return None,
            rest => line_end_length(rest),
        };
        let row = &mut self.row;
        (row.bytes, self.rest) = self.rest.split_at(content_length + line_end);
        row.lines = 1 + count_line_ends(&row.bytes[..content_length]);
        if row.lines > 1 && row.cells.iter().any(|cell| row.swallowed_a_row(cell)) {
            row.has_unclosed_quote = true;
        }
        Some(row)
    }

    /// Fills in the row's cells, and returns its length without the line end. `None` if the row needs more input.
    fn read_cells(&mut self) -> Option<usize> {
        let Self { reader, delimiter, rest, is_last, row } = self;
        // Where the next cell starts in `rest`, and where its value goes in `row.values`.
        let mut start = 0;
        let mut value_start = 0;
        row.has_unclosed_quote = false;
        loop {
            // Skip spaces before an opening quote. People write `a, "b, c"`, and the parser would take that quote for
            // text.
            let spaces = rest[start..].iter().take_while(|&&byte| byte == b' ' && byte != *delimiter).count();
            if rest.get(start + spaces) == Some(&b'"') {
                start += spaces;
            }
            // Never pass empty input, which the parser would take for the end of the file.
            let (result, read, written) = match &rest[start..] {
                [] => (ReadFieldResult::InputEmpty, 0, 0),
                input => reader.read_field(input, &mut row.values[value_start..]),
            };
            let (end, is_row_end) = match result {
                ReadFieldResult::Field { record_end } => (start + read - 1, record_end),
                _ if !*is_last => return None,
                _ => {
                    // The file ends inside this cell. Try a line feed: it ends the row unless a quote is open.
                    let (after_line_feed, _, _) = reader.read_field(b"\n", &mut [0]);
                    row.has_unclosed_quote = after_line_feed == ReadFieldResult::InputEmpty;
                    (rest.len(), true)
                }
            };
            if row.cells.len() <= MAX_CELLS {
                memory::reserve(&mut row.cells, 1);
                row.cells.push(Cell { written: start..end, value: value_start..value_start + written });
            }
            row.values[value_start + written] = b'\n';
            if is_row_end {
                return Some(end);
            }
            start = end + 1;
            value_start += written + 1;
        }
    }
}
