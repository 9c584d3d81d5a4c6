//! Quotes and Markdown marks: a link that one has opened ends at its partner.

use super::text::Text;
use super::unicode::{InLabel, closer_of};

/// Marks that also end a link when they were opened earlier in its line, as in `"see example.com/a"`.
const SPANS: [&str; 3] = ["\"", "`", "**"];

pub struct Marks<'a> {
    text: Text<'a>,
    link_start: usize,
    /// For each of [`SPANS`], how far it has been counted, and whether one was open there.
    spans: [(usize, bool); 3],
}

impl<'a> Marks<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, link_start: 0, spans: [(0, false); 3] }
    }

    pub fn start_link(&mut self, start: usize) {
        self.link_start = start;
    }

    /// Whether the current link must end before this position.
    pub fn closes(&mut self, at: usize) -> bool {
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
            // These also stand inside words: `Moore's_law`.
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

    /// Whether this is the partner of a bracket that stands right before the link.
    pub fn closes_bracket(&self, at: usize) -> bool {
        closer_of(self.text.before(self.link_start) as u16) == Some(self.text.at(at) as u16)
    }

    /// Counts each stretch of text once, however many links its line has.
    fn is_in_span(&mut self, kind: usize) -> bool {
        let (counted, is_open) = &mut self.spans[kind];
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
