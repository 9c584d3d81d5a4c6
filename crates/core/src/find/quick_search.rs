//! The search that tries a shortcut at each trigger, ahead of the general rules.

use super::ascii_name::rules_out_dot;
use super::shortcuts::Shortcut;
use super::tld_filter::{TLD_FILTER, TldFilter};
use super::triggers::Triggers;
use super::{Finder, Found};
use crate::vector::{Vector, Work};

/// [`Finder::run`] for a text that has no gaps.
pub(super) struct QuickSearch<'a, 'b, 'c> {
    pub(super) finder: &'b mut Finder<'a>,
    pub(super) found: Found<'c>,
}

impl Work for QuickSearch<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { finder, found } = self;
        let Finder { text, permissions, .. } = *finder;
        let filter = if finder.policy.may_filter_by_iana_tlds() { &TLD_FILTER } else { &TldFilter::ANY };
        let mut triggers = Triggers::new(text, finder.finds_schemeless(), permissions);
        let mut from = finder.floor;
        while let Some(trigger) = triggers.next(from) {
            let settled = if text.0[trigger] == u16::from(b':') {
                finder.take_verbatim_link::<V>(trigger, found)
            } else if rules_out_dot(text, trigger, filter) && permissions.may_use(Shortcut::RuledOutDot) {
                Some(trigger + 1)
            } else {
                finder.take_ascii_name::<V>(trigger, filter, found)
            };
            from = match settled {
                Some(resume) => resume,
                None => finder.at_trigger(trigger, found),
            };
        }
    }
}
