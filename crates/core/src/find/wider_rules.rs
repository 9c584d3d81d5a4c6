//! Two options widen the search: `schemeless: 'all'`, and `refused` with `blockHosts`, which takes any blocked name.
//!
//! Wider rules search only between the links that the narrower ones find. By themselves they would take
//! `README.md?https://spam.example.com` for one link, and so hide the second host from a filter.

use super::text::Text;
use super::triggers::Triggers;
use super::{Finder, Found, Outcome};
use crate::Refusal;
use crate::policy::Schemeless;

impl Finder<'_> {
    /// Runs a second finder with the next narrower rules. Before passing on each link that it finds, this finder
    /// searches the text since the previous one.
    pub(super) fn run_around_narrower_rules(&mut self, found: Found) {
        let whole = self.text;
        let reports_refused = self.reports_refused;
        // The second finder always reports refused links, because the wider rules must stay out of those too.
        let mut narrower = Finder {
            gaps: self.gaps,
            schemeless: if self.seeks_blocked {
                self.policy.options().find.schemeless
            } else {
                Schemeless::Likely
            },
            seeks_blocked: false,
            floor: self.floor,
            delimiters: self.delimiters.clone(),
            ..Finder::new(whole, self.policy, self.permissions, true)
        };
        let mut triggers = Triggers::new(whole, true, self.permissions);
        let mut from = self.floor;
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
        narrower.run(&mut |place, verdict| {
            search_up_to(place.start, place.end, found);
            if verdict.is_ok() || reports_refused {
                found(place, verdict);
            }
        });
        search_up_to(whole.0.len(), whole.0.len(), found);
    }

    /// Takes a name, with its port and path, if `blockHosts` matches it. What surrounds it does not matter.
    pub(super) fn blocked_link(&mut self, start: usize, host_end: usize) -> Outcome {
        self.delimiters.start_link(start);
        let port_end = self.port_end(host_end).unwrap_or(host_end);
        let mut end = port_end;
        // In `a.b/a.b/a.b` each name would read to the same end, which is quadratic.
        if end >= self.tails_read_to {
            end = self.end_after_authority(end);
            self.tails_read_to = end;
        }
        // A port or a path that is refused must not hide the name: `spam.example.com:99999`.
        for place in [start..end, start..host_end] {
            let outcome = self.judge(self.missing_scheme(start, port_end.min(place.end)), place);
            if matches!(outcome, Outcome::Refused(_, Refusal::HostBlocked)) {
                return outcome;
            }
            if end == host_end {
                break;
            }
        }
        Outcome::Skip(host_end)
    }
}
