//! Where a link's path, query and fragment end: [UTS #58](https://www.unicode.org/reports/tr58/#termination-algorithm),
//! tailored for Markdown, HTML, JSON and CJK text.

use smallvec::SmallVec;

use super::marks::Marks;
use super::text::Text;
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
    /// The part that goes on after this position, if a separator is there. No bracket matches across one.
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
pub fn end_after_authority(text: Text, from: usize, marks: &mut Marks) -> usize {
    if matches!(text.at(from), '/' | '?' | '#') { end(text, from, marks) } else { from }
}

/// The end of a link that goes on from here as a path would.
pub fn end(text: Text, from: usize, marks: &mut Marks) -> usize {
    let (mut at, mut last_safe, mut part) = (from, from, Part::Path);
    let mut closers = SmallVec::<[u16; 8]>::new();
    loop {
        let run_end = plain_end(text, at, closers.is_empty());
        if run_end > at {
            (at, last_safe) = (run_end, run_end);
        }
        let (class, next) = text.step(at);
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

/// Skips what is part of a link whatever is around it. Separators are too, while no bracket is open.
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

/// CJK sentences go on after these without a space.
pub fn is_cjk_pause(character: char) -> bool {
    matches!(character, '，' | '。' | '、' | '｡' | '､')
}

pub fn is_full_width(bracket: char) -> bool {
    bracket >= '\u{3000}'
}

#[inline]
fn is_tailored_end(text: Text, at: usize, part: Part) -> bool {
    match text.at(at) {
        ',' => part != Part::Query && (text.has(at, ",http://") || text.has(at, ",https://")),
        '<' => text.has(at, "</") || text.has(at, "<br>"),
        character => is_cjk_pause(character),
    }
}

/// Whether an opening bracket belongs to the text around: a tag or a full-width bracket that the link does not close.
fn starts_aside(text: Text, open: usize, part: Part) -> bool {
    let opener = text.at(open);
    if opener != '<' && !is_full_width(opener) {
        return false;
    }
    let closer = closer_of(text.0[open]);
    let mut at = open + 1;
    // Giving up at the next such opener keeps this linear.
    while text.0.get(at).copied() != closer {
        let (class, next) = text.step(at);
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
