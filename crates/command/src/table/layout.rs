//! Works out from a table's first rows how to read the rest.

use std::cmp::Reverse;

use super::cell_kinds::{has_scheme, may_be_url};
use super::delimiter::{self, DELIMITERS, NO_DELIMITER};
use super::header::{as_name, commonest_width, guess_header, has_any_url, stated_header};
use super::rows::Row;
use super::sample::{Sample, SampleRow};
use crate::decoding::as_text;
use crate::redact::without_password;
use crate::settings::TableSettings;

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) delimiter: u8,
    /// The column to judge, from 0. `None` only under `--find`, which then searches every column.
    pub(super) column: Option<usize>,
    /// How many rows the header and the titles above it take.
    pub(super) head_rows: usize,
    /// The header's names, without the empty ones at its end.
    names: Vec<String>,
    /// How many cells the header has, if there is one.
    header_width: Option<usize>,
    has_one_column: bool,
    /// The header's line and its cell in the column, if it was told from the other rows only by being words.
    pub(super) guessed_header: Option<(u64, String)>,
}

impl Layout {
    /// A rewritten cell that holds one of these must be quoted. Whoever opens a table of one column has to guess its
    /// delimiter, and may take any of the usual ones.
    pub(super) fn delimiters_to_quote(&self) -> Vec<u8> {
        let usual: &[u8] = if self.has_one_column { &DELIMITERS } else { &[] };
        [&[self.delimiter], usual].concat()
    }

    /// Whether a row is wider than the header, and has text in a column with no name. Some exports end each row with a
    /// delimiter, so its last cell may be empty.
    pub(super) fn has_extra_cells(&self, row: &Row) -> bool {
        self.header_width.is_some_and(|width| row.cells.len() > width)
            && row.cells[self.names.len()..].iter().any(|cell| row.is_filled(cell))
    }

    /// Whether the rows of both may stand in one table.
    pub(super) fn has_columns_of(&self, other: &Self) -> bool {
        self.names == other.names
            && (self.delimiter == other.delimiter || (self.has_one_column && other.has_one_column))
    }
}

/// `Ok(None)` if more of the file is needed. An error is a message that ends the run.
type Outcome = Result<Option<Layout>, String>;

/// What is known of a table before it is read.
pub(super) struct Search<'a> {
    pub(super) settings: &'a TableSettings,
    /// The delimiter that the file's name implies.
    pub(super) named: Option<u8>,
    pub(super) find: bool,
}

impl Search<'_> {
    /// `bytes` are all that has come of the file. The header may be enough, so that each row can be printed as it
    /// arrives.
    pub(super) fn run(&self, bytes: &[u8], is_last: bool) -> Outcome {
        let sample = Sample::of(bytes, is_last);
        // The name `a.csv` states nothing, as spreadsheets in many countries save it with semicolons.
        let stated = self.settings.delimiter.or(sample.stated_delimiter());
        let stated = stated.or(self.named.filter(|&named| named == b'\t' && !is_misnamed(sample)));
        let outcome = match self.settings.column.as_deref() {
            _ if sample.is_empty_file() => Ok(None),
            Some(name) if !name.bytes().all(|byte| byte.is_ascii_digit()) => by_name(sample, stated, name),
            _ if stated.is_none() && !sample.is_complete => Ok(None),
            // A number that overflows is no column either.
            Some(number) => self.by_number(sample, stated, Some(number.parse().unwrap_or(usize::MAX) - 1)),
            None => self.by_number(sample, stated, None),
        };
        outcome.map_err(|message| match as_text(sample.bytes) {
            Some(_) => message,
            None => format!("{message} The file has NULs or invalid bytes. See --encoding."),
        })
    }

    fn by_number(&self, sample: Sample, stated: Option<u8>, given: Option<usize>) -> Outcome {
        let choose = || delimiter::choose(sample, given.unwrap_or(0));
        let must_be_one_column = given.is_none() && !self.find;
        // A valid CSV file needs no guess, unless it would be as valid with another delimiter.
        let is_csv = self.named == Some(b',');
        let is_standard =
            || is_csv && DELIMITERS.iter().all(|&each| sample.is_valid_with(each) == (each == b','));
        let delimiter = stated.unwrap_or_else(|| if is_standard() { b',' } else { choose() });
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
        if must_be_one_column && has_others() {
            let width = commonest_width(&rows);
            return Err(format!(
                "the table has {width} columns. Say which holds the URLs with --column. \
                If each line is one URL, use --column 1 --delimiter tab."
            ));
        }
        if stated.is_none()
            && given == Some(0)
            && header.is_none()
            && let Some(doubtful) = delimiter::in_doubt(sample, delimiter, is_csv)
        {
            let doubtful = quoted(&char::from(doubtful).to_string());
            return Err(format!(
                "{doubtful} may separate cells, or be a part of the URLs. \
                Use --delimiter {doubtful} for the first, or --delimiter tab for the second."
            ));
        }

        let guessed = header.filter(|_| self.settings.has_header.is_none());
        let guessed_header = guessed.zip(column).map(|(row, column)| (row.line, row.cells[column].clone()));
        Ok(Some(Layout { guessed_header, ..layout_of(sample, delimiter, column, header, &rows) }))
    }
}

/// Whether a `.tsv` file has no tab, and a first line such as `url,name`.
fn is_misnamed(sample: Sample) -> bool {
    let is_split = |row: &SampleRow| row.cell(0).contains([',', ';', '|']) && !has_scheme(row.cell(0));
    !sample.bytes.contains(&b'\t') && sample.rows(b'\t').first().is_some_and(is_split)
}

fn layout_of(
    sample: Sample,
    delimiter: u8,
    column: Option<usize>,
    header: Option<&SampleRow>,
    rows: &[SampleRow],
) -> Layout {
    let sep_lines = usize::from(sample.stated_delimiter().is_some());
    let names_in = |header: &SampleRow| {
        let width = header.filled().chain(column).max().map_or(0, |last| last + 1);
        header.cells.iter().take(width).map(|cell| as_name(cell)).collect()
    };
    Layout {
        delimiter,
        column,
        head_rows: header.map_or(sep_lines, |header| header.index + 1),
        names: header.map(names_in).unwrap_or_default(),
        header_width: header.map(|header| header.cells.len()),
        has_one_column: column == Some(0) && header.or(rows.first()).is_none_or(|row| row.cells.len() == 1),
        guessed_header: None,
    }
}

/// The header is the first row that has the name.
fn by_name(sample: Sample, stated: Option<u8>, name: &str) -> Outcome {
    let wanted = as_name(name);
    let columns_in = |row: &SampleRow| -> Vec<usize> {
        (0..row.cells.len()).filter(|&column| as_name(row.cell(column)) == wanted).collect()
    };
    let find_header = |rows: &[SampleRow]| rows.iter().position(|row| !columns_in(row).is_empty());
    // The earliest header wins, and then the widest. A name on a line of its own needs no delimiter.
    let rank = |delimiter| {
        let rows = sample.rows(delimiter);
        let header = &rows[find_header(&rows)?];
        Some(((header.line, Reverse(header.cells.len())), delimiter))
    };
    let ranked = [NO_DELIMITER].into_iter().chain(DELIMITERS).filter_map(rank);
    let best = || ranked.min_by_key(|&(rank, _)| rank).map(|(_, delimiter)| delimiter);
    let delimiter = stated.or_else(best).unwrap_or_else(|| delimiter::choose(sample, 0));

    let rows = sample.rows(delimiter);
    let shown = quoted(&String::from_utf8_lossy(&without_password(name.as_bytes())));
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
    let is_data = |row: &&SampleRow| match row.filled().count() {
        0..=2 => may_be_url(row.cell(column)),
        _ => has_any_url(row),
    };
    if let Some(SampleRow { line, .. }) = rows[..position].iter().find(is_data) {
        return Err(format!(
            "there is no column {shown} before the first URL, which is on line {line}. Give the column's number."
        ));
    }
    Ok(Some(layout_of(sample, delimiter, Some(column), Some(header), &rows)))
}

/// What to tell a user whose column was not found: the names that the header has, if there seems to be one.
fn advise_on_columns(rows: &[SampleRow]) -> String {
    let width = commonest_width(rows);
    let header = rows.iter().find(|row| row.cells.len() >= width && row.filled().count() >= width.min(2));
    let Some(header) = header.filter(|row| !row.cells.iter().any(|cell| has_scheme(cell))) else {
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
