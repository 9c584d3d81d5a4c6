//! Reads a file as a table: one column is judged, or its cells are searched.

use super::links::Within;
use super::report::{Frame, Report, Trouble};
use super::rows::{MAX_CELLS, Row, Rows, Table};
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
    /// From 0. Only `--find` may do without.
    pub column: Option<usize>,
    /// How many rows of titles and header are still to come.
    pub head_rows: usize,
    /// Whether a row of that width has been read. Until then, the width may be that of two rows that were joined.
    pub is_width_sure: bool,
}

impl Layout {
    /// Stops before an unfinished row, or after telling of one that ends the run.
    pub(super) fn read(
        &mut self,
        report: &mut Report,
        policy: &Policy,
        bytes: &[u8],
        is_last: bool,
    ) -> usize {
        let limit = report.settings.limit.unwrap_or(MAX_ROW_BYTES);
        let mut delimiters = vec![self.delimiter];
        delimiters.extend(USUAL_DELIMITERS.iter().filter(|_| self.width == 1));
        let (mut rows, mut read) = (Rows::new(Table { bytes, delimiter: self.delimiter, is_last }), 0);
        let trouble = loop {
            match rows.next() {
                None => break (bytes.len() - read > limit).then_some(Trouble::LongRow),
                Some(row) if row.bytes.len() > limit || row.cells.len() > MAX_CELLS => {
                    break Some(Trouble::LongRow);
                }
                Some(row) if row.has_unclosed_quote => break Some(Trouble::OpenQuote),
                // A search of a lone column reads every line of its cells.
                Some(row)
                    if row.lines > 1
                        && !(report.settings.find && self.width == 1)
                        && hides_rows(row, self) =>
                {
                    break Some(Trouble::HiddenRows);
                }
                Some(row) => {
                    self.add_row(report, policy, row, &delimiters);
                    self.is_width_sure |= row.cells.len() >= self.width;
                    read += row.bytes.len();
                    report.line += row.lines as u64;
                }
            }
        };
        trouble.into_iter().for_each(|trouble| report.tell(trouble, 0));
        read
    }

    fn add_row(&mut self, report: &mut Report, policy: &Policy, row: &Row, delimiters: &[u8]) {
        if self.head_rows > 0 {
            self.head_rows -= 1;
            report.add_head(row.bytes);
        } else if report.settings.find {
            for (index, cell) in row.cells.iter().enumerate() {
                if self.column.is_none_or(|column| column == index) {
                    report.add_text(
                        policy,
                        row.value(cell),
                        Within { column: Some(index + 1), ..Within::default() },
                    );
                }
            }
        } else if !row.is_blank() {
            let cell = row.cells.get(self.column.expect("a column is given"));
            let (value, written) =
                cell.map_or((&[][..], 0..0), |cell| (row.value(cell), cell.written.clone()));
            report.add_url(
                policy,
                InputLine::whole(value),
                Frame::Cell { row: row.bytes, written, delimiters },
            );
        }
    }
}
