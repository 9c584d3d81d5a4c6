//! What a run has to show: the text to print, the records, and the totals.

use std::ops::Range;

use super::forms::Forms;
use super::settings::Settings;
use crate::json::Json;
use crate::memory;
use crate::vector::WIDTH;

/// Something that the user must be told. `lib/command/report.js` has a message for each, under the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    /// A URL that is refused and never printed, as it is not text.
    NotDecoded,
    /// A URL that is refused and never printed, as it is over the length limit.
    TooLong,
    /// A URL that is refused for a tab or a line break inside.
    HasBreak,
    /// A URL that is refused because a spreadsheet would run its host, such as `=1+1`, as a formula.
    Formula,
    /// A link that is left out, as its host has a byte that is not UTF-8, whose meaning had to be guessed.
    GuessedHost,
    /// A link that has such a byte after its host.
    GuessedTail,
    /// A link has an escape of one of these three kinds, and nothing is decoded.
    HtmlEscape,
    JsonEscape,
    MailEscape,
    /// A line had to be cut inside a word.
    CutWord,
    /// This and the two below end the run, as there is no telling where the next row starts.
    OpenQuote,
    HiddenRows,
    LongRow,
}

/// What stands around a URL or a link when it is printed.
#[derive(Clone)]
pub(super) enum Frame<'a> {
    /// It gets a line of its own, as it was given.
    Argument,
    /// It gets a line of its own, trimmed.
    Line,
    /// Its whole row is printed, with `written` as its place there.
    Cell { row: &'a [u8], written: Range<usize>, delimiters: &'a [u8] },
}

/// What became of a URL or a link.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) is_accepted: bool,
    /// Whether the flags select it for printing. `--invert`, for example, selects the refused.
    pub(super) is_shown: bool,
}

#[derive(Default)]
pub(super) struct Totals {
    pub(super) accepted: u64,
    pub(super) refused: u64,
    pub(super) links: u64,
    /// How many of the accepted lines the fast path took, for the tests.
    pub(super) batched: u64,
}

pub(super) struct Report {
    pub(super) settings: Settings,
    /// The number of the line being read.
    pub(super) line: u64,
    pub(super) totals: Totals,
    pub(super) forms: Forms,
    pub(super) printed: Vec<u8>,
    /// One warning of [`Trouble::HasBreak`] is enough.
    pub(super) has_told_of_break: bool,
    /// Whether to warn of a link with an escape such as `&amp;`. True until the first warning, if no escapes are
    /// decoded in this file.
    pub(super) may_tell_of_escapes: bool,
    records: Json,
}

/// Where one line, row or link is in [`Report::printed`].
pub(super) struct Printed {
    start: usize,
    /// Where its URL is, if that was rewritten.
    form: Range<usize>,
}

impl Report {
    pub(super) fn new(settings: Settings) -> Self {
        let mut records = Json::default();
        records.open("", b'{').open("records", b'[');
        Self {
            settings,
            line: 1,
            totals: Totals::default(),
            forms: Forms::default(),
            printed: Vec::new(),
            has_told_of_break: false,
            may_tell_of_escapes: false,
            records,
        }
    }

    /// Prints the first `length` bytes of `rest` as a line.
    #[inline(always)]
    pub(super) fn print_line(&mut self, rest: &[u8], length: usize) {
        let end = self.printed.len() + length;
        match rest.first_chunk::<WIDTH>() {
            // Copying a whole block and truncating is faster than a copy of variable length.
            Some(block) if length < WIDTH => memory::append(&mut self.printed, block),
            _ => memory::append(&mut self.printed, &rest[..length]),
        }
        self.printed.truncate(end);
        memory::append(&mut self.printed, b"\n");
    }

    /// Prints a URL if it is to be shown. An accepted one is printed in the form that the flags ask for.
    #[inline(always)]
    pub(super) fn print(&mut self, text: &[u8], frame: &Frame, outcome: Outcome) -> Printed {
        let Self { settings, forms, printed, .. } = self;
        let start = printed.len();
        let is_rewritten = outcome.is_accepted && settings.rewrites();
        let text = if is_rewritten { forms.shown(settings) } else { text };
        if !outcome.is_shown || !settings.prints {
            return Printed { start, form: start..start };
        }

        // The URL gets a line of its own, unless it is printed in its row.
        let mut before: &[u8] = b"";
        let mut after: &[u8] = b"\n";
        let mut is_quoted = false;
        if let Frame::Cell { row, written, delimiters } = frame
            && !settings.only_cell
        {
            if !is_rewritten {
                memory::append(printed, row);
                return Printed { start, form: start..start };
            }
            before = &row[..written.start];
            after = &row[written.end..];
            let needs_quotes = text.iter().any(|byte| *byte == b'"' || delimiters.contains(byte));
            let had_quotes = row[written.start] == b'"';
            is_quoted = had_quotes || needs_quotes;
        }

        let quote: &[u8] = if is_quoted { b"\"" } else { b"" };
        memory::append(printed, before);
        memory::append(printed, quote);
        let form_start = printed.len();
        if is_quoted {
            // CSV doubles each quote inside a quoted cell.
            for run in text.split_inclusive(|&byte| byte == b'"') {
                memory::append(printed, run);
                if run.ends_with(quote) {
                    memory::append(printed, quote);
                }
            }
        } else {
            memory::append(printed, text);
        }
        let form = form_start..printed.len();
        memory::append(printed, quote);
        memory::append(printed, after);
        Printed { start, form }
    }

    /// Records what was just judged. `explain` adds the fields of its result.
    #[inline(never)]
    pub(super) fn record(
        &mut self,
        Printed { start, form }: Printed,
        text: &[u8],
        Outcome { is_accepted, is_shown }: Outcome,
        explain: &dyn Fn(&Forms, &mut Json),
    ) {
        self.open_record(start).value("isAccepted", is_accepted).value("isShown", is_shown);
        let Self { settings, forms, records, .. } = self;
        if settings.host {
            records.value("formStart", form.start).value("formEnd", form.end);
        }
        if settings.unique {
            let identity = if is_accepted { forms.identity(settings) } else { text };
            records.text("identity", identity);
        }
        if settings.explains {
            records.open("result", b'{');
            explain(forms, records);
            if is_accepted {
                forms.write_forms(settings, records);
            }
            records.close(b'}');
        }
        records.close(b'}');
    }

    /// Prints the header or a title. Whether it is written out is for JavaScript to say, as files may share a header.
    pub(super) fn add_head(&mut self, row: &[u8]) {
        let start = self.printed.len();
        memory::append(&mut self.printed, row);
        self.open_record(start).value("isHead", true).close(b'}');
    }

    /// Records a trouble on the current line. `offset` is the place of the cut for [`Trouble::CutWord`], and else 0.
    #[cold]
    pub(super) fn tell(&mut self, trouble: Trouble, offset: u64) {
        let name = format!("{trouble:?}");
        self.open_record(self.printed.len())
            .text("trouble", name.as_bytes())
            .value("offset", offset)
            .close(b'}');
    }

    fn open_record(&mut self, start: usize) -> &mut Json {
        self.records
            .open("", b'{')
            .value("line", self.line)
            .value("start", start)
            .value("end", self.printed.len())
    }

    pub(super) fn take_records(&mut self) -> Vec<u8> {
        let Totals { accepted, refused, links, batched } = self.totals;
        self.records.close(b']').value("printedLength", self.printed.len()).open("totals", b'{');
        for (name, total) in
            [("accepted", accepted), ("refused", refused), ("links", links), ("batched", batched)]
        {
            self.records.value(name, total);
        }
        let batch = self.records.close(b'}').close(b'}').take();
        self.records.open("", b'{').open("records", b'[');
        batch
    }
}
