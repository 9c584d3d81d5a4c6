//! What a run has to show: the text to print, the records, and the totals.

use std::ops::Range;

use super::forms::Forms;
use super::settings::Settings;
use crate::json::Json;
use crate::memory;
use crate::vector::WIDTH;

/// Something that the user must be told. `lib/command/report.js` words each, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    /// A URL that is refused and never printed, as it is not text.
    NotDecoded,
    /// The same, as it is over the length limit.
    TooLong,
    /// A URL that is refused for a tab or a line break inside.
    HasBreak,
    /// A URL that is refused as a spreadsheet would run its host, such as `=1+1`.
    Formula,
    /// A link that is left out, as its host has a character that was guessed.
    GuessedHost,
    /// A link that has such a character after its host.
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
    /// Whether nothing is decoded in this file, and that has not been remarked on yet.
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
        let (totals, forms) = Default::default();
        Self {
            settings,
            line: 1,
            totals,
            forms,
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
        match rest.first_chunk::<WIDTH>().filter(|_| length < WIDTH) {
            // Copying a whole block and truncating is faster than a copy of any length.
            Some(block) => memory::append(&mut self.printed, block),
            None => memory::append(&mut self.printed, &rest[..length]),
        }
        self.printed.truncate(end);
        memory::append(&mut self.printed, b"\n");
    }

    /// Prints a URL, if it `is_shown`. One that `is_accepted` is printed in the form that the flags ask for.
    #[inline(always)]
    pub(super) fn print(&mut self, text: &[u8], frame: &Frame, is_accepted: bool, is_shown: bool) -> Printed {
        let Self { settings, forms, printed, .. } = self;
        let start = printed.len();
        let is_rewritten = is_accepted && settings.rewrites();
        let text = if is_rewritten { forms.shown(settings) } else { text };
        let (before, after, is_quoted) = match frame {
            _ if !is_shown || !settings.prints => return Printed { start, form: start..start },
            Frame::Cell { row, .. } if !is_rewritten && !settings.only_cell => {
                memory::append(printed, row);
                return Printed { start, form: start..start };
            }
            Frame::Cell { row, written, delimiters } if !settings.only_cell => {
                let needs_quotes = text.iter().any(|byte| *byte == b'"' || delimiters.contains(byte));
                (&row[..written.start], &row[written.end..], row[written.start] == b'"' || needs_quotes)
            }
            _ => (&[][..], &b"\n"[..], false),
        };
        let quote = &b"\""[..is_quoted.into()];
        memory::append(printed, before);
        memory::append(printed, quote);
        let form_start = printed.len();
        if is_quoted {
            for run in text.split_inclusive(|&byte| byte == b'"') {
                memory::append(printed, run);
                memory::append(printed, &quote[..run.ends_with(quote).into()]);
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
        (text, is_accepted, is_shown): (&[u8], bool, bool),
        explain: &dyn Fn(&Forms, &mut Json),
    ) {
        self.open_record(start).value("isAccepted", is_accepted).value("isShown", is_shown);
        let Self { settings, forms, records, .. } = self;
        if settings.host {
            records.value("formStart", form.start).value("formEnd", form.end);
        }
        if settings.unique {
            records.text("identity", if is_accepted { forms.identity(settings) } else { text });
        }
        if settings.explains {
            explain(forms, records.open("result", b'{'));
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

    /// `offset` is where it is in its line, for a trouble that has such a place.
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
