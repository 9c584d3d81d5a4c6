//! Quotes and Markdown delimiters around a link. In `"example.com/a"b` the second quote ends the link because the
//! first opened it; in `example.com/a"b` the quote is part of the path.

use super::stops::{MAX_PARAMETER, is_in_parameter};
use super::text::Text;
use super::unicode::{InLabel, closer_of, is_in_word};

/// Delimiters that end a link even when they were opened earlier in its line, as in `"see example.com/a"`.
#[derive(Clone, Copy)]
enum Delimiter {
    Quote,
    SingleQuote,
    Backtick,
    Bold,
}

impl Delimiter {
    const SPELLINGS: [&str; 4] = ["\"", "'", "`", "**"];
}

/// The state of a [`Delimiter`].
#[derive(Clone, Copy, Default)]
struct Span {
    /// The position up to which the text has been read.
    counted: usize,
    /// Whether the mark is open at that position.
    is_open: bool,
}

/// Tracks which delimiters are open where the current link starts.
#[derive(Clone)]
pub(super) struct Delimiters<'a> {
    text: Text<'a>,
    link_start: usize,
    /// One for each [`Delimiter`].
    spans: [Span; 4],
    /// Whether the text is known to be one URL.
    is_text_wrapped: bool,
}

impl<'a> Delimiters<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        Self { text, link_start: 0, spans: [Span::default(); 4], is_text_wrapped: false }
    }

    /// The whole text that is searched.
    pub(super) fn text(&self) -> Text<'a> {
        self.text
    }

    /// Notes that the text is one URL, as the target of a terminal's hyperlink is.
    pub(super) fn wrap_whole_text(&mut self) {
        self.is_text_wrapped = true;
    }

    /// Sets where the current link starts.
    pub(super) fn start_link(&mut self, start: usize) {
        self.link_start = start;
    }

    /// Whether the character at `at` closes a delimiter that was opened before the link, and so ends the link.
    pub(super) fn closes(&mut self, at: usize) -> bool {
        let text = self.text;
        let opener = text.before(self.link_start);
        let mark = text.at(at);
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
                let last = if is_doubled { at + 1 } else { at };
                text.in_label(last + 1) != InLabel::Spaced && !"@(/-%=".contains(text.at(last + 1))
            }
            ('~', '~') => is_doubled,
            // In the remaining cases the delimiter may have opened earlier in the line: `"see example.com/a"`.
            (_, '"') => self.is_in_span(Delimiter::Quote),
            // Inside double quotes any backslash ends the link. In other strings only a common escape does:
            // `'see example.com/a\r\nthanks'`.
            (_, '\\') => {
                if self.is_in_span(Delimiter::Quote) {
                    return true;
                }
                let is_common_escape = matches!(text.at(at + 1), 'n' | 'r' | 't' | '\'');
                is_common_escape && (opener == '\'' || self.is_in_string())
            }
            // The quote after `/a` ends the link in `log('see example.com/a','b')`. The one after `/Kids` does not in
            // `'see example.com/Kids'_Choice'`.
            (_, '\'') => {
                let next = text.at(at + 1);
                let may_end_string = next <= ' ' || ",;)]}".contains(next);
                may_end_string && self.is_in_span(Delimiter::SingleQuote)
            }
            (_, '|') => self.is_template_value() || self.is_in_link_tag(),
            (_, '`') => self.is_in_span(Delimiter::Backtick),
            (_, '*') => is_doubled && self.is_in_span(Delimiter::Bold),
            _ => false,
        }
    }

    /// Whether the character at `at` closes a bracket right before the link, as in `(https://example.com)`.
    pub(super) fn closes_bracket(&self, at: usize) -> bool {
        closer_of(self.text.before(self.link_start) as u16) == Some(self.text.at(at) as u16)
    }

    /// Whether markup that holds only a URL opens before the link and closes at `end`.
    pub(super) fn is_wrapped(&self, end: usize) -> bool {
        let text = self.text;
        let opens_with = |opener| text.has_before(self.link_start, opener);
        match (text.before(self.link_start), text.at(end)) {
            // `<URL>`, and Slack's `<URL|label>`
            ('<', '>' | '|') => true,
            (';', '&') => opens_with("&lt;") && text.has(end, "&gt;"),
            // `[label](URL)`, `[label](URL "title")`
            ('(', ')') => opens_with("]("),
            ('(', ' ') => opens_with("](") && text.at(end + 1) == '"',
            // `href="URL"`, `href='URL'`, and `href=\"URL\"` inside a string
            ('"', '"') | ('\'', '\'') => text.before(self.link_start - 1) == '=',
            ('"', '\\') => opens_with("=\\\"") && text.at(end + 1) == '"',
            _ => self.is_text_wrapped && self.link_start == 0 && end == text.0.len(),
        }
    }

    /// Whether `\n`, `\r` or `\t` is written out at `backslash`, inside a quoted string. The `\n` of `"C:\\new"` is
    /// not, as its backslash is itself escaped.
    pub(super) fn is_written_space(&mut self, backslash: usize) -> bool {
        let text = self.text;
        self.start_link(backslash);
        if !matches!(text.at(backslash + 1), 'n' | 'r' | 't') {
            return false;
        }
        let backslashes_before = backslash - text.run_start(backslash, |character| character == '\\');
        backslashes_before.is_multiple_of(2) && self.is_in_string()
    }

    /// Whether the link is the value of a wiki template's parameter: `{{cite web|url=URL|title=Tea}}`.
    fn is_template_value(&self) -> bool {
        let before = |end: usize| (end.saturating_sub(MAX_PARAMETER)..end).rev();
        let Some(equals) = before(self.link_start).find(|&at| self.text.at(at) != ' ') else { return false };
        if self.text.at(equals) != '=' {
            return false;
        }
        let before_name = before(equals).map(|at| self.text.at(at)).find(|&part| !is_in_parameter(part));
        before_name == Some('|')
    }

    /// Whether the link is the target of JSDoc's `{@link URL|label}`.
    fn is_in_link_tag(&self) -> bool {
        ["@link ", "@linkcode ", "@linkplain "].iter().any(|tag| self.text.has_before(self.link_start, tag))
    }

    /// Whether a quote or a bracket opens right before the link.
    pub(super) fn is_enclosed(&self) -> bool {
        matches!(self.text.before(self.link_start), '"' | '\'' | '`' | '(' | '<')
    }

    fn is_in_string(&mut self) -> bool {
        [Delimiter::Quote, Delimiter::SingleQuote, Delimiter::Backtick]
            .into_iter()
            .any(|quote| self.is_in_span(quote))
    }

    /// Whether a delimiter is open where the link starts. It resumes from its last position, so that a line with many
    /// links is still read only once.
    fn is_in_span(&mut self, delimiter: Delimiter) -> bool {
        let text = self.text;
        let spelling = Delimiter::SPELLINGS[delimiter as usize];
        let Span { counted, is_open } = &mut self.spans[delimiter as usize];
        // A delimiter does not stay open past the end of its line, so skip to the link's own line.
        if let Some(line_end) = (*counted..self.link_start).rfind(|&at| matches!(text.at(at), '\n' | '\r')) {
            *counted = line_end;
            *is_open = false;
        }
        while *counted < self.link_start {
            if text.has(*counted, spelling)
                && text.before(*counted) != '\\'
                && !is_apostrophe(text, *counted, *is_open)
            {
                *is_open = !*is_open;
                *counted += spelling.len() - 1;
            }
            *counted += 1;
        }
        *is_open
    }
}

/// Whether a `'` at `at` is part of a word, as in `it's` and `the users' page`. After a string's prefix, as in
/// Python's `b'text'`, it is a quote.
fn is_apostrophe(text: Text, at: usize, is_in_quotes: bool) -> bool {
    if text.at(at) != '\'' || !text.before(at).is_ascii_alphanumeric() {
        return false;
    }
    if is_in_quotes {
        return text.at(at + 1).is_ascii_alphabetic();
    }
    let follows_string_prefix =
        matches!(text.before(at), 'b' | 'f' | 'u') && !is_in_word(text.before(at - 1));
    !follows_string_prefix
}
