//! Works out from a table's first rows how to read the rest.

use super::cell_kinds::{has_scheme, may_be_url};
use super::delimiter::{self, CutRow, DELIMITERS, NO_DELIMITER};
use super::header::{as_name, commonest_width, guess_header, has_any_url, stated_header};
use super::sample::{Sample, SampleRow};
use crate::redact::without_credentials;
use crate::settings::TableSettings;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) delimiter: u8,
    /// The column to judge, from 0. `None` only under `--find`, which then searches every column.
    pub(super) column: Option<usize>,
    /// How many rows the header and the titles above it take.
    pub(super) head_rows: usize,
    /// How many columns the header names, if there is one.
    pub(super) header_width: Option<usize>,
    has_one_column: bool,
}

impl Layout {
    /// A rewritten cell that holds one of these must be quoted. Whoever opens a table of one column has to guess its
    /// delimiter, and may take any of the usual ones.
    pub(super) fn delimiters_to_quote(&self) -> Vec<u8> {
        let usual: &[u8] = if self.has_one_column { &DELIMITERS } else { &[] };
        [&[self.delimiter], usual].concat()
    }
}

pub(super) struct Found {
    pub(super) layout: Layout,
    /// The header's line and its cell in the column, if it was told from the other rows only by being words.
    pub(super) guessed_header: Option<(u64, String)>,
    /// The delimiter that most rows have, if the file is read as one column only because its first URL lacks it.
    pub(super) ignored_delimiter: Option<u8>,
}

/// `Ok(None)` if more of the file is needed. An error is a message that ends the run.
type Outcome = Result<Option<Found>, String>;

/// What is known of a table before it is read.
pub(super) struct Search<'a> {
    pub(super) settings: &'a TableSettings,
    pub(super) is_tsv: bool,
    pub(super) find: bool,
}

impl Search<'_> {
    /// `bytes` are all that has come of the file. If its delimiter is stated, the header may be enough, so that each
    /// row can be printed as it arrives.
    pub(super) fn run(&self, bytes: &[u8], is_last: bool) -> Outcome {
        let sample = Sample::of(bytes, is_last);
        let stated = self.settings.delimiter.or(sample.stated_delimiter()).or(self.is_tsv.then_some(b'\t'));
        if sample.is_empty_file() || (stated.is_none() && !sample.is_complete) {
            return Ok(None);
        }
        match self.settings.column.as_deref() {
            Some(name) if !name.bytes().all(|byte| byte.is_ascii_digit()) => by_name(sample, stated, name),
            // A number that overflows is no column either.
            Some(number) => self.by_number(sample, stated, Some(number.parse().unwrap_or(usize::MAX) - 1)),
            None => self.by_number(sample, stated, None),
        }
    }

    /// Whether only the file's name says that it has tabs, while its first line is like `url,name`.
    pub(super) fn may_be_misnamed(&self, bytes: &[u8]) -> bool {
        let sample = Sample::of(bytes, true);
        let is_tab_assumed = self.is_tsv && self.settings.delimiter.or(sample.stated_delimiter()).is_none();
        let has_other_delimiter =
            |row: &SampleRow| row.cell(0).contains([',', ';', '|']) && !has_scheme(row.cell(0));
        is_tab_assumed
            && !sample.bytes.contains(&b'\t')
            && sample.rows(b'\t').first().is_some_and(has_other_delimiter)
    }

    fn by_number(&self, sample: Sample, stated: Option<u8>, given: Option<usize>) -> Outcome {
        let choose = || delimiter::choose(&CutRow::all_of(sample), given.unwrap_or(0));
        let must_be_one_column = given.is_none() && !self.find;
        let delimiter = stated.unwrap_or_else(choose);
        let rows = sample.rows(delimiter);
        let column = if must_be_one_column { Some(0) } else { given };
        let has_column = rows.iter().any(|row| row.cells.len() > column.unwrap_or(0));

        let header = match (self.settings.has_header, column) {
            (Some(true), _) => stated_header(&rows, column.unwrap_or(0), sample.is_complete),
            (None, Some(column)) => guess_header(&rows, column),
            _ => None,
        };
        let is_header_settled = self.settings.has_header == Some(header.is_some());
        let is_settled = is_header_settled && has_column && !must_be_one_column;
        if !sample.is_complete && !is_settled {
            return Ok(None);
        }

        if let Some(column) = given.filter(|&column| column > 0 && !has_column) {
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(1);
            return Err(format!(
                "there is no column {}: the table has {width}. See --delimiter.",
                column + 1
            ));
        }
        // Empty columns do not count, as some exports end each row with a delimiter.
        let has_others = || rows.iter().any(|row| row.filled().any(|column| column > 0));
        // One stray tab does not make a table of a `.tsv` file that is a list.
        let is_list = || delimiter == b'\t' && choose() != b'\t';
        if must_be_one_column && has_others() {
            if !is_list() {
                let width = commonest_width(&rows);
                return Err(format!(
                    "the table has {width} columns. Say which holds the URLs with --column. \
                    If each line is one URL, use --column 1 --delimiter tab."
                ));
            }
            return self.by_number(sample, Some(NO_DELIMITER), given);
        }

        let guessed = header.filter(|_| self.settings.has_header.is_none());
        let guessed_header = guessed.zip(column).map(|(row, column)| (row.line, row.cells[column].clone()));
        let is_list_by_guess =
            stated.is_none() && delimiter == NO_DELIMITER && given.is_some() && header.is_none();
        let ignored_delimiter =
            is_list_by_guess.then(|| delimiter::commonest(&CutRow::all_of(sample))).flatten();
        let layout = layout_of(sample, delimiter, column, header, &rows);
        Ok(Some(Found { layout, guessed_header, ignored_delimiter }))
    }
}

fn layout_of(
    sample: Sample,
    delimiter: u8,
    column: Option<usize>,
    header: Option<&SampleRow>,
    rows: &[SampleRow],
) -> Layout {
    let sep_lines = usize::from(sample.stated_delimiter().is_some());
    let named_width = |header: &SampleRow| header.filled().chain(column).max().map_or(0, |last| last + 1);
    Layout {
        delimiter,
        column,
        head_rows: header.map_or(sep_lines, |header| header.index + 1),
        header_width: header.map(named_width),
        has_one_column: column == Some(0) && header.or(rows.first()).is_none_or(|row| row.cells.len() == 1),
    }
}

/// The header is the first row that has the name.
fn by_name(sample: Sample, stated: Option<u8>, name: &str) -> Outcome {
    let wanted = as_name(name);
    let columns_in = |row: &SampleRow| -> Vec<usize> {
        (0..row.cells.len()).filter(|&column| as_name(row.cell(column)) == wanted).collect()
    };
    let find_header = |rows: &[SampleRow]| rows.iter().position(|row| !columns_in(row).is_empty());
    let header_line = |delimiter| {
        let rows = sample.rows(delimiter);
        find_header(&rows).map(|header| rows[header].line)
    };
    let delimiter = stated.unwrap_or_else(|| {
        let cut_rows = CutRow::all_of(sample);
        let lines = DELIMITERS.map(header_line);
        let Some(&line) = lines.iter().flatten().min() else {
            return delimiter::choose(&cut_rows, 0);
        };
        let candidates: Vec<u8> = DELIMITERS
            .into_iter()
            .zip(lines)
            .filter(|pair| pair.1 == Some(line))
            .map(|pair| pair.0)
            .collect();
        let from_header = &cut_rows[cut_rows.partition_point(|row| row.line() < line)..];
        match candidates[..] {
            [only] => only,
            _ => delimiter::of_first_row(from_header, &candidates, 0),
        }
    });

    let rows = sample.rows(delimiter);
    // A password comes after a colon.
    let shown = quoted(&if name.contains(':') { without_credentials(name.as_bytes()) } else { name.into() });
    let Some(position) = find_header(&rows) else {
        let message = || format!("there is no column {shown}. {}", advise_on_columns(&rows));
        return if sample.is_complete { Err(message()) } else { Ok(None) };
    };
    let header = &rows[position];
    let columns = columns_in(header);
    let [column] = columns[..] else {
        let numbers: Vec<_> = columns.iter().map(|column| (column + 1).to_string()).collect();
        return Err(format!("columns {} are each named {shown}. Give a number.", numbers.join(" and ")));
    };

    // If a row above the header has a URL, the name was only some cell's value. The rows above it are then data, and
    // must not be printed unjudged as titles. But a title may be a label and its value, `Source,https://example.com`,
    // so in a row with up to two filled cells only a URL in the judged column counts.
    // That is unless stray quotes may have shifted the header's columns.
    let may_join_rows = |cell: &String| cell.contains(['\r', '\n']) && cell.as_bytes().contains(&delimiter);
    let is_column_sure = !header.cells.iter().any(may_join_rows);
    let is_data = |row: &&SampleRow| match row.filled().count() {
        0..=2 if is_column_sure => may_be_url(row.cell(column)),
        _ => has_any_url(row),
    };
    if let Some(SampleRow { line, .. }) = rows[..position].iter().find(is_data) {
        return Err(format!(
            "there is no column {shown} before the first URL, which is on line {line}. Give the column's number."
        ));
    }
    Ok(Some(Found {
        layout: layout_of(sample, delimiter, Some(column), Some(header), &rows),
        guessed_header: None,
        ignored_delimiter: None,
    }))
}

/// What to tell a user whose column was not found: the names that the header has, if there seems to be one.
fn advise_on_columns(rows: &[SampleRow]) -> String {
    let width = commonest_width(rows);
    let header = rows.iter().find(|row| row.cells.len() >= width && row.filled().count() >= width.min(2));
    let Some(header) = header.filter(|row| !has_any_url(row)) else {
        return "Without a header, give its number.".into();
    };
    let show = |column| quoted(&header.cell(column).chars().take(40).collect::<String>());
    let names: Vec<_> = (0..header.cells.len().min(30)).map(show).collect();
    let more = header.cells.len() - names.len();
    let rest = if more > 0 { format!(", and {more} more") } else { String::new() };
    format!("The header has {}{rest}.", names.join(", "))
}

/// In double quotes, as JSON has it.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
