//! A text in which some stretches were replaced or dropped, with the map back to their places in the source.

use std::ops::Range;

use super::text::Text;
use crate::{Buffer, memory};

/// One replacement. Between two of them, the decoded text runs in step with the source.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    /// The replacement's place in the decoded text. It is empty where something was dropped.
    pub(super) start: usize,
    end: usize,
    /// The end of the replaced stretch in the source.
    source_end: usize,
}

/// Borrows its source, so a text with nothing to decode is not copied.
pub struct Decoded<'a> {
    source: &'a [u16],
    units: Vec<u16>,
    edits: Vec<Edit>,
}

impl<'a> Decoded<'a> {
    /// `edit` calls [`Self::replace`] for each stretch, in order.
    pub(super) fn new(source: &'a [u16], edit: impl FnOnce(&mut Self)) -> Self {
        let mut decoded = Self { source, units: Vec::new(), edits: Vec::new() };
        edit(&mut decoded);
        if let Some(last) = decoded.edits.last() {
            memory::append(&mut decoded.units, &source[last.source_end..]);
        }
        decoded
    }

    pub(super) fn replace(&mut self, place: Range<usize>, replacement: &[u16]) {
        let copied_to = self.edits.last().map_or(0, |last| last.source_end);
        memory::append(&mut self.units, &self.source[copied_to..place.start]);
        let start = self.units.len();
        memory::append(&mut self.units, replacement);
        let end = self.units.len();
        // Two stretches that are dropped side by side need only one edit, so the new edit replaces the previous one.
        self.edits.pop_if(|last| last.start == end);
        memory::append(&mut self.edits, &[Edit { start, end, source_end: place.end }]);
    }

    /// The decoded text.
    pub fn units(&self) -> &[u16] {
        if self.edits.is_empty() { self.source } else { &self.units }
    }

    pub(super) fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Where a stretch of the decoded text came from. What was dropped right before or after it is left out.
    pub fn source_of(&self, place: &Range<usize>) -> Range<usize> {
        // Maps `at` to the source, given how many edits lie before it.
        let after = |edits: usize, at: usize| match self.edits[..edits].last() {
            Some(edit) => edit.source_end + at.saturating_sub(edit.end),
            None => at,
        };
        let start = after(self.edits.partition_point(|edit| edit.end <= place.start), place.start);
        let end = after(self.edits.partition_point(|edit| edit.start < place.end), place.end);
        start..end
    }

    /// Whether the unit at `at` of the decoded text replaced something.
    pub(super) fn is_replacement(&self, at: usize) -> bool {
        let edits_before = self.edits.partition_point(|edit| edit.end <= at);
        self.edits.get(edits_before).is_some_and(|edit| edit.start <= at)
    }
}

/// Appends text as UTF-8. A lone surrogate becomes U+FFFD.
pub fn push_utf8(units: &[u16], out: &mut Buffer) {
    Text(units).push_utf8(0..units.len(), out);
}
