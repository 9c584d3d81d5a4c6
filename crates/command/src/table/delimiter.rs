//! Chooses the delimiter of a table that does not state one. It is the one that splits the first row after any titles,
//! and a tab wins. The rows below only tell a title from that row, and settle a tie.

use super::cell_kinds::{has_scheme, is_words, may_be_url};
use super::sample::{Sample, SampleRow};

/// If several fit equally well the first wins, as it is the least likely to be in a cell.
pub(super) const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The delimiter of a table of one column. Decoded text never has this byte, so no row is split.
pub(super) const NO_DELIMITER: u8 = 0xFF;

/// A row of the sample, cut at each of [`DELIMITERS`] that is outside quotes.
struct CutRow {
    row: SampleRow,
    /// The delimiter after each piece but the last.
    delimiters: Vec<u8>,
}

impl CutRow {
    fn all_of(sample: Sample) -> Vec<Self> {
        let as_comma = |&byte: &u8| if DELIMITERS.contains(&byte) { b',' } else { byte };
        let with_commas: Vec<u8> = sample.bytes.iter().map(as_comma).collect();
        let cut = |row: SampleRow| {
            let delimiters = row.ends[..row.ends.len() - 1].iter().map(|&end| sample.bytes[end]).collect();
            Self { row, delimiters }
        };
        Sample { bytes: &with_commas, ..sample }.rows(b',').into_iter().map(cut).collect()
    }

    fn count(&self, delimiter: u8) -> usize {
        memchr::memchr_iter(delimiter, &self.delimiters).count()
    }

    fn has(&self, delimiter: u8) -> bool {
        self.delimiters.contains(&delimiter)
    }

    /// Whether each of its delimiters has a space after it, as in `Export, 1 May`.
    fn is_prose(&self) -> bool {
        !self.has(b'\t') && self.row.is_prose()
    }

    fn is_words(&self) -> bool {
        self.row.filled().all(|piece| is_words(self.row.cell(piece)))
    }

    /// Whether that delimiter leaves a URL with a scheme in the column.
    fn has_url_in(&self, column: usize, delimiter: u8) -> bool {
        let later_cells = memchr::memchr_iter(delimiter, &self.delimiters).map(|piece| piece + 1);
        let first_piece = [0].into_iter().chain(later_cells).nth(column);
        first_piece.is_some_and(|piece| has_scheme(self.row.cell(piece)))
    }
}

/// Chooses for a table in which that column is judged.
pub(super) fn choose(sample: Sample, column: usize) -> u8 {
    let rows = &CutRow::all_of(sample);
    // `Export, today` above the header `url`.
    let is_above_one_name = |at: usize| {
        rows[at].is_prose()
            && rows.get(at + 1).is_some_and(|next| next.delimiters.is_empty() && next.is_words())
    };
    let split: Vec<usize> =
        (0..rows.len()).filter(|&at| !rows[at].delimiters.is_empty() && !is_above_one_name(at)).collect();
    let titles = split.windows(2).take_while(|pair| is_title(&rows[pair[0]], &rows[pair[1]]));
    let Some(&first) = split.get(titles.count()) else { return NO_DELIMITER };
    let delimiter = of_first_row(&rows[first..], column);
    if column == 0 && is_list(rows, first, delimiter) { NO_DELIMITER } else { delimiter }
}

/// The delimiter that splits the first of these rows. If several do, a tab wins, then one that leaves a URL
/// in the column, and then the one that splits the most rows into as many cells.
fn of_first_row(rows: &[CutRow], column: usize) -> u8 {
    let first = &rows[0];
    let rank = |&delimiter: &u8| {
        let gives_url = rows.iter().any(|row| row.has_url_in(column, delimiter));
        let agreeing = rows.iter().filter(|row| row.count(delimiter) == first.count(delimiter)).count();
        (delimiter == b'\t', gives_url, agreeing)
    };
    let splitting = DELIMITERS.into_iter().filter(|&delimiter| first.has(delimiter));
    // Of equals, `max_by_key` takes the last.
    splitting.rev().max_by_key(rank).unwrap_or(NO_DELIMITER)
}

/// Whether a row that has a delimiter is a title all the same. The next row must bring another delimiter. Besides that,
/// either the row is prose, as `Export, today` is above `1;https://example.com`, or only the next row is all words, as
/// with `1,200 links` above `url;price`.
fn is_title(row: &CutRow, next: &CutRow) -> bool {
    let brings_delimiter = DELIMITERS.into_iter().any(|delimiter| next.has(delimiter) && !row.has(delimiter));
    let is_above_header = || !row.has(b'\t') && !row.is_words() && next.is_words();
    brings_delimiter && !has_scheme(row.row.cell(0)) && (row.is_prose() || is_above_header())
}

/// Whether the file is one column of URLs that have delimiters of their own, as `https://example.com/@48.8,2.3` does.
/// `first` is the first row that the delimiter splits.
fn is_list(rows: &[CutRow], first: usize, delimiter: u8) -> bool {
    let starts_with_url = |cut: &CutRow| may_be_url(cut.row.cell(0));
    let has_url_above = rows[..first].iter().any(starts_with_url);
    if !has_url_above && !starts_with_url(&rows[first]) {
        return false;
    }
    // A header has the first URL right below it. Words above a blank line and a regular table are a title.
    let cells = rows[first].count(delimiter);
    let is_regular =
        || rows.len() - first > 1 && rows[first..].iter().all(|row| row.count(delimiter) == cells);
    let has_header = rows[..first].last().is_some_and(|above| {
        is_words(above.row.cell(0)) && (above.row.index + 1 == rows[first].row.index || !is_regular())
    });
    let starts_unsplit = has_url_above || has_header;
    // No URL has a tab, so it takes both signs to overrule one.
    if delimiter == b'\t' {
        starts_unsplit && !splits_most(rows, delimiter)
    } else {
        starts_unsplit || !splits_most(&rows[first..], delimiter)
    }
}

/// For a file with no header whose first column is judged: a delimiter that may as well be a part of its URLs, as in
/// `https://example.com/@48.8,2.3`. `chosen` is what [`choose`] gave.
pub(super) fn in_doubt(sample: Sample, chosen: u8, is_named_csv: bool) -> Option<u8> {
    let text = String::from_utf8_lossy(sample.bytes);
    // A delimiter before a space or a quote is no part of a URL: `https://example.com, Ann`.
    let first_words = text.split(['\r', '\n']).filter_map(|line| line.split([' ', '\t', '"']).next());
    let urls: Vec<_> = first_words
        .map(|word| word.trim_end_matches([',', ';', '|']))
        .filter(|word| may_be_url(word))
        .collect();
    let is_in_url = |delimiter| !is_named_csv && urls.iter().any(|url| url.as_bytes().contains(&delimiter));
    if chosen != NO_DELIMITER {
        return is_in_url(chosen).then_some(chosen);
    }
    let rows = CutRow::all_of(sample);
    DELIMITERS.into_iter().find(|&each| splits_most(&rows, each) || (each == b',' && is_in_url(each)))
}

fn splits_most(rows: &[CutRow], delimiter: u8) -> bool {
    2 * rows.iter().filter(|row| row.has(delimiter)).count() > rows.len()
}
