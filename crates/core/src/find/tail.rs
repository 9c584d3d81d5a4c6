//! Where a link's path, query and fragment end: [UTS #58](https://www.unicode.org/reports/tr58/#termination-algorithm),
//! tailored for Markdown, HTML, JSON and CJK text.

use super::brackets::Brackets;
use super::delimiters::Delimiters;
use super::quotes::InnerQuote;
use super::shortcuts::Permissions;
use super::text::{Step, Text};
use super::unicode::{Term, closer_of};
use super::{arrows, inert_run, stops, trailing};
use crate::policy::is_invisible;

/// The part of a link that is being read. Each has its own separators.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TailPart {
    Path,
    Query,
    Fragment,
    /// What follows `:~:` in a fragment.
    Directive,
}

impl TailPart {
    /// If a separator such as `/`, `?` or `&` is at `at`, the part that follows it.
    fn after_separator(self, text: Text, at: usize) -> Option<Self> {
        match (self, text.at(at)) {
            (Self::Path, '/') | (Self::Query, '=' | '&') | (Self::Directive, '&' | ',') => Some(self),
            (Self::Path, '?') => Some(Self::Query),
            (Self::Path | Self::Query, '#') => Some(Self::Fragment),
            (Self::Fragment | Self::Directive, ':') if text.has(at, ":~:") => Some(Self::Directive),
            _ => None,
        }
    }
}

/// The end of a link, reading from `from` by the rules for a path. Trailing punctuation is left out, so `/a.` ends
/// after the `a`.
pub(super) fn end(text: Text, from: usize, delimiters: &mut Delimiters, permissions: Permissions) -> usize {
    match inert_run::end(text, from, false, permissions) {
        Some(end) if inert_run::ends_link(text, end) => end,
        Some(end) => end_by_all_rules(text, from, end, delimiters, permissions),
        None => end_by_all_rules(text, from, from, delimiters, permissions),
    }
}

/// [`end`], reading one character at a time. It starts at `inert`, because no rule applies from `from` up to there.
#[inline(never)]
fn end_by_all_rules(
    text: Text,
    from: usize,
    inert: usize,
    delimiters: &mut Delimiters,
    permissions: Permissions,
) -> usize {
    let mut at = inert;
    // Where the link ends if only punctuation follows: after the `a` of `/a.,`.
    let mut last_safe = inert;
    let mut part = TailPart::Path;
    let mut brackets = Brackets::default();
    let mut quote = InnerQuote::default();
    // The end of the last quote that both opened and closed in the link, as in `?q="tea"`. Trimming stops there.
    let mut quoted_to = from;
    loop {
        let Step { class, next } = text.step(at);
        let mut closes_quote = false;
        if class.term == Term::Soft {
            closes_quote = quote.close(text, at);
        }
        if closes_quote {
            last_safe = next;
            quoted_to = next;
        } else if class.term == Term::Hard
            || stops::ends_tail(text, at, part == TailPart::Query)
            || delimiters.closes(at)
            || (stops::is_ascii_pause_in_cjk(text, at) && !delimiters.is_enclosed())
        {
            break;
        }
        if let Some(following) = part.after_separator(text, at) {
            part = following;
            brackets.separate();
        }
        match class.term {
            Term::Open => {
                if starts_aside(text, at, part) {
                    break;
                }
                let is_within_depth = brackets.open(at);
                if !is_within_depth {
                    break;
                }
            }
            Term::Close => {
                let is_paired = brackets.close(text, at);
                if !is_paired {
                    break;
                }
            }
            Term::Soft if !closes_quote => quote.open(text, at, part == TailPart::Query),
            _ => {}
        }
        if class.term != Term::Soft && !is_invisible(text.at(at)) {
            last_safe = next;
        }
        at = next;
        if let Some(end) = inert_run::end(text, next, brackets.can_close(), permissions) {
            at = end;
            last_safe = end;
        }
    }
    if let Some(end) = wrapped_end(text, at, delimiters) {
        return end.max(last_safe);
    }
    let remark = brackets.remark_start(delimiters.text(), at);
    if let Some(markup) = remark.or_else(|| markup_start(text, from, at)) {
        // The link ends before the markup, so a quote inside that no longer limits trimming: `/a("b"c d)`.
        if quoted_to > markup {
            quoted_to = from;
        }
        last_safe = trailing::without_punctuation(text, quoted_to, markup);
    }
    trailing::trim(text, from, quoted_to, last_safe)
}

/// Where the markup starts that stopped the reading at `stop`, if some of it has been read as part of the link.
fn markup_start(text: Text, from: usize, stop: usize) -> Option<usize> {
    let start = match text.at(stop) {
        '<' if text.at(stop + 1) == '/' => stops::element_start(text, from, stop)?,
        // The link is itself in an AsciiDoc label: `[https://example.com/a^]`.
        ']' if text.before(stop) == '^' => stop - 1,
        _ if arrows::points_at_url(text, stop) => arrows::start(text, stop),
        // The end of a comment: `<!--https://example.com/a-->`.
        '>' if text.has_before(stop, "--") => stop - "--".len(),
        _ => return None,
    };
    Some(start.max(from))
}

/// The link's end if markup encloses the link and nothing else. Trailing punctuation is then part of the link, as the
/// last dot of `<https://example.org/Sample_Inc.>` is. `stop` is where reading the link stopped.
fn wrapped_end(text: Text, stop: usize, delimiters: &Delimiters) -> Option<usize> {
    let mut end = stop;
    while !text.at(end).is_ascii() && stops::is_pause(text, end) {
        end += 1;
    }
    delimiters.is_wrapped(end).then(|| text.run_start(end, |mark| mark > ' ' && is_invisible(mark)))
}

/// Whether a `<` or a non-ASCII bracket belongs to the surrounding text, because the link does not close it. True
/// for `/a<span class=c>` and `/東京（注 意）`, and false for `/users/<id>/a`.
fn starts_aside(text: Text, open: usize, part: TailPart) -> bool {
    let opener = text.at(open);
    if opener != '<' && opener.is_ascii() {
        return false;
    }
    let closer = closer_of(text.0[open]);
    let mut at = open + 1;
    // Stopping at the next such opener keeps `<<<<…` linear.
    while text.0.get(at).copied() != closer {
        let Step { class, next } = text.step(at);
        if class.term == Term::Hard
            || text.at(at) == opener
            || stops::ends_tail(text, at, part == TailPart::Query)
            || part.after_separator(text, at).is_some()
        {
            return true;
        }
        at = next;
    }
    false
}
