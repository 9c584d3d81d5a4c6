//! `schemeless: 'all'`. Its wider rules search only between the links that the default finds. By themselves they would
//! take `README.md?https://spam.example.com` for one link, and so hide the second host from a filter.

use super::text::Text;
use super::triggers::Triggers;
use super::{Finder, Found};
use crate::policy::Schemeless;

impl Finder<'_> {
    pub(super) fn run_around_likely_links(&mut self, found: Found) {
        let (whole, reports_refused) = (self.text, self.reports_refused);
        // A refused link keeps its place too, whether or not it is reported.
        let mut likely = Finder {
            gaps: self.gaps,
            schemeless: Schemeless::Likely,
            ..Finder::new(whole, self.policy, self.permissions, true)
        };
        likely.delimiters = self.delimiters.clone();
        let (mut triggers, mut from) = (Triggers::new(whole, true), 0);
        let mut search_up_to = |end: usize, resume: usize, found: Found| {
            self.text = Text(&whole.0[..end]);
            while let Some(trigger) = triggers.next(from) {
                if trigger >= end {
                    // So that the same stretch is not searched again for each link in it.
                    from = trigger;
                    break;
                }
                from = self.at_trigger(trigger, found);
            }
            (from, self.floor) = (from.max(resume), resume);
        };
        likely.run(&mut |place, verdict| {
            search_up_to(place.start, place.end, found);
            if verdict.is_ok() || reports_refused {
                found(place, verdict);
            }
        });
        search_up_to(whole.0.len(), whole.0.len(), found);
    }
}
