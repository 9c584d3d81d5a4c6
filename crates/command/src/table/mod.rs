//! Reads a file as a table: one column is judged, or its cells are searched.
//!
//! `rows` splits it as RFC 4180 says. `layout` works out how to read it from a `sample` of its first rows, with the
//! help of `delimiter` and `header`. `several_urls` tells a cell that lists URLs from one URL.

mod cell_kinds;
mod delimiter;
mod header;
mod layout;
mod rows;
mod sample;
mod several_urls;

use crate::decoding::{BYTE_ORDER_MARK, Decoded, first_invalid};
use crate::links::TextPosition;
use crate::output::CellInRow;
use crate::report::{Frame, Report};
use crate::settings::TableSettings;
use crate::trouble::Trouble;
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;
use layout::{Layout, quoted};
use rows::{MAX_CELLS, Row, RowReader};

pub(crate) use several_urls::has_several_urls;

const MAX_ROW_BYTES: usize = 16 << 20;
const LONG_ROW: &str = "the row is over 16 MiB or 65536 cells. Is a quote left open?";

/// The tables of a run.
pub(crate) struct Tables {
    settings: TableSettings,
    /// Where rows are printed whole, the layout that the output has.
    printed: Option<Layout>,
    /// `None` until enough of the file has come.
    current: Option<Table>,
}

struct Table {
    layout: Layout,
    reader: RowReader,
    prints_head: bool,
    /// How many rows have been read.
    rows: usize,
}

impl Tables {
    pub(crate) fn new(settings: TableSettings) -> Self {
        Self { settings, printed: None, current: None }
    }

    /// Returns how many bytes it consumed. It stops before an unfinished row, or at one that ends the run.
    pub(crate) fn read(
        &mut self,
        report: &mut Report,
        policy: &Policy,
        file: &Decoded,
        is_last: bool,
    ) -> usize {
        if self.current.is_none() {
            match self.start(report, policy, file, is_last) {
                Ok(table) => self.current = table,
                Err(message) => report.failure = Some(message),
            }
        }
        let read = self.current.as_mut().map_or(0, |table| table.read(report, policy, file.text(), is_last));
        self.current.take_if(|_| is_last);
        read
    }

    /// `None` if more of the file is needed, or if it is empty.
    fn start(
        &mut self,
        report: &mut Report,
        policy: &Policy,
        file: &Decoded,
        is_last: bool,
    ) -> Result<Option<Table>, String> {
        let find = report.settings.find;
        let search = layout::Search { settings: &self.settings, named: report.file.named_delimiter, find };
        let Some(layout) = search.run(file.text(), is_last)? else { return Ok(None) };
        // The cell that was taken for a header could also be a URL, as `intranet` could under `--default-scheme`.
        if let Some((line, cell)) = &layout.guessed_header
            && !find
            && policy.parse(cell.as_bytes(), |_| ()).is_ok()
        {
            let advice = "If it is a URL, use --no-header; if not, --header.";
            report.warnings.push(format!("line {line}: Took {} as the header. {advice}", quoted(cell)));
        }
        if self.printed.as_ref().is_some_and(|printed| !printed.has_columns_of(&layout)) {
            let message = "the header or the delimiter differs from the first file's, so the output would not be one \
                table. Read each file by itself, or use --only-cell.";
            return Err(message.into());
        }
        let prints_head = report.settings.prints_rows() && self.printed.is_none();
        if prints_head {
            self.printed = Some(layout.clone());
            // Without its byte order mark, Excel would open the result in the wrong encoding.
            if file.has_mark() && !report.settings.is_terminal {
                report.output.print(BYTE_ORDER_MARK);
            }
        }
        Ok(Some(Table { reader: RowReader::new(layout.delimiter), layout, prints_head, rows: 0 }))
    }
}

impl Table {
    fn read(&mut self, report: &mut Report, policy: &Policy, bytes: &[u8], is_last: bool) -> usize {
        let limit = report.settings.limit.unwrap_or(MAX_ROW_BYTES);
        let delimiters = self.layout.delimiters_to_quote();
        let mut read = 0;
        let failure = loop {
            let Some(row) = self.reader.next(&bytes[read..], is_last) else {
                break (bytes.len() - read > limit).then_some(LONG_ROW);
            };
            if row.bytes.len() > limit || row.cells.len() > MAX_CELLS {
                break Some(LONG_ROW);
            }
            // Only the chosen cell decides the row, but the user should know that the encoding is wrong.
            if report.has_invalid_bytes && first_invalid(row.bytes).is_some() {
                report.tell_not_text(row.bytes);
            }
            if row.has_unclosed_quote {
                break Some("a quote in this row is not closed.");
            }
            if self.rows >= self.layout.head_rows {
                add_row(report, policy, &self.layout, &row, &delimiters);
            } else if self.prints_head {
                let start = report.output.len();
                report.output.print(row.bytes);
                report.finish_from(start);
            }
            self.rows += 1;
            read += row.bytes.len();
            report.line += row.lines as u64;
        };
        report.failure = failure.map(|message| format!("line {}: {message}", report.line));
        read
    }
}

fn add_row(report: &mut Report, policy: &Policy, layout: &Layout, row: &Row, delimiters: &[u8]) {
    let has_extra_cells = layout.has_extra_cells(row);
    if report.settings.find && has_extra_cells {
        report.tell(Trouble::ExtraCells);
    } else if report.settings.find {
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
        let cell = CellInRow { row: row.bytes, written, delimiters, has_extra_cells };
        report.add_url(policy, value, Frame::Cell(cell));
    }
}
