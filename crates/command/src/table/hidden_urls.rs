//! Judges the URLs of rows that two stray quotes may have joined. `→` stands for a tab.
//!
//! ```text
//! https://example.org→"         Ditto marks. By RFC 4180 this is one row, and printing it would
//! https://spam.example.com→"    let the second URL through unjudged.
//! ```
//!
//! Nothing tells that from a real cell of two lines. So the row stays whole, and passes only if all of its URLs do.

use std::ops::RangeInclusive;

use super::cell_kinds::{find_links, has_scheme, may_be_url};
use super::layout::Layout;
use super::rows::Row;
use super::several_urls::has_several_urls;
use crate::report::Report;
use crate::trim::{Trimmed, is_space, trim, trimmed};
use crate::trouble::Trouble;
use is_url_http_core::find::push_utf8;
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;
use is_url_http_core::{Buffer, Refusal};

/// Warns if a line of the row, read as a row, would have another URL in the judged column. Gives the first refusal of
/// such a URL.
pub(super) fn judge(report: &mut Report, policy: &Policy, layout: &Layout, row: &Row) -> Result<(), Refusal> {
    let Some(column) = layout.column.filter(|_| row.lines > 1) else { return Ok(()) };
    // In a row of one cell, `--find` searches every line.
    if report.settings.find && row.cells.len() == 1 {
        return Ok(());
    }
    judge_columns(report, policy, layout, row, column..=column)
}

/// [`judge`] for the header or a title. If stray quotes have joined a row to it, the column's number may be
/// wrong too. So a URL in any column counts.
pub(super) fn judge_head(
    report: &mut Report,
    policy: &Policy,
    layout: &Layout,
    row: &Row,
) -> Result<(), Refusal> {
    if row.lines > 1 { judge_columns(report, policy, layout, row, 0..=usize::MAX) } else { Ok(()) }
}

fn judge_columns(
    report: &mut Report,
    policy: &Policy,
    layout: &Layout,
    row: &Row,
    columns: RangeInclusive<usize>,
) -> Result<(), Refusal> {
    let own_cell = layout.column.and_then(|column| row.cells.get(column));
    let own_cell = String::from_utf8_lossy(own_cell.map_or(&[], |cell| row.value(cell)));
    let own_cell = trimmed(&own_cell);
    let mut has_url = false;
    let mut verdict = Ok(());
    for_each_cell_in(row, layout.delimiter, columns, &mut |cell| {
        let text = String::from_utf8_lossy(cell);
        let text = trimmed(trimmed(&text).trim_matches('"'));
        if text == own_cell || verdict.is_err() {
            return;
        }
        if let Some(its_verdict) = judge_if_url(report, policy, text) {
            has_url = true;
            verdict = its_verdict;
        }
    });

    if report.settings.find {
        if has_url {
            report.tell(Trouble::UnsearchedUrl);
        }
        return Ok(());
    }
    if has_url {
        report.tell(if verdict.is_ok() { Trouble::HiddenUrl } else { Trouble::RefusedHiddenUrl });
    }
    verdict
}

/// `None` for text that is no URL. That includes a bare name that passes, as signatures often have one.
fn judge_if_url(report: &mut Report, policy: &Policy, text: &str) -> Option<Result<(), Refusal>> {
    let options = policy.options();
    let link = link_at_start(text);
    let is_url = has_scheme(text)
        || text.strip_prefix("//").is_some_and(|rest| rest.starts_with(|next| !is_space(next)))
        || (link.is_some() && options.default_scheme.is_some());
    // The finder passes over `10.0.0.1` and `/admin`, but these options make URLs of them.
    let needs_no_scheme = options.default_scheme.is_some() || options.base.is_some();
    let may_be_bare_url = needs_no_scheme && (may_be_url(text) || text == "localhost");
    if !is_url && link.is_none() && !may_be_bare_url {
        return None;
    }

    let verdict = match (judge_text(report, policy, text.as_bytes()), &link) {
        // The line is prose that starts with a link: `https://example.com is down`, `www.example.com`.
        (Err(refusal), Some(link)) if refusal < Refusal::HostBlocked || refusal == Refusal::WhiteSpace => {
            judge_text(report, policy, link)
        }
        (verdict, _) => verdict,
    };
    // Text such as `report.pdf` counts only if it is well formed, and is refused for where it leads.
    let counts = |refusal: Refusal| link.is_some() || refusal.is_about_destination();
    (is_url || verdict.is_err_and(counts)).then_some(verdict)
}

/// Calls `each` with what every line of the row would have in those columns, if the quotes of its cells of several
/// lines were no quotes.
fn for_each_cell_in(row: &Row, delimiter: u8, columns: RangeInclusive<usize>, each: &mut dyn FnMut(&[u8])) {
    let mut next_column = 0;
    for value in row.cells.iter().map(|cell| row.value(cell)) {
        let has_lines = value.iter().any(is_line_end);
        for (index, line) in value.split(is_line_end).enumerate() {
            if index > 0 {
                next_column = 0;
            }
            for cell in line.split(|&byte| has_lines && byte == delimiter) {
                if columns.contains(&next_column) {
                    each(cell);
                }
                next_column += 1;
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

/// The `href` of the link that starts the text, or the link as it was written if the default rule refuses it.
fn link_at_start(text: &str) -> Option<Buffer> {
    let mut found = None;
    find_links(text.as_bytes(), &mut |link| {
        if link.before.is_empty() {
            let url = found.insert(Buffer::new());
            match link.verdict {
                Ok(Some(href)) => url.extend_from_slice(href),
                _ => push_utf8(link.text, url),
            }
        }
    });
    found
}

/// The verdict that the text would get as the cell of a row of its own.
fn judge_text(report: &mut Report, policy: &Policy, text: &[u8]) -> Result<(), Refusal> {
    let Trimmed { line, has_break } = trim(InputLine::whole(text)).or(Err(Refusal::TooLong))?;
    if has_break || has_several_urls(line, policy) {
        return Err(Refusal::NotStrict);
    }
    report.forms.judge(policy, &report.settings, line.text())
}
