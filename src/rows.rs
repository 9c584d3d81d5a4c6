//! Rows of CSV and TSV, for the command. `csv-core` parses them; this keeps each cell's place, so that a row can be
//! printed as it came.
//!
//! Nothing is kept between calls: the input starts at a row, and a row that it does not finish is left unread.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::fast::Href;
use crate::lines::{self, Keep, Output, Tally};
use crate::policy::Policy;
use crate::{Buffer, memory};

/// A piece of a table.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// Starts at a row.
    pub bytes: &'a [u8],
    /// What separates cells.
    pub delimiter: u8,
    /// Whether the file ends here, so that its last row needs no line end.
    pub is_last: bool,
}

struct Cell {
    /// Its place in the row, with any quotes.
    written: Range<usize>,
    /// Its place in [`Row::values`].
    value: Range<usize>,
}

#[derive(Default)]
struct Row<'a> {
    /// With its line end.
    bytes: &'a [u8],
    cells: Vec<Cell>,
    /// The cells' values, unquoted and end to end, and then spare room.
    values: Vec<u8>,
    lines: usize,
    has_unclosed_quote: bool,
}

impl Row<'_> {
    fn value(&self, cell: &Cell) -> &[u8] {
        &self.values[cell.value.clone()]
    }

    /// Spreadsheets save an empty row as `,,,`.
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| self.value(cell).trim_ascii().is_empty())
    }

    /// A quote that is left open runs on to the first quote of a later row, and so would pass that row off as part of
    /// this one. The sign is text after the quote that seems to close it: `"Acme,…⏎"Beta",…`.
    fn swallowed_a_row(&self, cell: &Cell) -> bool {
        let value = self.value(cell);
        let quoted_length = value.len() + memchr::memchr_iter(b'"', value).count() + 2;
        count_line_ends(value) > 0 && cell.written.len() != quoted_length
    }
}

fn count_line_ends(bytes: &[u8]) -> usize {
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

struct Rows<'a> {
    reader: Reader,
    rest: &'a [u8],
    is_last: bool,
    row: Row<'a>,
}

impl<'a> Rows<'a> {
    fn new(Table { bytes, delimiter, is_last }: Table<'a>) -> Self {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        // It drops a byte order mark from its first input, which here may be the middle of a file.
        reader.read_field(b"\n", &mut [0]);
        let mut row = Row::default();
        memory::reserve(&mut row.values, bytes.len() + 1);
        row.values.resize(bytes.len() + 1, 0);
        Self { reader, rest: bytes, is_last, row }
    }

    fn next(&mut self) -> Option<&Row<'a>> {
        self.row.cells.clear();
        // The parser would pass over an empty line, which has to be counted.
        let content = if matches!(self.rest.first()?, b'\r' | b'\n') { 0 } else { self.read_cells()? };
        let line_end = match &self.rest[content..] {
            [b'\r'] if !self.is_last => return None,
            [b'\r', b'\n', ..] => 2,
            rest => rest.len().min(1),
        };
        let row = &mut self.row;
        (row.bytes, self.rest) = self.rest.split_at(content + line_end);
        row.lines = 1 + count_line_ends(&row.bytes[..content]);
        row.has_unclosed_quote |= row.lines > 1 && row.cells.iter().any(|cell| row.swallowed_a_row(cell));
        Some(row)
    }

    /// Gives the length of the row without its line end.
    fn read_cells(&mut self) -> Option<usize> {
        let Self { reader, rest, is_last, row } = self;
        let (mut start, mut value_start) = (0, 0);
        row.has_unclosed_quote = false;
        loop {
            // To the parser, empty input means the end of the file.
            let (result, read, written) = match &rest[start..] {
                [] => (ReadFieldResult::InputEmpty, 0, 0),
                input => reader.read_field(input, &mut row.values[value_start..]),
            };
            let (end, is_row_end) = match result {
                ReadFieldResult::Field { record_end } => (start + read - 1, record_end),
                _ if !*is_last => return None,
                _ => {
                    // Only inside quotes does a line feed not end the row.
                    row.has_unclosed_quote =
                        reader.read_field(b"\n", &mut [0]).0 == ReadFieldResult::InputEmpty;
                    (rest.len(), true)
                }
            };
            memory::reserve(&mut row.cells, 1);
            row.cells.push(Cell { written: start..end, value: value_start..value_start + written });
            if is_row_end {
                return Some(end);
            }
            (start, value_start) = (end + 1, value_start + written);
        }
    }
}

/// Describes each row for `lib/cli/rows.js`, until `out` is full. Numbers are 32-bit little-endian. A row is its length,
/// its lines, whether it is blank, whether it has an unclosed quote and its count of cells; and then for each cell its
/// start, its end, the length of its value, and that value.
pub fn split_rows(table: Table, out: &mut [u8]) -> Tally {
    let (mut rows, mut out, mut tally) = (Rows::new(table), Output::new(out), Tally::default());
    let number = |number: usize| (number as u32).to_le_bytes();
    while let Some(row) = rows.next() {
        let header = [
            row.bytes.len(),
            row.lines,
            row.is_blank().into(),
            row.has_unclosed_quote.into(),
            row.cells.len(),
        ];
        let fits = out.push([header.map(number).as_flattened()])
            && row.cells.iter().all(|cell| {
                let place = [cell.written.start, cell.written.end, cell.value.len()];
                out.push([place.map(number).as_flattened(), row.value(cell)])
            });
        if !fits {
            break;
        }
        (tally.read, tally.written) = (tally.read + row.bytes.len(), out.written());
    }
    tally
}

/// The command's fast path for `--column`, which counts from 0 here. It stops before a row with an unclosed quote, or
/// where [`lines::filter_lines`] would stop before a line that held the row's cell.
pub fn filter_rows(table: Table, column: usize, policy: &Policy, keep: Keep, out: &mut [u8]) -> Tally {
    let (mut rows, mut out, mut tally) = (Rows::new(table), Output::new(out), Tally::default());
    let mut rewritten = Buffer::new();
    while let Some(row) = rows.next().filter(|row| !row.has_unclosed_quote) {
        if !row.is_blank() {
            let cell = row.cells.get(column);
            let value = cell.map_or(&[][..], |cell| row.value(cell));
            let Some(url) = lines::trimmed(value, value.len()) else { break };
            // Under a base, an empty cell would pass as a link to the page itself.
            let verdict = if url.text().is_empty() { None } else { keep.judge(&url, policy, &mut rewritten) };
            let fits = match (verdict, cell) {
                _ if !keep.prints(verdict.is_some()) => true,
                (Some(href), Some(cell)) if keep.rewrites() => {
                    let text = if href == Href::Written { &rewritten } else { url.text() };
                    let (before, after) = (&row.bytes[..cell.written.start], &row.bytes[cell.written.end..]);
                    let is_quoted =
                        row.bytes.get(cell.written.start) == Some(&b'"') || text.contains(&table.delimiter);
                    // Only a host such as `a"b`, under `hosts: 'any'`, has a quote that would need doubling.
                    let quote: &[u8] = if is_quoted { b"\"" } else { b"" };
                    !text.contains(&b'"') && out.push([before, quote, text, quote, after])
                }
                _ => out.push([row.bytes]),
            };
            if !fits {
                break;
            }
            tally.count(verdict.is_some());
        }
        tally.read += row.bytes.len();
        tally.lines += row.lines;
    }
    Tally { written: out.written(), ..tally }
}
