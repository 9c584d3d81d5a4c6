//! Splits CSV and TSV into rows. `csv-core` parses them; this keeps each cell's place, so that a row can be
//! printed as it came.

use std::mem;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::lines::line_end_length;
use is_url_http_core::lines::InputLine;
use is_url_http_core::memory;
use is_url_http_core::vector::WIDTH;

/// The most cells that a row may have. Excel's limit is a quarter of this.
pub(super) const MAX_CELLS: usize = 65_536;

#[derive(Clone, Default)]
pub(super) struct Cell {
    /// Its place in the row, with any quotes.
    pub(super) written: Range<usize>,
    /// Its place in [`Row::values`].
    value: Range<usize>,
}

pub(super) struct Row<'a> {
    /// The row as it is in the file, with its line end.
    pub(super) bytes: &'a [u8],
    /// At most one more than [`MAX_CELLS`].
    pub(super) cells: &'a [Cell],
    /// The cells' values, unquoted and each with a line feed after it, and then spare room.
    values: &'a [u8],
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

    /// Whether the cell is as RFC 4180 wants it: with no quote, or with each one doubled and two around it.
    pub(super) fn is_well_formed(&self, cell: &Cell) -> bool {
        let (written, value) = (&self.bytes[cell.written.clone()], self.value(cell));
        let quoted_length = value.len() + memchr::memchr_iter(b'"', value).count() + 2;
        !written.contains(&b'"')
            || (written.len() == quoted_length && written.trim_ascii_end().ends_with(b"\""))
    }

    /// A quote that is left open runs on to the first quote of a later row, and so would pass that row off as part of
    /// this one. The sign is text after the quote that seems to close it: `"Acme,…⏎"Beta",…`.
    fn swallowed_a_row(&self, cell: &Cell) -> bool {
        count_line_ends(self.value(cell)) > 0 && !self.is_well_formed(cell)
    }
}

/// CRLF counts once.
fn count_line_ends(bytes: &[u8]) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

pub(super) struct RowReader {
    reader: Reader,
    delimiter: u8,
    cells: Vec<Cell>,
    values: Vec<u8>,
    /// The part of the current cell that has been parsed. A row may be long, so none of it is parsed twice.
    cell: Cell,
}

impl RowReader {
    pub(super) fn new(delimiter: u8) -> Self {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        // The parser would drop a byte order mark from its first input, and miscount that cell's place.
        reader.read_field(b"\n", &mut [0]);
        Self { reader, delimiter, cells: Vec::new(), values: Vec::new(), cell: Cell::default() }
    }

    /// Reads the row that starts `rest`. After `None`, pass the same row again with more input after it. If `is_last`,
    /// the file ends with `rest`, so that its last row needs no line end.
    pub(super) fn next<'a>(&'a mut self, rest: &'a [u8], is_last: bool) -> Option<Row<'a>> {
        // The next chunk may start with the LF of a CRLF.
        let rest = if is_last { rest } else { rest.strip_suffix(b"\r").unwrap_or(rest) };
        if self.cell.written.end == 0 {
            self.cells.clear();
        }
        // The parser would pass over an empty line, which has to be counted.
        let is_empty_line = matches!(rest.first()?, b'\r' | b'\n');
        let (length, is_quote_open) =
            if is_empty_line { (0, false) } else { self.read_cells(rest, is_last)? };
        // Only quotes can hold a line end, and they make the values shorter than the row.
        let has_quotes = mem::take(&mut self.cell).value.end < length;
        let mut row = Row {
            bytes: &rest[..length + line_end_length(&rest[length..])],
            cells: &self.cells,
            values: &self.values,
            lines: if has_quotes { 1 + count_line_ends(&rest[..length]) } else { 1 },
            has_unclosed_quote: is_quote_open,
        };
        row.has_unclosed_quote |= row.lines > 1 && row.cells.iter().any(|cell| row.swallowed_a_row(cell));
        Some(row)
    }

    /// Gives the row's length without its line end, and whether the file ends inside quotes. `None` if the row needs
    /// more input.
    fn read_cells(&mut self, rest: &[u8], is_last: bool) -> Option<(usize, bool)> {
        let Self { reader, delimiter, cells, values, cell } = self;
        memory::grow(values, rest.len() + WIDTH);
        loop {
            // Skip spaces before an opening quote. People write `a, "b, c"`, and the parser would take that quote for
            // text.
            if cell.written.is_empty() {
                let start = cell.written.start;
                let end = start
                    + rest[start..].iter().take_while(|&&byte| byte == b' ' && byte != *delimiter).count();
                match rest.get(end) {
                    Some(b'"') => cell.written = end..end,
                    None if !is_last => return None,
                    _ => {}
                }
            }
            // Never pass empty input, which the parser would take for the end of the file.
            let (result, read, written) = match &rest[cell.written.end..] {
                [] => (ReadFieldResult::InputEmpty, 0, 0),
                input => reader.read_field(input, &mut values[cell.value.end..]),
            };
            cell.written.end += read;
            cell.value.end += written;
            let (is_row_end, is_quote_open) = match result {
                ReadFieldResult::Field { record_end } => {
                    cell.written.end -= 1;
                    (record_end, false)
                }
                _ if !is_last => return None,
                // The file ends inside this cell. Try a line feed: it ends the row unless a quote is open.
                _ => (true, reader.read_field(b"\n", &mut [0]).0 == ReadFieldResult::InputEmpty),
            };
            if cells.len() <= MAX_CELLS {
                memory::reserve(cells, 1);
                cells.push(cell.clone());
            }
            values[cell.value.end] = b'\n';
            if is_row_end {
                return Some((cell.written.end, is_quote_open));
            }
            let (start, value_start) = (cell.written.end + 1, cell.value.end + 1);
            *cell = Cell { written: start..start, value: value_start..value_start };
        }
    }
}
