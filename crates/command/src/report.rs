//! Counts each URL or link that has been judged, and shows it as the flags ask.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::forms::Forms;
use crate::json_line::{JsonLine, Subject};
use crate::output::{BYTE_ORDER_MARK, CellInRow, Output};
use crate::settings::{FileSettings, Format, Settings};
use crate::trouble::Trouble;
use is_url_http_core::site::SuffixList;

/// What stands around a URL or a link when it is printed.
#[derive(Clone)]
pub(crate) enum Frame<'a> {
    /// It gets a line of its own, as it was given.
    Argument,
    /// It gets a line of its own, trimmed.
    Line,
    /// Its whole row is printed.
    Cell(CellInRow<'a>),
}

/// What became of a URL or a link.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) is_accepted: bool,
    /// Whether the flags select it for printing. `--invert`, for example, selects the refused.
    pub(crate) is_selected: bool,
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

/// The warnings that are given once in a run. Each is true once it has been given.
#[derive(Default)]
pub(crate) struct Told {
    pub(crate) of_break: bool,
    pub(crate) of_several_urls: bool,
    pub(crate) of_escapes: bool,
}

pub(crate) struct Report {
    pub(crate) settings: Settings,
    pub(crate) file: FileSettings,
    /// The number of the line being read.
    pub(crate) line: u64,
    pub(crate) totals: Totals,
    pub(crate) told: Told,
    pub(crate) forms: Forms,
    pub(crate) output: Output,
    /// The titles and header that were printed last. A table that has the same ones does not print them again.
    printed_head: Option<Vec<Vec<u8>>>,
}

impl Report {
    pub(crate) fn new(settings: Settings, suffixes: Option<Rc<SuffixList>>) -> Self {
        Self {
            settings,
            file: FileSettings::default(),
            line: 1,
            totals: Totals::default(),
            told: Told::default(),
            forms: Forms::new(suffixes),
            output: Output::default(),
            printed_head: None,
        }
    }

    pub(crate) fn start_file(&mut self, file: FileSettings) {
        self.file = file;
        self.line = 1;
        self.output.end_line();
    }

    /// Shows a URL or a link that has just been judged.
    #[inline(always)]
    pub(crate) fn show(
        &mut self,
        text: &[u8],
        frame: &Frame,
        Outcome { is_accepted, is_selected }: Outcome,
        subject: &Subject,
    ) {
        let start = self.output.len();
        match self.settings.format {
            Format::Text if is_selected => self.print(text, frame, is_accepted),
            // Besides what the flags select, `--json` explains each refusal.
            Format::Json if is_selected || !is_accepted => self.print_result(subject),
            _ => {}
        }
        if self.settings.unique && is_selected {
            let identity = if is_accepted { self.forms.identity(&self.settings) } else { text };
            self.output.keep_if_first(start, identity, is_accepted);
        }
    }

    /// An accepted URL is printed in the form that the flags ask for.
    #[inline(always)]
    fn print(&mut self, text: &[u8], frame: &Frame, is_accepted: bool) {
        let Self { settings, forms, output, .. } = self;
        let start = output.len();
        let is_rewritten = is_accepted && settings.rewrites();
        let text = if is_rewritten { forms.shown(settings) } else { text };
        match frame {
            Frame::Cell(cell) if !settings.only_cell && is_rewritten => output.print_row_with(cell, text),
            Frame::Cell(cell) if !settings.only_cell => output.print(cell.row),
            _ => output.print_line(text, text.len()),
        }
        if settings.is_terminal {
            output.escape_from(start);
        }
    }

    #[inline(never)]
    fn print_result(&mut self, subject: &Subject) {
        let Self { settings, file, line, forms, output, .. } = self;
        output.print_json(&JsonLine { file: file.name.as_deref(), line: *line, subject, forms, settings });
    }

    /// Prints a table's titles and header, of which there may be none.
    pub(crate) fn print_head(&mut self, rows: Vec<Vec<u8>>) {
        let Settings { format, find, only_cell, is_terminal, .. } = self.settings;
        if format != Format::Text || find || only_cell {
            return;
        }
        match &self.printed_head {
            Some(printed) if *printed == rows => return,
            Some(_) => self.output.warn(
                "its header differs from the last file's, so the output is not one table. See --only-cell.",
            ),
            // Without its byte order mark, Excel would open the result in the wrong encoding.
            None if self.file.has_mark && !is_terminal => self.output.print(BYTE_ORDER_MARK),
            None => {}
        }
        for row in &rows {
            let start = self.output.len();
            self.output.print(row);
            if is_terminal {
                self.output.escape_from(start);
            }
        }
        self.printed_head = Some(rows);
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

    /// Reports a trouble on the current line.
    #[cold]
    pub(crate) fn tell(&mut self, trouble: Trouble) {
        self.tell_at(self.line, trouble);
    }

    pub(crate) fn tell_at(&mut self, line: u64, trouble: Trouble) {
        let message = trouble.message(&self.file.encoding);
        let prints_verdicts = self.settings.format == Format::Json && !self.settings.find;
        match trouble.refusal() {
            Some(refusal) if prints_verdicts => {
                self.print_result(&Subject::Unprintable { refusal, message: &message })
            }
            _ => self.output.notify(Some(line), message, trouble.ends_run()),
        }
    }
}
