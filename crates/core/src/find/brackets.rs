//! Tracks the brackets that open inside a link. A pair that also closes inside the link is part of it, as in
//! `/Rust_(language)`. A bracket that closes only after a space starts a remark, so `/a(needs login)` ends at the `a`.
//! So does an AsciiDoc label that the link cannot hold, such as that of `/a[src/main.rs^]`.

use smallvec::SmallVec;

use super::text::Text;
use super::unicode::closer_of;

/// UTS #58's limit on nested brackets.
const MAX_DEPTH: usize = 125;

/// Prose nests no deeper than this. The limit also keeps the search linear: it bounds how many links can look at one
/// stretch of text for a closer, as in `a.com/( a.com/( a.com/( `.
const MAX_REMARK_DEPTH: usize = 4;

/// The brackets that are open at some point of a link.
#[derive(Default)]
pub(super) struct Brackets {
    /// Their positions, outermost first.
    open: SmallVec<[usize; 8]>,
    /// How many of them lie before a separator, and so can no longer be closed inside the link.
    stranded: usize,
}

impl Brackets {
    /// Whether a closing bracket here could pair with one that the link opened.
    pub(super) fn can_close(&self) -> bool {
        self.open.len() > self.stranded
    }

    /// Notes an opening bracket. False if they are nested too deep.
    pub(super) fn open(&mut self, at: usize) -> bool {
        let has_room = self.open.len() - self.stranded < MAX_DEPTH;
        if has_room {
            self.open.push(at);
        }
        has_room
    }

    /// Notes a closing bracket. False if the link did not open it.
    pub(super) fn close(&mut self, text: Text, at: usize) -> bool {
        let innermost = self.open[self.stranded..].last();
        let is_paired = innermost.is_some_and(|&open| closer_of(text.0[open]) == Some(text.0[at]));
        if is_paired {
            self.open.pop();
        }
        is_paired
    }

    /// Notes a separator. Brackets do not pair across one, so the `)` of `/a(b/c)` ends the link.
    pub(super) fn separate(&mut self) {
        self.open.truncate(MAX_REMARK_DEPTH + 1);
        self.stranded = self.open.len();
    }

    /// The first open bracket that closes after a space or with `^]`, later in the line. `stop` is where reading the
    /// link stopped.
    pub(super) fn remark_start(&self, text: Text, stop: usize) -> Option<usize> {
        if !(1..=MAX_REMARK_DEPTH).contains(&self.open.len()) {
            return None;
        }
        [['(', ')'], ['[', ']'], ['{', '}']]
            .into_iter()
            .filter_map(|pair| self.closed_later(text, stop, pair))
            .min()
    }

    /// [`Self::remark_start`] for one kind of bracket. A pair that opens after the link is skipped, so in
    /// `/a_(b and (c) d` the link's `(` is never closed.
    fn closed_later(&self, text: Text, stop: usize, [opener, closer]: [char; 2]) -> Option<usize> {
        // The link's open brackets of this kind, innermost first.
        let mut waiting = self.open.iter().rev().copied().filter(|&at| text.at(at) == opener).peekable();
        // How many brackets have opened since `stop`, and are still open.
        let mut depth = 0;
        let mut has_space = false;
        let mut closed = None;
        for at in stop..text.0.len() {
            if waiting.peek().is_none() || depth > MAX_REMARK_DEPTH {
                break;
            }
            match text.at(at) {
                '\n' | '\r' => break,
                character if character == opener => depth += 1,
                character if character == closer && depth > 0 => depth -= 1,
                character if character == closer => {
                    let partner = waiting.next();
                    let ends_label = closer == ']' && text.before(at) == '^';
                    closed = if has_space || ends_label { partner } else { None };
                }
                character => has_space |= character.is_whitespace(),
            }
        }
        closed
    }
}
