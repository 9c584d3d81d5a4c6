//! The command's work: from bytes of UTF-8 to the text to print, and to a record of each line, cell or link.
//! `lib/command/` reads the files, words the messages and writes; it judges nothing.
//!
//! `lines` and `table` cut the input into pieces. `urls` judges a piece as one URL, and `links` searches it. `report`
//! counts, prints and records what they give.

mod forms;
mod guesses;
mod lines;
mod links;
mod long_lines;
mod redact;
mod report;
mod rows;
mod settings;
mod stray_quotes;
mod table;
mod urls;

use crate::lines::InputLine;
use crate::policy::Policy;
use lines::Lines;
use links::TextPosition;
use report::{Frame, Report};

pub use guesses::guess_encoding;
pub use lines::sample_length;
pub use redact::hide_credentials;
pub use rows::{Table, describe_rows};
pub use settings::{FileSettings, Settings};
pub use table::Layout;

/// One run of the command, over its arguments or any number of files.
pub struct CommandRun {
    report: Report,
    file: File,
}

enum File {
    Lines(Lines),
    Table(Layout),
}

impl CommandRun {
    pub fn new(settings: Settings) -> Self {
        Self { report: Report::new(settings), file: File::Lines(Lines::default()) }
    }

    pub fn start_file(&mut self, settings: FileSettings) {
        self.report.line = 1;
        self.report.may_tell_of_escapes = settings.tells_of_escapes;
        self.file = match settings.layout {
            Some(layout) => File::Table(layout),
            None => File::Lines(Lines::default()),
        };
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
            File::Table(layout) => layout.read(&mut self.report, policy, bytes, is_last),
        }
    }

    /// The totals so far, and the records since the last call: `Batch` of `lib/command/records.d.ts`.
    pub fn take_records(&mut self) -> Vec<u8> {
        self.report.take_records()
    }

    /// Calls `then` with the text that those records point into, and then clears that text.
    pub fn take_printed<T>(&mut self, then: impl FnOnce(&[u8]) -> T) -> T {
        let result = then(&self.report.printed);
        self.report.printed.clear();
        result
    }
}
