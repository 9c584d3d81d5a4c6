//! Quotes that open inside a link. A quote at the end of a link is usually left off, but in `?q="tea"` it is kept,
//! because it closes one that the link opened.

use super::text::Text;
use super::unicode::{Term, is_in_word, is_letter};

/// The quote that is open at some point of a link.
#[derive(Default)]
pub(super) struct InnerQuote {
    opener: Option<char>,
}

impl InnerQuote {
    /// Whether the character at `at` is the partner of the open quote, which it then closes.
    pub(super) fn close(&mut self, text: Text, at: usize) -> bool {
        let Some(opener) = self.opener else { return false };
        let is_partner = match (opener, text.at(at)) {
            // `?q='Moore's'` closes at its last quote.
            ('\'', '\'') | ('‘' | '‚', '’' | '‘') => !is_between_letters(text, at),
            ('"', '"') | ('“' | '„', '”' | '“') | ('«', '»') | ('‹', '›') => true,
            _ => false,
        };
        if is_partner {
            self.opener = None;
        }
        is_partner
    }

    /// Notes the character at `at`, if it opens a quote.
    pub(super) fn open(&mut self, text: Text, at: usize, is_in_query: bool) {
        let quote = text.at(at);
        if self.opener.is_some() || !matches!(quote, '"' | '\'' | '‘' | '‚' | '“' | '„' | '«' | '‹')
        {
            return;
        }
        // `/Moore's_law` and `?q=it's` have apostrophes, but `?id=guid'ab'` has quotes.
        let is_suffix = || matches!(text.at(at + 1), 's' | 't') && !is_in_word(text.at(at + 2));
        let is_apostrophe = quote == '\'' && is_between_letters(text, at) && (!is_in_query || is_suffix());
        // A quote before punctuation, such as the first of `/a","`, closes a string of the surrounding text. After a
        // `=` it opens a value all the same: `?q=""`.
        let is_closing = text.step(at + 1).class.term == Term::Soft && text.before(at) != '=';
        if !is_apostrophe && !is_closing {
            self.opener = Some(quote);
        }
    }
}

fn is_between_letters(text: Text, at: usize) -> bool {
    is_letter(text.before(at)) && is_letter(text.at(at + 1))
}
