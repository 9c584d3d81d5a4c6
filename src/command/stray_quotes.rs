//! Tells a cell of several lines from rows that two stray quotes have joined. `→` stands for a tab.
//!
//! ```text
//! https://example.org→"         Ditto marks. Read as CSV this is one row, and printing it would
//! https://spam.example.com→"    let the second URL through unjudged.
//!
//! https://example.org→"two      A real cell: its second line is no row.
//! lines"
//! ```

use super::rows::Row;
use super::table::Layout;

/// Whether a row of several lines looks like several rows that stray quotes have joined.
pub(super) fn hides_rows(row: &Row, layout: &Layout) -> bool {
    let is_blank = |line: &[u8]| line.iter().all(|byte| b" \"".contains(byte));
    let lines = || row.bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !is_blank(line));

    // A row may leave off its empty last cells, so among three lines or more, over half the table's width is enough to
    // look like a row. Two lines need the whole width, as the two lines of a real cell share one row's cells.
    let has_three_lines = lines().nth(2).is_some();
    let enough_cells = if has_three_lines { layout.width / 2 + 1 } else { layout.width };
    let is_wide = |line| count_cells(line, layout) >= enough_cells.max(4);
    let is_row = |line| is_full_width(line, layout) || is_wide(line) || holds_url(line, layout);
    let is_surely_row = |line| is_full_width(line, layout) && holds_url(line, layout);

    let Some(first) = lines().next() else { return false };
    let Some(last) = lines().skip(1).last() else { return false };
    let count_delimiters = |line| memchr::memchr_iter(layout.delimiter, line).count();
    let first_and_last_match = || count_delimiters(first) == count_delimiters(last);

    // A stray quote in the header, as in `url→"x⏎https://example.org→"`, has also spoilt the table's width and the
    // column's number. So a URL in any cell counts.
    let is_head = layout.head_rows > 0;
    if is_head && first_and_last_match() && count_delimiters(first) > 0 {
        let has_url_in_any_cell = |line: &[u8]| line.split(|&byte| byte == layout.delimiter).any(is_url);
        return lines().all(is_row) || lines().any(has_url_in_any_cell);
    }

    // A cell that hides a row holds that row's delimiters too, so `"Moved to⏎https://example.org"` is a real cell.
    let cell_holds_delimiter = row.cells.iter().any(|cell| row.value(cell).contains(&layout.delimiter));
    let fits_table = layout.width > 1 && row.cells.len() <= layout.width;
    if fits_table && !cell_holds_delimiter {
        // The exception is one quote in a row's last cell and the other in the next row's first:
        //
        //     1,https://example.org,"
        //     ",https://spam.example.com,2
        //
        // The joined row is too wide to fit the table, unless the table's width was taken from this very row.
        let is_after_first_column = layout.column.is_some_and(|column| column > 0);
        return !layout.is_width_sure
            && first_and_last_match()
            && is_after_first_column
            && holds_url(last, layout);
    }

    // If the first and last lines are surely rows, the lines between them may be rows of any width.
    lines().all(is_row) || (is_surely_row(first) && is_surely_row(last))
}

fn is_full_width(line: &[u8], layout: &Layout) -> bool {
    layout.width > 1 && count_cells(line, layout) == layout.width
}

/// A comma or semicolon with a space after it is taken for prose, as in an address: `Springfield, IL`.
fn count_cells(line: &[u8], layout: &Layout) -> usize {
    let is_prose = |at: usize| b",;".contains(&line[at]) && line.get(at + 1) == Some(&b' ');
    1 + memchr::memchr_iter(layout.delimiter, line).filter(|&at| !is_prose(at)).count()
}

/// Whether the line, split at each delimiter, has a URL in the judged column.
fn holds_url(line: &[u8], layout: &Layout) -> bool {
    let mut cells = line.split(|&byte| byte == layout.delimiter);
    let cell = layout.column.and_then(|column| cells.nth(column)).unwrap_or_default().trim_ascii();
    // A line that ends inside that very cell, such as `1,"https://example.org`, is only a part of a row.
    let is_cut = cell.starts_with(b"\"") && !cell.ends_with(b"\"") && cells.next().is_none();
    let may_be_row = layout.width == 1 || (line.contains(&layout.delimiter) && !is_cut);
    may_be_row && is_url(cell)
}

/// Whether a cell is one word such as `example.com` or `localhost:80`. This does not ask the policy, because a URL that
/// the policy refuses is just what must not stay hidden.
fn is_url(cell: &[u8]) -> bool {
    let is_joint = |pair: &[u8]| b".:/".contains(&pair[0]) && pair[1].is_ascii_alphanumeric();
    !cell.trim_ascii().contains(&b' ') && cell.windows(2).any(is_joint)
}
