//! Quotes and Markdown delimiters around a link. In `"example.com/a"b` the second quote ends the link because the
//! first opened it; in `example.com/a"b` the quote is part of the path.

use super::text::Text;
use super::unicode::{InLabel, closer_of};

/// Delimiters that end a link even when they were opened earlier in its line, as in `"see example.com/a"`.
const SPANS: [&str; 3] = ["\"", "`", "**"];

/// The state of one of [`SPANS`].
#[derive(Clone, Copy, Default)]
struct Span {
    /// The position up to which the text has been read.
    counted: usize,
    /// Whether the mark is open at that position.
    is_open: bool,
}

/// Tracks which delimiters are open where the current link starts.
pub(super) struct Marks<'a> {
    text: Text<'a>,
    link_start: usize,
    /// One for each of [`SPANS`].
    spans: [Span; 3],
}

impl<'a> Marks<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        Self { text, link_start: 0, spans: [Span::default(); 3] }
    }

    /// Sets where the current link starts.
    pub(super) fn start_link(&mut self, start: usize) {
        self.link_start = start;
    }

    /// Whether the character at `at` closes a delimiter that was opened before the link, and so ends the link.
    pub(super) fn closes(&mut self, at: usize) -> bool {
        let text = self.text;
        let (opener, mark) = (text.before(self.link_start), text.at(at));
        let is_doubled = text.at(at + 1) == mark;
        let ends_word = || text.in_label(at + 1) != InLabel::Spaced && text.at(at + 1) != '@';
        match (opener, mark) {
            // In a quoted string a backslash starts an escape, such as `\n` or `\"`.
            ('"', '"' | '\\') | ('`', '`') | ('|', '|') | ('<', '>' | '|') | ('>', '<') => true,
            ('“' | '„' | '”', '”' | '“') | ('«' | '»', '»' | '«') | ('‹' | '›', '›' | '‹') => {
                true
            }
            // These also occur inside words, as in `/Moore's_law`, so they close only at the end of one.
            ('\'', '\'') | ('‘' | '‚', '’' | '‘') => ends_word(),
            ('*', '*') => is_doubled || ends_word(),
            ('_', '_') => {
                let last = at + usize::from(is_doubled);
                text.in_label(last + 1) != InLabel::Spaced && !"@(/-%=".contains(text.at(last + 1))
            }
            ('~', '~') => is_doubled,
            (_, '"' | '\\') => self.is_in_span(0),
            (_, '`') => self.is_in_span(1),
            (_, '*') => is_doubled && self.is_in_span(2),
            _ => false,
        }
    }

    /// Whether the character at `at` closes a bracket right before the link, as in `(https://example.com)`.
    pub(super) fn closes_bracket(&self, at: usize) -> bool {
        closer_of(self.text.before(self.link_start) as u16) == Some(self.text.at(at) as u16)
    }

    /// Whether `SPANS[kind]` is open where the link starts. It resumes from its last position, so that a line with
    /// many links is still read only once.
    fn is_in_span(&mut self, kind: usize) -> bool {
        let Span { counted, is_open } = &mut self.spans[kind];
        while *counted < self.link_start {
            if matches!(self.text.at(*counted), '\n' | '\r') {
                *is_open = false;
            } else if self.text.has(*counted, SPANS[kind]) && self.text.before(*counted) != '\\' {
                *is_open = !*is_open;
                *counted += SPANS[kind].len() - 1;
            }
            *counted += 1;
        }
        *is_open
    }
}
