//! Searches terminal output. `␛` stands for ESC.
//!
//! The search runs over the text as the terminal shows it, with no escape sequences. So `␛[4mexample.com` has no
//! host `4mexample.com`, and `exa␛[1mmple.com` no host `mple.com`. A link never holds a sequence: one in its tail ends
//! it, and one in its authority refuses it. The hidden target of a hyperlink is searched by itself.

use std::ops::Range;

use super::text::Text;
use super::{Finder, Found, escapes};
use crate::memory;
use crate::policy::Policy;

/// A place where escape sequences were taken out.
#[derive(Clone, Copy)]
struct Gap {
    /// Its position in the shown text.
    at: usize,
    /// How many units were taken out here and before.
    removed: usize,
}

/// The gaps of a text, in order.
#[derive(Clone, Copy)]
pub(super) struct Gaps<'a>(&'a [Gap]);

impl Gaps<'_> {
    pub(super) const NONE: Self = Self(&[]);

    #[inline]
    fn first_from(self, from: usize) -> Option<usize> {
        self.0.get(self.0.partition_point(|gap| gap.at < from)).map(|gap| gap.at)
    }

    /// Whether there is a gap right before the unit at `at`.
    #[inline]
    pub(super) fn has(self, at: usize) -> bool {
        self.first_from(at) == Some(at)
    }

    /// The first gap that has a part of `place` on each side.
    #[inline]
    pub(super) fn first_inside(self, place: &Range<usize>) -> Option<usize> {
        self.first_from(place.start + 1).filter(|&gap| gap < place.end)
    }

    /// The text up to the first gap at or after `from`.
    #[inline]
    pub(super) fn clip(self, text: Text<'_>, from: usize) -> Text<'_> {
        self.first_from(from).map_or(text, |gap| Text(&text.0[..gap]))
    }

    /// Where a range with no gap inside was in the original text.
    fn restore(self, place: Range<usize>) -> Range<usize> {
        let before = &self.0[..self.0.partition_point(|gap| gap.at <= place.start)];
        let removed = before.last().map_or(0, |gap| gap.removed);
        place.start + removed..place.end + removed
    }
}

/// A text, taken apart.
#[derive(Default)]
struct Screen {
    shown: Vec<u16>,
    gaps: Vec<Gap>,
    /// The start and end of each hyperlink's target, in the original text.
    targets: Vec<[usize; 2]>,
}

impl Screen {
    fn of(text: Text) -> Self {
        let (mut screen, mut from) = (Self::default(), 0);
        while let Some(start) = escapes::next(text, from) {
            let escape = escapes::read(text, start);
            memory::append(&mut screen.shown, &text.0[from..start]);
            let at = screen.shown.len();
            screen.gaps.pop_if(|gap| gap.at == at);
            memory::append(&mut screen.gaps, &[Gap { at, removed: escape.end - at }]);
            if let Some(target) = escape.target {
                memory::append(&mut screen.targets, &[[target.start, target.end]]);
            }
            from = escape.end;
        }
        memory::append(&mut screen.shown, &text.0[from..]);
        screen
    }
}

/// [`super::find`] for a text that has escape sequences.
#[cold]
pub(super) fn find(text: Text, policy: &Policy, found: Found) {
    let screen = Screen::of(text);
    let gaps = Gaps(&screen.gaps);
    let mut targets = screen.targets.iter().peekable();
    let mut search_targets_before = |limit: usize, found: Found| {
        while let Some(&[start, end]) = targets.next_if(|[start, _]| *start < limit) {
            let mut finder = Finder::new(Text(&text.0[start..end]), policy);
            finder.marks.wrap_whole_text();
            finder.run(&mut |place, verdict| found(start + place.start..start + place.end, verdict));
        }
    };
    Finder { gaps, ..Finder::new(Text(&screen.shown), policy) }.run(&mut |place, verdict| {
        let place = gaps.restore(place);
        search_targets_before(place.start, found);
        found(place, verdict);
    });
    search_targets_before(usize::MAX, found);
}
