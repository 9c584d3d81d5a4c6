//! `schemeless: 'all'`. Its wider rules search only between the links that the default finds. By themselves they would
//! take `README.md?https://spam.example.com` for one link, and so hide the second host from a filter.

use super::text::Text;
use super::triggers::Triggers;
use super::{Finder, Found};
use crate::policy::Schemeless;

impl Finder<'_> {
    /// Runs a second finder with the default rules. Before passing on each link that it finds, this finder searches
    /// the text since the previous one with the wider rules.
    pub(super) fn run_around_likely_links(&mut self, found: Found) {
        let whole = self.text;
        let reports_refused = self.reports_refused;
        // The second finder always reports refused links, because the wider rules must stay out of those too.
        let mut likely = Finder {
            gaps: self.gaps,
            schemeless: Schemeless::Likely,
            ..Finder::new(whole, self.policy, self.permissions, true)
        };
        likely.delimiters = self.delimiters.clone();
        let mut triggers = Triggers::new(whole, true);
        let mut from = 0;
        let mut search_up_to = |end: usize, resume: usize, found: Found| {
            self.text = Text(&whole.0[..end]);
            while let Some(trigger) = triggers.next(from) {
                if trigger >= end {
                    // Resume at this trigger, so that the text before it is not searched again for each later link.
                    from = trigger;
                    break;
                }
                from = self.at_trigger(trigger, found);
            }
            from = from.max(resume);
            self.floor = resume;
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
