//! The rules that know a text's format from the option `escapes`. The finder's own rules see only the decoded text, so
//! they cannot tell a `"` from a `&quot;`. These can: an escaped character is not markup, so the `&quot;` of
//! `href="https://example.com/a&quot;b"` does not end the link.

use std::ops::Range;

use super::decoded::Decoded;
use super::stops::is_pause;
use super::text::{Text, is_alphanumeric};
use super::unicode::Term;
use crate::policy::Notations;

/// How the names end of the elements that hold one URL: a sitemap's `loc` and `image:loc`, a feed's `link` and `guid`.
const URL_ELEMENTS: [&str; 3] = ["loc", "link", "guid"];
const CDATA: &str = "<![cdata[";
/// How far before its URL such an element may open. No other rule looks at an earlier line.
pub const LOOK_BACK: usize = 256;

pub(super) struct Document<'a> {
    pub(super) text: Text<'a>,
    pub(super) decoded: &'a Decoded<'a>,
    pub(super) notations: Notations,
}

impl Document<'_> {
    /// Whether `character` is at `at`, and was not escaped in the source.
    fn has_markup(&self, at: usize, character: char) -> bool {
        self.text.at(at) == character && !self.decoded.is_replacement(at)
    }

    /// Whether the link is really a key of a JSON object, as in `{"user.id": 4}`. A key with a scheme stays a link.
    pub(super) fn is_json_key(&self, place: &Range<usize>) -> bool {
        self.notations.json
            && self.has_markup(place.start.wrapping_sub(1), '"')
            && self.has_markup(place.end, '"')
            && self.text.at(self.text.run_end(place.end + 1, |space| matches!(space, ' ' | '\t'))) == ':'
            && !self.text.starts_url(place.start)
    }

    /// Whether the link is the name of an XML namespace: `xmlns="…"`, `xmlns:atom="…"`.
    pub(super) fn is_namespace(&self, start: usize) -> bool {
        self.notations.html
            && self
                .attribute_at(start)
                .is_some_and(|(name, _)| self.text.has(name.start, "xmlns:") || self.text.is(name, "xmlns"))
    }

    /// Whether a link's authority held an escape that the default decodes only after the host. A browser takes
    /// `https://example.org\_.example.com` to `example.org`.
    pub(super) fn has_escape_in_authority(&self, place: &Range<usize>) -> bool {
        let is_escape = |at| matches!(self.text.at(at), '&' | '_') && self.decoded.is_replacement(at);
        self.notations.unambiguous && self.text.authority(place.clone()).any(is_escape)
    }

    /// The end of the URL that starts at `start`, if it is in markup that holds nothing else. Such a URL may have
    /// spaces and end in punctuation: `href="https://example.com/Annual report.pdf"`. Other attributes, such as `title`
    /// and `srcset`, hold more than a URL.
    pub(super) fn whole_url_end(&self, place: &Range<usize>) -> Option<usize> {
        let text = self.text;
        if !self.notations.html {
            return None;
        }
        // Each search is linear, because the next value of its kind ends it.
        let stop_from = |from: usize, marks: &[char]| {
            let is_stop =
                |&at: &usize| text.at(at) < ' ' || marks.iter().any(|&mark| self.has_markup(at, mark));
            (from..text.0.len()).find(is_stop).unwrap_or(text.0.len())
        };
        if let Some((name, quote)) = self.attribute_at(place.start) {
            let is_url = text.has_before(name.end, "href") || text.has_before(name.end, "src");
            let stop =
                is_url.then(|| stop_from(place.end, &[quote])).filter(|&stop| text.at(stop) == quote)?;
            let end = self.before_spaces(stop);
            return (place.end..end).any(|at| text.at(at).is_whitespace()).then_some(end);
        }
        if !self.starts_url_element(place.start) {
            return None;
        }
        // The link may have run into the `]]>`.
        let stop = stop_from(place.start, &['<', '>']);
        if self.starts_cdata(place.start) && text.has_before(stop + 1, "]]>") {
            return Some(self.before_spaces(stop - "]]".len()));
        }
        (text.at(stop) < ' ' || text.has(stop, "</")).then(|| self.before_spaces(stop))
    }

    /// Whether a URL at `start` is the first thing in one of [`URL_ELEMENTS`].
    fn starts_url_element(&self, start: usize) -> bool {
        let text = self.text;
        let content = if self.starts_cdata(start) { self.before_blanks(start) - CDATA.len() } else { start };
        let close = self.before_blanks(content).wrapping_sub(1);
        if !self.has_markup(close, '>') || !text.starts_url(start) {
            return false;
        }
        let mut tag = start.saturating_sub(LOOK_BACK)..close;
        let Some(open) = tag.rfind(|&at| matches!(text.at(at), '<' | '>')) else { return false };
        let name_end = text.run_end(open + 1, is_in_name);
        // HTML's `<link href="…">` has no content.
        text.at(open) == '<'
            && URL_ELEMENTS.iter().any(|name| text.has_before(name_end, name))
            && text.before(close) != '/'
            && !(name_end..close).any(|at| text.has(at, "href"))
    }

    pub(super) fn starts_cdata(&self, start: usize) -> bool {
        self.text.has_before(self.before_blanks(start), CDATA)
    }

    fn before_blanks(&self, end: usize) -> usize {
        self.text.run_start(end, |blank| blank.is_ascii_whitespace())
    }

    /// The URL parser drops the spaces around a URL.
    fn before_spaces(&self, end: usize) -> usize {
        self.text.run_start(end, |space| space == ' ')
    }

    /// The name and the quote of the HTML attribute whose value starts at `start`.
    fn attribute_at(&self, start: usize) -> Option<(Range<usize>, char)> {
        let text = self.text;
        let quote_at = self.before_spaces(start).checked_sub(1)?;
        let quote = ['"', '\''].into_iter().find(|&quote| self.has_markup(quote_at, quote))?;
        let equals = self.before_spaces(quote_at).checked_sub(1).filter(|&at| text.at(at) == '=')?;
        let name_end = self.before_spaces(equals);
        Some((text.run_start(name_end, is_in_name)..name_end, quote))
    }

    /// Extends a link that fills an HTML attribute, a Markdown destination or a JSON string to the end of that value.
    /// `None` if the link keeps its end. The general rules stop too early in `href="https://example.com/a&quot;b"` and
    /// in `[a](https://example.com/b\))`.
    pub(super) fn value_end(&self, place: &Range<usize>) -> Option<usize> {
        let Self { text, notations, .. } = *self;
        let opener_at = place.start.wrapping_sub(1);
        let opener = text.before(place.start);
        // `is_url` says that the markup makes the whole value a URL.
        let (closer, is_url) = match (text.before(opener_at), opener) {
            ('=', '"' | '\'') if notations.html => (opener, true),
            (']', '(') if notations.markdown => (')', true),
            // Only a guess: a string may be prose.
            (_, '"') if notations.json => ('"', false),
            _ => return None,
        };
        // Most links end at their closer, unless that was escaped, or may pair with a `(` inside the link.
        let may_pair = || closer == ')' && text.0[place.clone()].contains(&u16::from(b'('));
        let is_closed = self.has_markup(place.end, closer) && !may_pair();
        if is_closed || !text.starts_url(place.start) || !self.has_markup(opener_at, opener) {
            return None;
        }
        let has_tail = text.authority(place.clone()).end < place.end;
        // A link that ends with its authority grows only if an escape stopped it, and the value is surely a URL.
        let may_extend = has_tail || (is_url && self.decoded.is_replacement(place.end));
        if !may_extend {
            return None;
        }
        // How many parentheses are open inside a Markdown destination.
        let mut depth = 0;
        for at in place.start..text.0.len() {
            // A Markdown title ends the destination: `[a](https://example.com/b "title")`.
            let is_title = closer == ')' && self.has_markup(at, ' ') && text.at(at + 1) == '"';
            let ends_value = is_title || (depth == 0 && self.has_markup(at, closer));
            if ends_value {
                return (at > place.end).then_some(at);
            }
            if closer == ')' {
                if self.has_markup(at, '(') {
                    depth += 1;
                } else if self.has_markup(at, ')') {
                    depth -= 1;
                }
            }
            if at >= place.end && self.interrupts_value(at, is_url) {
                break;
            }
        }
        None
    }

    /// Whether the character at `at`, past a link's end, shows that the value holds more than that one link.
    fn interrupts_value(&self, at: usize, is_url: bool) -> bool {
        let text = self.text;
        // The caller steps by units, and the second half of a surrogate pair reads as `Hard` by itself.
        let is_hard = text.step(at).class.term == Term::Hard && !(0xDC00..0xE000).contains(&text.0[at]);
        if is_hard {
            // The URL parser drops tabs and line breaks, so a browser reads on past an escaped one.
            let is_dropped =
                is_url && matches!(text.at(at), '\t' | '\n' | '\r') && self.decoded.is_replacement(at);
            if !is_dropped {
                return true;
            }
        }
        // Stopping at the next URL keeps the URLs of a list apart, and keeps the search linear.
        text.starts_url(at) || (!is_url && is_pause(text, at))
    }
}

/// Whether a character may be in the name of an element or an attribute.
fn is_in_name(character: char) -> bool {
    is_alphanumeric(character) || matches!(character, ':' | '_' | '-' | '.')
}
