//! [`Shortcut::InertRun`]: the characters of a path, query or fragment at which no rule can end a link.
//!
//! They are ASCII letters, digits, `-`, `%`, and a dot before one of those. While no bracket is open, so are `/` and
//! `=`. The general rules never see a character that is skipped here. So if a new rule ends a link at one of them, take
//! that character out of the masks below.

use super::shortcuts::{Permissions, Shortcut};
use super::text::Text;
use crate::vector::{self, Lanes, Vector, WIDTH};

/// The end of the run that starts at `start`. `None` if it is empty, or if the shortcut may not be taken.
pub(super) fn end(text: Text, start: usize, is_in_brackets: bool, permissions: Permissions) -> Option<usize> {
    let mut end = start;
    loop {
        let block = text.block::<Lanes>(end);
        let words = vector::mask(&block, |lanes| lanes.is_alphanumeric().or(lanes.is_any_of(b"-%")));
        let inner_dots = vector::mask(&block, |lanes| lanes.equals(b'.')) & (words >> 1);
        let separators = vector::mask(&block, |lanes| lanes.is_any_of(b"/="));
        let inert_separators = if is_in_brackets { 0 } else { separators };
        let count = (words | inner_dots | inert_separators).trailing_ones() as usize;
        end += count;
        if count < WIDTH {
            break;
        }
    }
    (end > start && permissions.may_use(Shortcut::InertRun)).then_some(end)
}

/// Whether a link surely ends at `at`, given that its whole tail up to there is one run: `[a](example.com/b)`.
pub(super) fn ends_link(text: Text, at: usize) -> bool {
    matches!(text.at(at), ' ' | '\n' | ')')
}
