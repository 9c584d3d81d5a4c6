//! Tells a table's header from the titles above it and the rows below.

use idna_adapter::Adapter;

use super::cell_kinds::{is_words, may_be_url};
use super::sample::SampleRow;
use crate::trim::is_space;

/// A name in lower case and with single spaces. IDNA's mapping does the rest, such as joining `e` and its accent.
pub(super) fn as_name(text: &str) -> String {
    let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).collect();
    let joined = words.join(" ");
    // The mapping keeps a final sigma, but gives the other for a capital.
    Adapter::new()
        .map_normalize(joined.chars())
        .map(|letter| if letter == 'ς' { 'σ' } else { letter })
        .collect()
}

/// The header is the first row after any titles, or else the very first row, provided that its cell in the column is
/// words. No row at or below the first URL of the column is a title or the header.
pub(super) fn guess_header(rows: &[SampleRow], column: usize) -> Option<&SampleRow> {
    let head = &rows[..first_url(rows, column).unwrap_or(rows.len())];
    // The header may be narrower than most rows, if the commas of their URLs have split them.
    let width = head
        .iter()
        .filter(|row| is_words(row.cell(column)))
        .map(|row| row.cells.len())
        .max()?
        .min(commonest_width(rows));
    let is_title = |row: &SampleRow| {
        // A spreadsheet pads a title to the table's width: `Export,,`. But `42,,` is data.
        let is_padded = width > 1 && row.filled().eq([0]) && !is_number(row.cell(0));
        row.cells.len() < width || is_padded
    };
    // `Links, May 2026` is as wide as the header `name,url` below it.
    let is_prose_title = |at: usize| {
        head[at].is_prose()
            && head.get(at + 1).is_some_and(|next| !next.is_prose() && is_words(next.cell(column)))
    };
    let after_titles =
        (0..head.len()).find(|&at| !is_title(&head[at]) && !is_prose_title(at)).map(|at| &head[at]);
    after_titles.into_iter().chain(head.first()).find(|row| is_words(row.cell(column)))
}

/// The row that `--header` means. That is the first, unless it looks like a title and a header follows. `None` if the
/// rows that would tell have not come yet.
pub(super) fn stated_header(rows: &[SampleRow], column: usize, is_complete: bool) -> Option<&SampleRow> {
    let first = rows.first()?;
    let may_be_title = first.cell(column).is_empty() || first.cells.len() == 1 || first.is_prose();
    if !may_be_title {
        return Some(first);
    }
    let through_first_url = match first_url(rows, column) {
        Some(position) => &rows[..=position],
        None if is_complete => rows,
        None => return None,
    };
    guess_header(through_first_url, column).or(Some(first))
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'))
}

fn first_url(rows: &[SampleRow], column: usize) -> Option<usize> {
    rows.iter().position(|row| may_be_url(row.cell(column)))
}

pub(super) fn has_any_url(row: &SampleRow) -> bool {
    row.cells.iter().any(|cell| may_be_url(cell))
}

/// The number of cells that most rows of several cells have, or the greatest of those that tie.
pub(super) fn commonest_width(rows: &[SampleRow]) -> usize {
    let widths = || rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1);
    widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width)).unwrap_or(1)
}
