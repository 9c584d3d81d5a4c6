//! Markdown's code spans: `` `user.id` ``.

use super::text::Text;

/// A longer run of backticks opens no span. With a limit, a line has few openers whose search for a closer fails.
const MAX_BACKTICKS: usize = 3;

/// A cursor over a text that has not been decoded, as a backslash in a span escapes nothing.
pub(super) struct CodeSpans<'a> {
    text: Text<'a>,
    /// It is never inside a span.
    read_to: usize,
}

impl<'a> CodeSpans<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        Self { text, read_to: 0 }
    }

    /// Whether a span holds `at`, which must never decrease.
    pub(super) fn hold(&mut self, at: usize) -> bool {
        let text = self.text;
        self.read_to = (self.read_to..at).rfind(|&at| text.at(at) == '\n').unwrap_or(self.read_to);
        while self.read_to < at {
            self.read_to = match (text.at(self.read_to), text.at(self.read_to + 1)) {
                ('\\', '\\' | '`') => self.read_to + 2,
                ('`', _) => self.span_end(self.read_to),
                _ => self.read_to + 1,
            };
        }
        self.read_to > at
    }

    /// The end of the span that opens at `start`, or of its backticks if no run of as many follows on the line.
    fn span_end(&self, start: usize) -> usize {
        let text = self.text;
        let run_length = |at| text.run_end(at, |backtick| backtick == '`') - at;
        let count = run_length(start);
        let mut line =
            (start + count..text.0.len()).take_while(|&at| count <= MAX_BACKTICKS && text.at(at) != '\n');
        line.find(|&at| text.before(at) != '`' && run_length(at) == count).unwrap_or(start) + count
    }
}
