//! Reads a file as a table: one column is judged, or its cells are searched.

use super::links::TextPosition;
use super::report::{Frame, Report, Trouble};
use super::rows::{MAX_CELLS, Row, RowReader, Table};
use super::stray_quotes::hides_rows;
use crate::lines::InputLine;
use crate::policy::Policy;

const MAX_ROW_BYTES: usize = 16 << 20;
/// Whoever opens a table of one column has to guess its delimiter, and may take any of these.
const USUAL_DELIMITERS: &[u8] = b",;\t|";

/// What `lib/command/table-layout.js` has worked out.
pub struct Layout {
    pub delimiter: u8,
    /// How many columns there are.
    pub width: usize,
    /// The column to judge, from 0. `None` only under `--find`, which then searches every column.
    pub column: Option<usize>,
    /// How many rows of titles and header are still to come.
    pub head_rows: usize,
    /// Whether a row of that width has been read. Until then, the width may be that of two rows that were joined.
    pub is_width_sure: bool,
}

impl Layout {
    /// Returns how many bytes it consumed. It stops before an unfinished row, or at a row whose trouble ends the run.
    pub(super) fn read(
        &mut self,
        report: &mut Report,
        policy: &Policy,
        bytes: &[u8],
        is_last: bool,
    ) -> usize {
        let limit = report.settings.limit.unwrap_or(MAX_ROW_BYTES);
        // A rewritten cell that holds one of these must be quoted.
        let mut delimiters = vec![self.delimiter];
        if self.width == 1 {
            delimiters.extend_from_slice(USUAL_DELIMITERS);
        }
        let mut rows = RowReader::new(Table { bytes, delimiter: self.delimiter, is_last });
        let mut read = 0;
        while let Some(row) = rows.next() {
            if let Some(trouble) = self.trouble_with(row, limit, report.settings.find) {
                report.tell(trouble, 0);
                return read;
            }
            self.add_row(report, policy, row, &delimiters);
            if row.cells.len() >= self.width {
                self.is_width_sure = true;
            }
            read += row.bytes.len();
            report.line += row.lines as u64;
        }
        let unfinished_length = bytes.len() - read;
        if unfinished_length > limit {
            report.tell(Trouble::LongRow, 0);
        }
        read
    }

    /// Why the run must end at this row, if it must.
    fn trouble_with(&self, row: &Row, limit: usize, find: bool) -> Option<Trouble> {
        if row.bytes.len() > limit || row.cells.len() > MAX_CELLS {
            return Some(Trouble::LongRow);
        }
        if row.has_unclosed_quote {
            return Some(Trouble::OpenQuote);
        }
        // In a table of one column, `--find` searches every line of every cell, so no URL can hide.
        let searches_every_line = find && self.width == 1;
        if row.lines > 1 && !searches_every_line && hides_rows(row, self) {
            return Some(Trouble::HiddenRows);
        }
        None
    }

    fn add_row(&mut self, report: &mut Report, policy: &Policy, row: &Row, delimiters: &[u8]) {
        if self.head_rows > 0 {
            self.head_rows -= 1;
            report.add_head(row.bytes);
        } else if report.settings.find {
            for (index, cell) in row.cells.iter().enumerate() {
                if self.column.is_none_or(|column| column == index) {
                    let position = TextPosition { column: Some(index + 1), ..TextPosition::default() };
                    report.add_text(policy, row.value(cell), position);
                }
            }
        } else if !row.is_blank() {
            let column = self.column.expect("a column is given");
            let (value, written) = match row.cells.get(column) {
                Some(cell) => (row.value(cell), cell.written.clone()),
                // A row that is too short counts as having an empty cell.
                None => (&[][..], 0..0),
            };
            let frame = Frame::Cell { row: row.bytes, written, delimiters };
            report.add_url(policy, InputLine::whole(value), frame);
        }
    }
}
