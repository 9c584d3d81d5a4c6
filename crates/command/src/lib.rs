//! The command's work: from bytes of UTF-8 to the bytes to print, and the messages to give. `lib/command/` only reads
//! the flags and the files, and writes.
//!
//! `lines` and `table` cut the input into pieces. `urls` judges a piece as one URL, and `links` searches it. `report`
//! decides what is shown of each, and `output` holds that until the caller takes it.

mod forms;
mod guesses;
mod json_line;
mod lines;
mod links;
mod long_lines;
mod output;
mod reason;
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

use std::rc::Rc;

use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;
use is_url_http_core::site::SuffixList;
use lines::Lines;
use links::TextPosition;
use report::{Frame, Report};
use table::Table;

pub use guesses::guess_encoding;
pub use output::Notice;
pub use redact::hide_credentials;
pub use report::Totals;
pub use settings::{FileSettings, Format, Settings, TableSettings};
pub use terminal::escape_controls;

/// One run of the command, over its arguments or any number of files.
pub struct CommandRun {
    report: Report,
    table_settings: TableSettings,
    file: File,
}

/// The messages and the length of the output since the last batch, and the totals of the whole run.
pub struct Batch {
    pub notices: Vec<Notice>,
    pub printed_length: usize,
    pub totals: Totals,
}

enum File {
    Lines(Lines),
    Table(Table),
}

impl CommandRun {
    /// `--site` needs `suffixes`.
    pub fn new(settings: Settings, table_settings: TableSettings, suffixes: Option<Rc<SuffixList>>) -> Self {
        Self { report: Report::new(settings, suffixes), table_settings, file: File::Lines(Lines::default()) }
    }

    pub fn start_file(&mut self, file: FileSettings) {
        self.file = if file.is_table { File::Table(Table::default()) } else { File::Lines(Lines::default()) };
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

    /// Returns how many bytes it consumed. The rest are an unfinished line or row, which the caller must pass again
    /// with more input after them. Where the input is cut makes no difference to the result.
    pub fn read(&mut self, policy: &Policy, bytes: &[u8], is_last: bool) -> usize {
        match &mut self.file {
            File::Lines(lines) => lines.read(&mut self.report, policy, bytes, is_last),
            File::Table(table) => table.read(&mut self.report, policy, &self.table_settings, bytes, is_last),
        }
    }

    /// Call it after the last argument or file.
    pub fn finish(&mut self) {
        self.report.print_totals();
    }

    /// What there is to write since the last call. [`Self::take_printed`] then gives its bytes.
    pub fn take_batch(&mut self) -> Batch {
        let Report { output, totals, .. } = &mut self.report;
        let notices = output.take_notices();
        Batch { notices, printed_length: output.len(), totals: *totals }
    }

    /// Calls `then` with the bytes that have been printed since the last call.
    pub fn take_printed<T>(&mut self, then: impl FnOnce(&[u8]) -> T) -> T {
        self.report.output.take_printed(then)
    }
}
