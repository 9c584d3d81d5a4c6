//! The command's work: from a file's bytes to the bytes to print, and the messages to give. `lib/command/` only reads
//! the flags and the files, and writes.
//!
//! `decoding` makes text of the input, and `lines` and `table` cut it into pieces. `urls` judges a piece as one URL,
//! and `links` searches it. `report` decides what is shown of each, and `output` holds that until the caller takes it.

mod decoding;
mod forms;
mod free_text;
mod json_line;
mod lines;
mod links;
mod long_lines;
mod output;
mod plain_host;
mod redact;
mod repeats;
mod report;
mod seen;
mod settings;
mod table;
mod terminal;
mod trim;
mod trouble;
mod urls;

use std::mem;
use std::rc::Rc;

use decoding::Decoded;
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;
use is_url_http_core::site::SuffixList;
use lines::Lines;
use links::TextPosition;
use report::{Frame, Report};
use table::Tables;

pub use decoding::decode_list;
pub use encoding_rs::Encoding;
pub use redact::without_password;
pub use report::Totals;
pub use settings::{FileSettings, Format, Settings, TableSettings};
pub use terminal::escape_controls;

/// One run of the command, over its arguments or any number of files.
pub struct CommandRun {
    report: Report,
    encoding: &'static Encoding,
    decoded: Decoded,
    /// The length at which the text is read again, even if no line has ended in it.
    retry_at: usize,
    lines: Lines,
    tables: Tables,
}

impl CommandRun {
    /// `--site` needs `suffixes`.
    pub fn new(
        settings: Settings,
        tables: TableSettings,
        encoding: &'static Encoding,
        suffixes: Option<Rc<SuffixList>>,
    ) -> Self {
        Self {
            report: Report::new(settings, suffixes),
            encoding,
            decoded: Decoded::new(encoding),
            retry_at: 0,
            lines: Lines::default(),
            tables: Tables::new(tables),
        }
    }

    pub fn start_file(&mut self, file: FileSettings) {
        self.decoded = Decoded::new(self.encoding);
        self.lines = Lines::default();
        self.report.start_file(file);
    }

    /// An argument counts as a line, though it may hold line ends.
    pub fn read_argument(&mut self, policy: &Policy, text: &[u8]) {
        if self.report.settings.find {
            self.report.add_text(policy, text, TextPosition::default());
        } else {
            self.report.add_url(policy, InputLine::whole(text), Frame::Argument);
        }
        self.report.line += 1;
    }

    /// Takes the next chunk of the file. Where the file is cut makes no difference to the result.
    pub fn read(&mut self, policy: &Policy, chunk: &[u8], is_last: bool) {
        let Self { report, decoded, retry_at, lines, tables, .. } = self;
        let held = decoded.text().len();
        decoded.add(chunk, is_last);
        report.has_invalid_bytes = decoded.has_invalid_bytes;
        let text = decoded.text();
        // Going over an unfinished line again with each chunk would take quadratic time. But it may have to be refused
        // or cut before it ends, so look whenever it has doubled.
        if !is_last && text.len() < *retry_at && memchr::memchr2(b'\n', b'\r', &text[held..]).is_none() {
            return;
        }
        let read = if report.file.is_table {
            tables.read(report, policy, decoded, is_last)
        } else {
            lines.read(report, policy, text, is_last)
        };
        decoded.consume(read);
        *retry_at = 2 * decoded.text().len();
        if is_last || report.failure.is_some() {
            report.end_file();
        }
    }

    /// Call it after the last argument or file.
    pub fn finish(&mut self) {
        self.report.print_totals();
    }

    /// The warnings since the last call, and any message that ends the run.
    pub fn take_messages(&mut self) -> (Vec<String>, Option<String>) {
        (mem::take(&mut self.report.warnings), self.report.failure.take())
    }

    pub fn totals(&self) -> Totals {
        self.report.totals
    }

    /// How many bytes [`Self::take_printed`] will give.
    pub fn printed_length(&mut self) -> usize {
        self.report.output.settle()
    }

    /// Calls `then` with the bytes that have been printed since the last call.
    pub fn take_printed<T>(&mut self, then: impl FnOnce(&[u8]) -> T) -> T {
        self.report.output.take_printed(then)
    }
}
