//! Searches a text that has escapes, by the option `escapes`. The finder's own rules see only the decoded text. What
//! they cannot know is here: which characters were escaped, and so are no markup.

use std::ops::Range;

use super::decoded::{Decoded, push_utf8};
use super::shortcuts::Permissions;
use super::stops::{is_pause, starts_url};
use super::text::Text;
use super::unicode::Term;
use super::{Finder, Verdict, notations, search};
use crate::Buffer;
use crate::policy::{Notations, Policy};

/// Takes each link's range in the source, its decoded text, and its verdict, whose `None` stands for that text.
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
    // A refused link may be the start of one that passes: `href="https://exa&#10;mple.com"`.
    search(document.text, policy, permissions, true, &mut |place, verdict| {
        if place.start < floor || document.is_json_key(&place) {
            return;
        }
        let Some(end) = document.value_end(&place) else { return give(place, verdict) };
        floor = end;
        let mut finder = Finder::new(document.text, policy, permissions, true);
        let outcome = finder.judge(b"", place.start..end);
        finder.report(outcome, &mut give);
    });
}

/// [`find`] for a caller that has only the source, to which a verdict's `None` must then refer.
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
    /// Whether that character is at `at`, and was written as itself.
    fn has_markup(&self, at: usize, character: char) -> bool {
        self.text.at(at) == character && !self.decoded.is_replacement(at)
    }

    /// `{"user.id": 4}`
    fn is_json_key(&self, place: &Range<usize>) -> bool {
        self.notations.json
            && self.has_markup(place.start.wrapping_sub(1), '"')
            && self.has_markup(place.end, '"')
            && self.text.at(self.text.run_end(place.end + 1, |space| matches!(space, ' ' | '\t'))) == ':'
            && !starts_url(self.text, place.start)
    }

    /// Where the attribute, the Markdown destination or the JSON string ends that holds a link alone, if that is past
    /// the link's own end: `href="https://example.com/a&quot;b"`, `[a](https://example.com/b\))`.
    fn value_end(&self, place: &Range<usize>) -> Option<usize> {
        let Self { text, notations, .. } = *self;
        let (opener_at, opener) = (place.start.wrapping_sub(1), text.before(place.start));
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
        if is_closed || !starts_url(text, place.start) || !self.has_markup(opener_at, opener) {
            return None;
        }
        let host_start = text.run_end(place.start + "https:".len(), |slash| slash == '/');
        let has_tail = (host_start..place.end).any(|at| "/?#".contains(text.at(at)));
        if !(has_tail || is_url && self.decoded.is_replacement(place.end)) {
            return None;
        }
        let mut depth = 0;
        for at in place.start..text.0.len() {
            // The URL parser drops a tab or a line break, so an escaped one hides nothing from a browser.
            let is_dropped =
                || is_url && matches!(text.at(at), '\t' | '\n' | '\r') && self.decoded.is_replacement(at);
            let is_title = closer == ')' && self.has_markup(at, ' ') && text.at(at + 1) == '"';
            if is_title || depth == 0 && self.has_markup(at, closer) {
                return (at > place.end).then_some(at);
            } else if closer == ')' {
                depth += i32::from(self.has_markup(at, '(')) - i32::from(self.has_markup(at, ')'));
            }
            // Stopping at the next URL keeps a list of them apart, and the search linear.
            let is_hard = text.step(at).class.term == Term::Hard && !(0xDC00..0xE000).contains(&text.0[at]);
            if at >= place.end
                && (is_hard && !is_dropped() || starts_url(text, at) || !is_url && is_pause(text, at))
            {
                break;
            }
        }
        None
    }
}
