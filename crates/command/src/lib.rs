//! The command's work: from bytes of UTF-8 to the bytes to print, and the messages to give. `lib/command/` only reads
//! the flags and the files, and writes.
//!
//! `lines` and `table` cut the input into pieces. `urls` judges a piece as one URL, and `links` searches it. `report`
//! decides what is shown of each, and `output` holds that until JavaScript takes it.

mod forms;
mod guesses;
pub mod json;
mod lines;
mod links;
mod long_lines;
mod output;
mod redact;
mod repeats;
mod report;
mod seen;
mod settings;
mod table;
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
pub use output::escape_controls;
pub use redact::hide_credentials;
pub use settings::{FileSettings, Format, Settings, TableSettings};

/// One run of the command, over its arguments or any number of files.
pub struct CommandRun {
    report: Report,
    table_settings: TableSettings,
    file: File,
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

    /// The totals so far, and the messages since the last call: `Batch` of `lib/engine/command-calls.js`.
    pub fn take_batch(&mut self) -> Vec<u8> {
        self.report.take_batch()
    }

    /// Calls `then` with the bytes that have been printed since the last call.
    pub fn take_printed<T>(&mut self, then: impl FnOnce(&[u8]) -> T) -> T {
        self.report.output.take_printed(then)
    }
}
