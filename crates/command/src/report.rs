//! Counts each URL or link that has been judged, and shows it as the flags ask.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use crate::forms::Forms;
use crate::json_line::{JsonLine, Subject};
use crate::links::RecentLines;
use crate::output::{CellInRow, Output};
use crate::settings::{FileSettings, Format, Settings};
use crate::trouble::Trouble;
use is_url_http_core::site::SuffixList;

/// What stands around a URL or a link when it is printed.
pub(crate) enum Frame<'a> {
    /// It gets a line of its own, as it was given.
    Argument,
    /// It gets a line of its own, trimmed.
    Line,
    /// Its whole row is printed.
    Cell(CellInRow<'a>),
}

/// What became of a URL or a link.
pub(crate) struct Outcome {
    pub(crate) is_accepted: bool,
    /// Whether the flags select it for printing. `--invert`, for example, selects the refused.
    pub(crate) is_selected: bool,
    /// Whether, if it is accepted, it is printed from `Report::forms` and not as it was written.
    pub(crate) is_rewritten: bool,
}

/// How many lines, rows or links a run has had so far.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub accepted: u64,
    pub refused: u64,
    pub links: u64,
    /// How many of the accepted lines the fast path took, for the tests.
    pub batched: u64,
}

/// The lines that have had a trouble.
struct Tally {
    first: u64,
    last: u64,
    count: u64,
}

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) settings: Settings,
    pub(crate) file: FileSettings,
    /// The number of the line being read.
    pub(crate) line: u64,
    pub(crate) totals: Totals,
    /// The troubles that this file has had.
    tallies: BTreeMap<Trouble, Tally>,
    /// Whether its first line has a NUL. Such a file has every trouble by chance, so only that one is told.
    is_binary: bool,
    pub(crate) has_invalid_bytes: bool,
    pub(crate) recent_lines: RecentLines,
    pub(crate) forms: Forms,
    pub(crate) output: Output,
    pub(crate) warnings: Vec<String>,
    /// The message that ends the run with status 2.
    pub(crate) failure: Option<String>,
}

impl Report {
    pub(crate) fn new(settings: Settings, suffixes: Option<Rc<SuffixList>>) -> Self {
        Self { settings, line: 1, forms: Forms::new(suffixes), ..Self::default() }
    }

    pub(crate) fn start_file(&mut self, file: FileSettings) {
        self.file = file;
        self.line = 1;
        self.is_binary = false;
        self.recent_lines = RecentLines::default();
        self.output.end_line();
    }

    /// Shows a URL or a link that has just been judged.
    #[inline(always)]
    pub(crate) fn show(
        &mut self,
        text: &[u8],
        frame: &Frame,
        Outcome { is_accepted, is_selected, is_rewritten }: Outcome,
        subject: &Subject,
    ) {
        let start = self.output.len();
        match self.settings.format {
            Format::Text if is_selected => self.print(text, frame, is_accepted && is_rewritten),
            // Besides what the flags select, `--json` explains each refusal.
            Format::Json if is_selected || !is_accepted => self.print_result(subject),
            _ => {}
        }
        if self.settings.unique && is_selected {
            let identity = if is_accepted { self.forms.identity(&self.settings) } else { text };
            self.output.keep_if_first(start, identity, is_accepted);
        }
    }

    #[inline(always)]
    fn print(&mut self, text: &[u8], frame: &Frame, is_rewritten: bool) {
        let Self { settings, forms, output, .. } = self;
        let start = output.len();
        let text = if is_rewritten { forms.shown(settings) } else { text };
        match frame {
            Frame::Cell(cell) if !settings.only_cell && is_rewritten => output.print_row_with(cell, text),
            Frame::Cell(cell) if !settings.only_cell => output.print(cell.row),
            _ => output.print_line(text, text.len()),
        }
        self.finish_from(start);
    }

    /// Call it on each line or row of the input that has been printed.
    #[inline(always)]
    pub(crate) fn finish_from(&mut self, start: usize) {
        if self.has_invalid_bytes {
            self.output.restore_from(start);
        }
        if self.settings.is_terminal {
            self.output.escape_from(start);
        }
    }

    #[inline(never)]
    pub(crate) fn print_result(&mut self, subject: &Subject) {
        let Self { settings, file, line, forms, output, .. } = self;
        output.print_json(&JsonLine { file: file.name.as_deref(), line: *line, subject, forms, settings });
    }

    /// `3 accepted, 1 refused`, under `--count`.
    pub(crate) fn print_totals(&mut self) {
        let Format::Count { is_json } = self.settings.format else { return };
        let Totals { accepted, refused, links, .. } = self.totals;
        let unique = self.output.count_distinct();
        let totals: &[_] = match self.settings {
            Settings { find: true, unique: true, .. } => &[("links", unique)],
            Settings { find: true, .. } => &[("links", links)],
            Settings { unique: true, .. } => {
                &[("accepted", accepted), ("refused", refused), ("unique", unique)]
            }
            _ => &[("accepted", accepted), ("refused", refused)],
        };
        if is_json {
            return self.output.print_json(&BTreeMap::from_iter(totals.iter().copied()));
        }
        let phrases: Vec<_> = totals.iter().map(|(name, total)| format!("{total} {name}")).collect();
        self.output.print(format!("{}\n", phrases.join(", ")).as_bytes());
    }

    /// Notes a trouble on the current line.
    #[cold]
    pub(crate) fn tell(&mut self, trouble: Trouble) {
        let line = self.line;
        if self.is_binary && trouble != Trouble::NotText {
            return;
        }
        let tally = self.tallies.entry(trouble).or_insert(Tally { first: line, last: 0, count: 0 });
        if tally.count == 0 && !trouble.is_counted() {
            self.warnings.push(format!("line {line}: {}", trouble.message()));
        }
        tally.count += u64::from(tally.last != line);
        tally.last = line;
    }

    pub(crate) fn tell_not_text(&mut self, bytes: &[u8]) {
        self.is_binary |= self.line == 1 && bytes.contains(&0);
        self.tell(Trouble::NotText);
    }

    /// Gives the messages that have waited for their counts.
    pub(crate) fn end_file(&mut self) {
        for (trouble, Tally { first, count, .. }) in mem::take(&mut self.tallies) {
            if trouble.is_counted() {
                self.warnings
                    .push(format!("line {first}: {} Lines with this fault: {count}.", trouble.message()));
            }
        }
    }
}
