//! Searches terminal output. `␛` stands for ESC.
//!
//! The search runs over the text as the terminal shows it, with no escape sequences. So `␛[4mexample.com` has no
//! host `4mexample.com`, and `exa␛[1mmple.com` no host `mple.com`. A link never holds a sequence. A sequence in the
//! path, query or fragment ends the link, and one in the authority makes the finder refuse it. The hidden target of a
//! hyperlink is searched separately.

use std::ops::Range;

use super::decoded::{Decoded, Edit};
use super::shortcuts::Permissions;
use super::text::Text;
use super::{Finder, Found, sequences};
use crate::memory;
use crate::policy::Policy;

/// The places in a text where escape sequences were taken out, in order.
#[derive(Clone, Copy)]
pub(super) struct Gaps<'a>(&'a [Edit]);

impl Gaps<'_> {
    pub(super) const NONE: Self = Self(&[]);

    pub(super) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    fn first_from(self, from: usize) -> Option<usize> {
        self.0.get(self.0.partition_point(|gap| gap.start < from)).map(|gap| gap.start)
    }

    /// Whether there is a gap right before the unit at `at`.
    pub(super) fn has(self, at: usize) -> bool {
        self.first_from(at) == Some(at)
    }

    /// The first gap that has a part of `place` on each side.
    pub(super) fn first_inside(self, place: &Range<usize>) -> Option<usize> {
        self.first_from(place.start + 1).filter(|&gap| gap < place.end)
    }

    /// The text up to the first gap at or after `from`.
    pub(super) fn clip(self, text: Text<'_>, from: usize) -> Text<'_> {
        self.first_from(from).map_or(text, |gap| Text(&text.0[..gap.min(text.0.len())]))
    }
}

/// Drops the colour codes and leaves every other sequence, so that a link may go on across a change of colour. That is
/// for the command, which prints the link, and not for `findUrls`, whose link must be a slice of its text.
pub fn without_colours(units: &[u16]) -> Decoded<'_> {
    Decoded::new(units, |decoded| {
        for escape in sequences::all(Text(units)).filter(|escape| escape.is_colour(Text(units))) {
            decoded.replace(escape.place, &[]);
        }
    })
}

/// Searches a text that has nothing left to decode, but may have escape sequences. It reports refused links too.
pub(super) fn find(text: Text, policy: &Policy, permissions: Permissions, found: Found) {
    // The start and end of each hyperlink's target, in the original text.
    let mut targets = Vec::new();
    let shown = Decoded::new(text.0, |shown| {
        for escape in sequences::all(text) {
            shown.replace(escape.place, &[]);
            if let Some(target) = escape.target {
                memory::append(&mut targets, &[[target.start, target.end]]);
            }
        }
    });
    if shown.edits().is_empty() {
        return Finder::new(text, policy, permissions, true).run(found);
    }
    let gaps = Gaps(shown.edits());
    let mut targets = targets.iter().peekable();
    // Links are reported in order, so the targets before each visible link are searched ahead of reporting it.
    let mut search_targets_before = |limit: usize, found: Found| {
        while let Some(&[start, end]) = targets.next_if(|[start, _]| *start < limit) {
            let mut finder = Finder::new(Text(&text.0[start..end]), policy, permissions, true);
            finder.delimiters.wrap_whole_text();
            finder.run(&mut |place, verdict| found(start + place.start..start + place.end, verdict));
        }
    };
    let mut finder = Finder { gaps, ..Finder::new(Text(shown.units()), policy, permissions, true) };
    finder.run(&mut |place, verdict| {
        let place = shown.source_of(&place);
        search_targets_before(place.start, found);
        found(place, verdict);
    });
    search_targets_before(usize::MAX, found);
}
