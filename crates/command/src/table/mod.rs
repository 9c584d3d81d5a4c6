//! Reads a file as a table: one column is judged, or its cells are searched.
//!
//! `rows` splits it as RFC 4180 says. `layout` works out how to read it from a `sample` of its first rows, with the
//! help of `delimiter` and `header`. `hidden_urls` and `several_urls` find the URLs that judging one cell would miss.

mod cell_kinds;
mod delimiter;
mod header;
mod hidden_urls;
mod layout;
mod rows;
mod sample;
mod several_urls;

use std::mem;

use crate::links::TextPosition;
use crate::output::CellInRow;
use crate::report::{Frame, Report};
use crate::settings::TableSettings;
use crate::trouble::Trouble;
use is_url_http_core::lines::InputLine;
use is_url_http_core::memory;
use is_url_http_core::policy::Policy;
use layout::{Layout, quoted};
use rows::{MAX_CELLS, Row, RowReader};

pub(crate) use several_urls::has_several_urls;

const MAX_ROW_BYTES: usize = 16 << 20;

/// A table that is being read.
#[derive(Default)]
pub(crate) struct Table {
    /// `None` until enough of the file has come.
    layout: Option<Layout>,
    /// How many rows have been read.
    rows: usize,
    /// The titles and the header. They are printed together when the last has come.
    head: Vec<Vec<u8>>,
    /// How many rows have had more cells than the header, and the line of the first.
    long_rows: u64,
    first_long_row: u64,
}

impl Table {
    /// Returns how many bytes it consumed. It stops before an unfinished row, or at a row whose trouble ends the run.
    pub(crate) fn read(
        &mut self,
        report: &mut Report,
        policy: &Policy,
        settings: &TableSettings,
        bytes: &[u8],
        is_last: bool,
    ) -> usize {
        let Some(layout) = self.layout.or_else(|| find_layout(report, policy, settings, bytes, is_last))
        else {
            return 0;
        };
        self.layout = Some(layout);
        let limit = report.settings.limit.unwrap_or(MAX_ROW_BYTES);
        let mut rows = RowReader::new(bytes, layout.delimiter, is_last);
        let delimiters = layout.delimiters_to_quote();
        let mut read = 0;
        let failure = loop {
            let Some(row) = rows.next() else {
                let unfinished_length = bytes.len() - read;
                break (unfinished_length > limit).then_some(Trouble::LongRow);
            };
            if row.bytes.len() > limit || row.cells.len() > MAX_CELLS {
                break Some(Trouble::LongRow);
            }
            if row.has_unclosed_quote {
                break Some(Trouble::OpenQuote);
            }
            if self.rows < layout.head_rows {
                self.add_head_row(report, policy, &layout, row);
            } else {
                self.count_if_long(report.line, &layout, row);
                add_row(report, policy, &layout, row, &delimiters);
            }
            self.rows += 1;
            read += row.bytes.len();
            report.line += row.lines as u64;
        };
        if self.long_rows > 0 && (is_last || failure.is_some()) {
            report.tell_at(self.first_long_row, Trouble::ExtraCells(self.long_rows));
        }
        if let Some(trouble) = failure {
            report.tell(trouble);
        }
        read
    }

    fn add_head_row(&mut self, report: &mut Report, policy: &Policy, layout: &Layout, row: &Row) {
        if hidden_urls::judge_head(report, policy, layout, row).is_ok() {
            self.head.push(memory::copy(row.bytes));
        } else {
            report.totals.refused += 1;
        }
        if self.rows + 1 == layout.head_rows {
            report.print_head(mem::take(&mut self.head));
        }
    }

    /// In `1,https://example.com/topic,21.html,200` under `id,url,status`, the URL's own comma has cut it.
    fn count_if_long(&mut self, line: u64, layout: &Layout, row: &Row) {
        let Some(width) = layout.header_width else { return };
        if row.cells.iter().skip(width).any(|cell| row.is_filled(cell)) {
            if self.long_rows == 0 {
                self.first_long_row = line;
            }
            self.long_rows += 1;
        }
    }
}

/// `None` if more of the file is needed, if it is empty, or if the run has to end.
fn find_layout(
    report: &mut Report,
    policy: &Policy,
    settings: &TableSettings,
    bytes: &[u8],
    is_last: bool,
) -> Option<Layout> {
    let search = layout::Search { settings, is_tsv: report.file.is_tsv, find: report.settings.find };
    let outcome = search.run(bytes, is_last).transpose()?;
    if search.may_be_misnamed(bytes) {
        let message = "it has no tab, but is split at tabs as its name ends in .tsv. \
            For another delimiter, use --delimiter.";
        report.output.warn(message);
    }
    let found = match outcome {
        Ok(found) => found,
        Err(message) => {
            report.output.notify(None, message, true);
            return None;
        }
    };
    // The cell that was taken for a header could also be a URL, as `intranet` could under `--default-scheme`.
    if let Some((line, cell)) = found.guessed_header
        && !report.settings.find
        && policy.parse(cell.as_bytes(), |_| ()).is_ok()
    {
        let message = format!(
            "Took {} as the header. If it is a URL, use --no-header; if not, --header.",
            quoted(&cell)
        );
        report.output.notify(Some(line), message, false);
    }
    if let Some(delimiter) = found.ignored_delimiter {
        let message = format!(
            "each line is read as one cell, as the first has no delimiter. If {} separates cells, use --delimiter.",
            quoted(&char::from(delimiter).to_string())
        );
        report.output.warn(&message);
    }
    if found.layout.head_rows == 0 {
        report.print_head(Vec::new());
    }
    Some(found.layout)
}

fn add_row(report: &mut Report, policy: &Policy, layout: &Layout, row: &Row, delimiters: &[u8]) {
    let hidden = hidden_urls::judge(report, policy, layout, row).err();
    if report.settings.find {
        for (index, cell) in row.cells.iter().enumerate() {
            if layout.column.is_none_or(|column| column == index) {
                let position = TextPosition { column: Some(index + 1), ..TextPosition::default() };
                report.add_text(policy, row.value(cell), position);
            }
        }
    } else if !row.is_blank() {
        let column = layout.column.expect("a column is given");
        let (value, written) = match row.cells.get(column) {
            Some(cell) => (row.value_as_line(cell), cell.written.clone()),
            // A row that is too short counts as having an empty cell.
            None => (InputLine::whole(b""), 0..0),
        };
        let frame = Frame::Cell(CellInRow { row: row.bytes, written, delimiters });
        report.add_url_unless(policy, value, frame, hidden);
    }
}
