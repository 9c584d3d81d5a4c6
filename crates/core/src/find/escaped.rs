//! Searches a text that has escapes, by the option `escapes`. The finder's own rules see only the decoded text, so they
//! cannot tell a `"` from a `&quot;`. This module adds the rules that need to: an escaped character is not markup, so
//! the `&quot;` of `href="https://example.com/a&quot;b"` does not end the link.

use std::ops::Range;

use super::decoded::{Decoded, push_utf8};
use super::shortcuts::Permissions;
use super::stops::is_pause;
use super::text::Text;
use super::unicode::Term;
use super::{Finder, Verdict, notations, search};
use crate::Buffer;
use crate::policy::{Notations, Policy};

/// Takes each link's range in the source, its decoded text, and its verdict. `Ok(None)` means that the `href` equals
/// the decoded text.
pub(super) type FoundDecoded<'a> = &'a mut dyn FnMut(Range<usize>, &[u16], Verdict);

pub(super) fn find(units: &[u16], policy: &Policy, permissions: Permissions, found: FoundDecoded) {
    let options = &policy.options().find;
    let decoded = notations::decode(units, options.escapes);
    let document = Document { text: Text(decoded.units()), decoded: &decoded, notations: options.escapes };
    let mut give = |place: Range<usize>, verdict: Verdict| {
        if verdict.is_ok() || options.refused {
            found(decoded.source_of(&place), &decoded.units()[place], verdict);
        }
    };
    let mut floor = 0;
    // Ask for refused links too, because one may be accepted once it is extended to the end of its value. In
    // `href="https://exa&#10;mple.com"` the search first finds `https://exa`, which is refused.
    search(document.text, policy, permissions, true, &mut |place, verdict| {
        if place.start < floor || document.is_json_key(&place) {
            return;
        }
        let extended = document.spaced_attribute_end(&place).or_else(|| document.value_end(&place));
        let Some(end) = extended else { return give(place, verdict) };
        floor = end;
        let mut finder = Finder::new(document.text, policy, permissions, true);
        let has_scheme = document.text.starts_url(place.start);
        let prefix = if has_scheme { b"" } else { finder.missing_scheme(place.start) };
        let outcome = finder.judge(prefix, place.start..end);
        finder.report(outcome, &mut give);
    });
}

/// [`find`] for a caller that has only the source. That caller takes `Ok(None)` to mean that the `href` equals the
/// source text, so a link that decoding changed is given its `href` in full.
pub(super) fn find_in_source(units: &[u16], policy: &Policy, permissions: Permissions, found: super::Found) {
    let mut href = Buffer::new();
    find(units, policy, permissions, &mut |place, text, verdict| {
        if verdict != Ok(None) || units[place.clone()] == *text {
            return found(place, verdict);
        }
        href.clear();
        push_utf8(text, &mut href);
        found(place, Ok(Some(&href)));
    });
}

struct Document<'a> {
    text: Text<'a>,
    decoded: &'a Decoded<'a>,
    notations: Notations,
}

impl Document<'_> {
    /// Whether `character` is at `at`, and was not escaped in the source.
    fn has_markup(&self, at: usize, character: char) -> bool {
        self.text.at(at) == character && !self.decoded.is_replacement(at)
    }

    /// Whether the link is really a key of a JSON object, as in `{"user.id": 4}`. A key with a scheme stays a link.
    fn is_json_key(&self, place: &Range<usize>) -> bool {
        self.notations.json
            && self.has_markup(place.start.wrapping_sub(1), '"')
            && self.has_markup(place.end, '"')
            && self.text.at(self.text.run_end(place.end + 1, |space| matches!(space, ' ' | '\t'))) == ':'
            && !self.text.starts_url(place.start)
    }

    /// Extends a link to the end of a quoted `href` or `src` that holds a space, as a browser does:
    /// `href="https://example.com/Annual report.pdf"`. Other attributes, such as `title` and `srcset`, hold more than
    /// a URL. `None` if the link keeps its end.
    fn spaced_attribute_end(&self, place: &Range<usize>) -> Option<usize> {
        let text = self.text;
        let quote = self.url_attribute_quote(place.start)?;
        // This search is linear, because the next attribute that opens with the same quote ends it.
        let close = (place.end..text.0.len())
            .take_while(|&at| !text.at(at).is_control())
            .find(|&at| self.has_markup(at, quote))?;
        // The URL parser drops the spaces at the end.
        let end = text.run_start(close, |space| space == ' ');
        (place.end..end).any(|at| text.at(at).is_whitespace()).then_some(end)
    }

    /// The quote that opens an `href` or `src`, if that attribute's value starts at `start`.
    fn url_attribute_quote(&self, start: usize) -> Option<char> {
        if !self.notations.html {
            return None;
        }
        let text = self.text;
        let before_spaces = |end| text.run_start(end, |space| space == ' ');
        let quote_at = before_spaces(start).checked_sub(1)?;
        let quote = text.at(quote_at);
        if !matches!(quote, '"' | '\'') || !self.has_markup(quote_at, quote) {
            return None;
        }
        let equals = before_spaces(quote_at).checked_sub(1)?;
        let name_end = before_spaces(equals);
        let is_url = text.has_before(name_end, "href") || text.has_before(name_end, "src");
        (text.at(equals) == '=' && is_url).then_some(quote)
    }

    /// Extends a link that fills an HTML attribute, a Markdown destination or a JSON string to the end of that value.
    /// `None` if the link keeps its end. The general rules stop too early in `href="https://example.com/a&quot;b"` and
    /// in `[a](https://example.com/b\))`.
    fn value_end(&self, place: &Range<usize>) -> Option<usize> {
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
        let host_start = text.run_end(place.start + "https:".len(), |slash| slash == '/');
        let has_tail = (host_start..place.end).any(|at| "/?#".contains(text.at(at)));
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
