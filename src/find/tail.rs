//! Where a link's path, query and fragment end: [UTS #58](https://www.unicode.org/reports/tr58/#termination-algorithm),
//! tailored for Markdown, HTML, JSON and CJK text.

use smallvec::SmallVec;

use super::marks::Marks;
use super::text::{Step, Text};
use super::unicode::{Term, closer_of};
use crate::policy::is_invisible;
use crate::vector::{self, WIDTH};

/// UTS #58's limit on nested brackets.
const MAX_DEPTH: usize = 125;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Path,
    Query,
    Fragment,
    /// What follows `:~:` in a fragment.
    Directive,
}

impl Part {
    /// If a separator such as `/`, `?` or `&` is at `at`, the part that follows it. Brackets do not pair across a
    /// separator, so the `)` of `/a(b/c)` ends the link.
    #[inline]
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

/// The end of a link whose authority ends at `from`.
pub(super) fn end_after_authority(text: Text, from: usize, marks: &mut Marks) -> usize {
    if matches!(text.at(from), '/' | '?' | '#') { end(text, from, marks) } else { from }
}

/// The end of a link, reading from `from` by the rules for a path. Trailing punctuation is left out, so `/a.` ends
/// after the `a`.
pub(super) fn end(text: Text, from: usize, marks: &mut Marks) -> usize {
    let (mut at, mut last_safe, mut part) = (from, from, Part::Path);
    let mut closers = SmallVec::<[u16; 8]>::new();
    loop {
        let run_end = plain_end(text, at, closers.is_empty());
        if run_end > at {
            (at, last_safe) = (run_end, run_end);
        }
        let Step { class, next } = text.step(at);
        if class.term == Term::Hard || is_tailored_end(text, at, part) || marks.closes(at) {
            return last_safe;
        }
        if let Some(following) = part.after_separator(text, at) {
            part = following;
            closers.clear();
        }
        match class.term {
            Term::Open if closers.len() == MAX_DEPTH || starts_aside(text, at, part) => return last_safe,
            Term::Open => closers.extend(closer_of(text.0[at])),
            Term::Close if closers.pop() != Some(text.0[at]) => return last_safe,
            _ => {}
        }
        if class.term != Term::Soft && !is_invisible(text.at(at)) {
            last_safe = next;
        }
        at = next;
    }
}

/// Skips, 64 units at a time, what can never end a link: ASCII letters, digits, `-`, `%`, and a dot before one of
/// those. `with_separators` adds `/`, `=` and `&`, which matter only while a bracket is open.
#[inline]
fn plain_end(text: Text, mut at: usize, with_separators: bool) -> usize {
    loop {
        let block = text.block(at);
        let words = vector::mask(&block, |lanes| lanes.is_alphanumeric().or(lanes.is_any_of(b"-%")));
        let separators = vector::mask(&block, |lanes| lanes.is_any_of(b"/=&"));
        let inner_dots = vector::mask(&block, |lanes| lanes.equals(b'.')) & words >> 1;
        let count =
            (words | inner_dots | if with_separators { separators } else { 0 }).trailing_ones() as usize;
        at += count;
        if count < WIDTH {
            return at;
        }
    }
}

/// CJK commas and full stops. No space follows them, so they end a link at once: `example.com/a。次`.
pub(super) fn is_cjk_pause(character: char) -> bool {
    matches!(character, '，' | '。' | '、' | '｡' | '､')
}

/// Whether a bracket is one of CJK text, such as `（` or `「`.
pub(super) fn is_full_width(bracket: char) -> bool {
    bracket >= '\u{3000}'
}

/// The ends that this finder adds to UTS #58: the next URL of a list (`/a,https://…`) outside a query, an HTML tag
/// (`/a</td>`, `/a<br>`) and CJK punctuation.
#[inline]
fn is_tailored_end(text: Text, at: usize, part: Part) -> bool {
    match text.at(at) {
        ',' => part != Part::Query && (text.has(at, ",http://") || text.has(at, ",https://")),
        '<' => text.has(at, "</") || text.has(at, "<br>"),
        character => is_cjk_pause(character),
    }
}

/// Whether a `<` or a full-width bracket belongs to the surrounding text, because the link does not close it. True
/// for `/a<span class=c>` and `/a（注 意）`, and false for `/users/<id>/a`.
fn starts_aside(text: Text, open: usize, part: Part) -> bool {
    let opener = text.at(open);
    if opener != '<' && !is_full_width(opener) {
        return false;
    }
    let closer = closer_of(text.0[open]);
    let mut at = open + 1;
    // Stopping at the next such opener keeps `<<<<…` linear.
    while text.0.get(at).copied() != closer {
        let Step { class, next } = text.step(at);
        if class.term == Term::Hard
            || text.at(at) == opener
            || is_tailored_end(text, at, part)
            || part.after_separator(text, at).is_some()
        {
            return true;
        }
        at = next;
    }
    false
}
