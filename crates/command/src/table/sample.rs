//! A table's first lines, from which its layout is worked out.

use super::rows::RowReader;
use crate::lines::line_end_length;
use crate::trim::trimmed;
use is_url_http_core::lines::line_length;

const MAX_LINES: usize = 100;
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) bytes: &'a [u8],
    /// Whether the file ends here.
    pub(super) is_whole_file: bool,
    /// Whether more of the file would leave the sample as it is.
    pub(super) is_complete: bool,
}

/// A row of the sample that is not blank.
pub(super) struct SampleRow {
    /// How many rows are above it, blank ones included.
    pub(super) index: usize,
    pub(super) line: u64,
    pub(super) cells: Vec<String>,
    /// Where each cell ends in the sample.
    pub(super) ends: Vec<usize>,
    is_well_formed: bool,
}

impl SampleRow {
    /// A row that is too short counts as having an empty cell.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| trimmed(cell))
    }

    /// Whether it may be a sentence that was cut at its commas, as `Export, 1 May` is.
    pub(super) fn is_prose(&self) -> bool {
        match &self.cells[..] {
            [only] => only.contains(", "),
            cells => cells.iter().skip(1).all(|cell| cell.starts_with(' ')),
        }
    }

    /// The columns in which it has more than white space.
    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }
}

impl<'a> Sample<'a> {
    /// `bytes` are all that has come of the file so far.
    pub(super) fn of(bytes: &'a [u8], is_last: bool) -> Self {
        let start = &bytes[..bytes.len().min(MAX_BYTES)];
        let mut length = 0;
        for _ in 0..MAX_LINES {
            length += line_length(&start[length..], b'\r');
            length += line_end_length(&start[length..]);
        }
        let is_all = length == bytes.len();
        Self { bytes: &bytes[..length], is_whole_file: is_all && is_last, is_complete: !is_all || is_last }
    }

    /// Whether the file has nothing but white space.
    pub(super) fn is_empty_file(&self) -> bool {
        self.is_whole_file && trimmed(&String::from_utf8_lossy(self.bytes)).is_empty()
    }

    /// The delimiter that a first line such as `sep=;` states. That is Excel's way.
    pub(super) fn stated_delimiter(&self) -> Option<u8> {
        let line = &self.bytes[..line_length(self.bytes, b'\r')];
        let (key, value) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked("sep=".len())?;
        let (&delimiter, rest) = value.split_first()?;
        // A spreadsheet that saves the file again pads that line too: `sep=;,,`.
        let is_padding = rest.strip_prefix(b"\"").unwrap_or(rest).iter().all(|byte| b",;\t".contains(byte));
        (key.eq_ignore_ascii_case(b"sep=") && delimiter != b'"' && is_padding).then_some(delimiter)
    }

    /// Its rows, without a `sep=` line, and without a last row that the end of the sample has cut.
    pub(super) fn rows(&self, delimiter: u8) -> Vec<SampleRow> {
        let rows = self.read_rows(delimiter, self.is_whole_file);
        // A cut row is better than none.
        if rows.is_empty() && self.is_complete { self.read_rows(delimiter, true) } else { rows }
    }

    /// Whether that delimiter makes it a table of several columns that is valid under RFC 4180.
    pub(super) fn is_valid_with(&self, delimiter: u8) -> bool {
        let rows = self.rows(delimiter);
        rows.iter()
            .all(|row| row.is_well_formed && row.cells.len() > 1 && row.cells.len() == rows[0].cells.len())
    }

    fn read_rows(&self, delimiter: u8, is_last: bool) -> Vec<SampleRow> {
        let first_index = usize::from(self.stated_delimiter().is_some());
        let mut reader = RowReader::new(delimiter);
        let mut rows = Vec::new();
        let (mut index, mut line, mut start) = (0, 1, 0);
        while let Some(row) = reader.next(&self.bytes[start..], is_last) {
            if index >= first_index && !row.is_blank() {
                let cells =
                    row.cells.iter().map(|cell| String::from_utf8_lossy(row.value(cell)).into()).collect();
                let ends = row.cells.iter().map(|cell| start + cell.written.end).collect();
                let is_well_formed = row.cells.iter().all(|cell| row.is_well_formed(cell));
                rows.push(SampleRow { index, line, cells, ends, is_well_formed });
            }
            index += 1;
            line += row.lines as u64;
            start += row.bytes.len();
        }
        rows
    }
}
